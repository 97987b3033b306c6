// Loads the second module, which web/build/split.ts has cut from the first, when one of its functions is first called.

type Call = (...values: unknown[]) => unknown;

/** The call is under way, so nothing can be awaited. Only the worker gets here, and it may block. */
function fetchNow(url: string): ArrayBuffer {
  const request = new XMLHttpRequest();
  try {
    request.open('GET', url, false);
    request.responseType = 'arraybuffer';
    request.send();
  } catch {
    // The status below tells of it.
  }
  if (request.status !== 200) {
    throw new Error('A part of it could not be loaded. Check the connection. If the site has been updated, reload the page.');
  }
  return request.response as ArrayBuffer;
}

/** What the first module imports in place of the missing functions. Each is named by its slot in a table of their own. */
export function placeholders(url: string, exports: () => WebAssembly.Exports): Record<string, Call> {
  const load = () => {
    const tables = Object.values(exports()).filter((it) => it instanceof WebAssembly.Table);
    const before = tables.map((table): unknown => table.get(0));
    new WebAssembly.Instance(new WebAssembly.Module(fetchNow(url)), { primary: exports() });
    return tables.find((table, index) => table.get(0) !== before[index]);
  };
  // Loading fills every slot, so no placeholder is called after it.
  const placeholder = (slot: number): Call => (...values) => (load()?.get(slot) as Call)(...values);
  return new Proxy({}, { get: (_, slot) => placeholder(Number(slot)) });
}
