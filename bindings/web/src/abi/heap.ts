import type { WasmModule } from "../wasm/module.js";

/** A module's memory, with temporary allocations that last until the end of their scope. */
export class Heap {
  #view: DataView;
  #bytes: Uint8Array;
  readonly #temporaries: number[] = [];
  readonly #callbacks: number[] = [];

  constructor(readonly module: WasmModule) {
    this.#bytes = module.HEAPU8;
    this.#view = new DataView(module.HEAPU8.buffer);
  }

  /** Memory moves as it grows, so keep neither this nor the view across an allocation. */
  get bytes(): Uint8Array<ArrayBuffer> {
    return this.module.HEAPU8;
  }

  get view(): DataView {
    if (this.#bytes !== this.module.HEAPU8) {
      this.#bytes = this.module.HEAPU8;
      this.#view = new DataView(this.#bytes.buffer);
    }
    return this.#view;
  }

  scope<Result>(work: () => Result): Result {
    const temporaries = this.#temporaries.length;
    const callbacks = this.#callbacks.length;
    try {
      return work();
    } finally {
      while (this.#temporaries.length > temporaries)
        this.module._free(this.#temporaries.pop() ?? 0);
      while (this.#callbacks.length > callbacks) {
        this.module.removeFunction(this.#callbacks.pop() ?? 0);
      }
    }
  }

  /** Its contents are undefined. */
  reserve(size: number): number {
    const pointer = size < 2 ** 31 ? this.module._malloc(Math.max(size, 1)) : 0;
    if (pointer === 0) throw new RangeError("Flounce is out of memory");
    this.#temporaries.push(pointer);
    return pointer;
  }

  zeros(size: number): number {
    const pointer = this.reserve(size);
    this.bytes.fill(0, pointer, pointer + size);
    return pointer;
  }

  copy({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const pointer = this.reserve(byteLength);
    this.bytes.set(new Uint8Array(buffer, byteOffset, byteLength), pointer);
    return pointer;
  }

  copyText(text: string): number {
    return this.copy(new TextEncoder().encode(`${text}\0`));
  }

  textAt(pointer: number): string {
    const end = pointer === 0 ? 0 : this.bytes.indexOf(0, pointer);
    return new TextDecoder().decode(this.bytes.subarray(pointer, end));
  }

  /** A C function pointer. The callback must not throw. */
  callback(signature: string, callback: (...words: number[]) => number): number {
    const pointer = this.module.addFunction(callback, signature);
    this.#callbacks.push(pointer);
    return pointer;
  }
}
