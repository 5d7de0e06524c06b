/** What Emscripten makes of the C API: each function has its C name after an underscore. */
export interface WasmModule {
  readonly HEAPU8: Uint8Array<ArrayBuffer>;
  readonly [name: `_flounce_${string}`]: ((...words: number[]) => number) | undefined;
  _malloc(size: number): number;
  _free(pointer: number): void;
  addFunction(callback: (...words: number[]) => number, signature: string): number;
  removeFunction(pointer: number): void;
}

export type WasmFactory = (options: {
  locateFile: () => string;
  wasmBinary: Uint8Array | undefined;
}) => Promise<WasmModule>;

export async function instantiate(factory: WasmFactory, url: URL): Promise<WasmModule> {
  // Node.js cannot fetch a file. An import of node:fs would trouble bundlers.
  const wasmBinary =
    url.protocol === "file:" && typeof process !== "undefined"
      ? await process.getBuiltinModule("node:fs/promises").readFile(url)
      : undefined;
  return factory({ locateFile: () => url.href, wasmBinary });
}
