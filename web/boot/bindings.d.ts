/** What wasm-bindgen generates. The build points this name at that file. */
declare module 'bindings' {
  export default function init(options: { module_or_path: ArrayBuffer }): Promise<WebAssembly.Exports>;
  export function initSync(options: { module: WebAssembly.Module }): WebAssembly.Exports;
  /** The build adds this one. */
  export function addImports(more: WebAssembly.Imports): void;
}
