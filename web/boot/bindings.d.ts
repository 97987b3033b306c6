/** What wasm-bindgen generates. The build points this name at that file. */
declare module 'bindings' {
  export default function init(options: { module_or_path: ArrayBuffer }): Promise<unknown>;
  export function initSync(options: { module: WebAssembly.Module }): unknown;
}
