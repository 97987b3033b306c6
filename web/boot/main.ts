// The one script of the page and of its worker. Both run the same WebAssembly module, which the page fetches and compiles.
import init, { addImports, initSync } from 'bindings';
import { XzReadableStream } from 'xz-decompress';

import { Shelf } from '../storage/shelf';
import { placeholders } from './rest';

const script = typeof document === 'undefined' ? location.pathname : `./wavelens-${document.documentElement.dataset.build}.js`;
let exported: WebAssembly.Exports;
addImports({ placeholder: placeholders(script.replace(/js$/, 'rest.wasm'), () => exported) });

async function startPage(): Promise<void> {
  // web/src/keeping/shelf.rs calls it by this name.
  Object.assign(globalThis, { wavelensShelf: new Shelf() });
  const response = await fetch(script.replace(/js$/, 'wasm.xz'));
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  const bytes = await new Response(new XzReadableStream(response.body)).arrayBuffer();
  exported = await init({ module_or_path: bytes });
}

function reportFailure(cause: unknown): void {
  const notice = document.querySelector('#loading');
  notice?.setAttribute('role', 'alert');
  notice?.replaceChildren(`Wavelens could not be loaded (${String(cause)}). Check the connection and reload the page.`);
}

if (typeof document === 'undefined') {
  addEventListener('message', (event: MessageEvent<WebAssembly.Module>) => (exported = initSync({ module: event.data })), { once: true });
} else {
  startPage().catch(reportFailure);
}
