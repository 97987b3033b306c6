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

/** The smallest module, and one whose only function returns a SIMD vector. */
const EMPTY = [0, 97, 115, 109, 1, 0, 0, 0];
const SIMD = [...EMPTY, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

/** Browsers report most of these as a failed fetch, so each is tried by itself. */
function obstacle(): string | undefined {
  if (location.protocol === 'file:') return 'It cannot run from a file: address. Serve its folder over HTTP, as "python3 -m http.server" does.';
  if (typeof WebAssembly === 'undefined' || !WebAssembly.validate(new Uint8Array(SIMD))) {
    return 'This browser lacks WebAssembly with SIMD, or has it turned off.';
  }
  try {
    new WebAssembly.Module(new Uint8Array(EMPTY));
  } catch {
    return "The site's Content-Security-Policy forbids WebAssembly. It must allow 'wasm-unsafe-eval' in script-src, and 'unsafe-inline' in style-src.";
  }
}

function reportFailure(cause: unknown): void {
  const notice = document.querySelector('#loading');
  const known = obstacle();
  notice?.setAttribute('role', 'alert');
  notice?.replaceChildren('Wavelens could not be loaded', known ? `. ${known}` : ` (${String(cause)}). Check the connection and reload the page.`);
}

if (typeof document === 'undefined') {
  addEventListener('message', (event: MessageEvent<WebAssembly.Module>) => (exported = initSync({ module: event.data })), { once: true });
} else {
  startPage().catch(reportFailure);
}
