import { FlounceError, statuses } from "../error.js";
import type { WasmModule } from "../wasm/module.js";
import { Heap } from "./heap.js";
import { readItems, u32, writeItems } from "./types.js";
import type { Type } from "./types.js";
import { diagnostic } from "./values.js";
import type { Diagnostic } from "./values.js";

/** A function gives its word once the call's scope is open, and so may allocate. */
export type Argument = number | boolean | string | ((library: Library) => number);

/** A pointer to a temporary. C passes a struct by value in the same way. */
export function ref<Input>(type: Type<unknown, Input>, value: NoInfer<Input>): Argument {
  return ({ heap }) => writeItems(heap, type, [value]);
}

/** A pointer to a temporary array, and its length. */
export function items<Input>(type: Type<unknown, Input>, values: readonly Input[]): Argument[] {
  return [({ heap }) => writeItems(heap, type, values), values.length];
}

/** A pointer to a temporary copy, and its length. */
export function bytes(data: Uint8Array): Argument[] {
  return [({ heap }) => heap.copy(data), data.length];
}

export const needsEverything =
  "await loadEverything() before you make any model, as this needs the whole library";

/** Calls one module's C functions, named without `flounce_`. A bad status is thrown. */
export class Library {
  readonly heap: Heap;
  readonly #functions = new Map<string, (...words: number[]) => number>();

  constructor(module: WasmModule) {
    this.heap = new Heap(module);
    for (const name of Object.keys(module)) {
      const found = name.startsWith("_flounce_") && module[name as `_flounce_${string}`];
      if (found) this.#functions.set(name.slice("_flounce_".length), found);
    }
  }

  /** For a function that gives no status. */
  raw(name: string): (...words: number[]) => number {
    const found = this.#functions.get(name);
    if (!found) throw new FlounceError("unsupported", `flounce_${name}: ${needsEverything}`);
    return found;
  }

  call(name: string, ...given: Argument[]): void {
    this.heap.scope(() => {
      this.#check(this.raw(name)(...this.#words(given)));
    });
  }

  /** For a function whose last argument takes its result. */
  get<Output>(type: Type<Output, never>, name: string, ...given: Argument[]): Output {
    return this.heap.scope(() => {
      const result = this.#outputs(type, 1);
      this.call(name, ...given, result);
      return type.read(this.heap, result);
    });
  }

  /** For a function whose last three arguments take a list. */
  list<Output>(type: Type<Output, never>, name: string, ...given: Argument[]): Output[] {
    return this.heap.scope(() => {
      const count = this.get(u32, name, ...given, 0, 0);
      const first = this.#outputs(type, Math.max(count, 1));
      this.call(name, ...given, first, count, 0);
      return readItems(this.heap, type, first, count);
    });
  }

  /** Likewise, for bytes. */
  bytes(name: string, ...given: Argument[]): Uint8Array<ArrayBuffer> {
    return this.heap.scope(() => {
      const count = this.get(u32, name, ...given, 0, 0);
      const first = this.heap.reserve(count);
      this.call(name, ...given, first, count, 0);
      return this.heap.bytes.slice(first, first + count);
    });
  }

  /** Likewise, for text that ends in a zero. */
  text(name: string, ...given: Argument[]): string {
    return new TextDecoder().decode(this.bytes(name, ...given).subarray(0, -1));
  }

  /**
   * Likewise, for `count` items of `width` floats, into each of the arrays. An array that is null
   * is not wanted.
   */
  floats(
    arrays: readonly (Float32Array | null)[],
    width: number,
    name: string,
    ...given: Argument[]
  ): void {
    const { heap } = this;
    heap.scope(() => {
      const room = Math.min(...arrays.map((array) => array?.length ?? Infinity));
      const firsts = arrays.map((array) => (array ? heap.reserve(4 * room) : 0));
      const count = this.get(u32, name, ...given, ...firsts, Math.floor(room / width));
      arrays.forEach((array, i) => {
        array?.set(new Float32Array(heap.bytes.buffer, firsts[i], count * width));
      });
    });
  }

  /** Those of the last call. */
  diagnostics(): Diagnostic[] {
    return this.list(diagnostic, "last_diagnostics");
  }

  #outputs(type: Type<unknown, never>, count: number): number {
    const first = this.heap.zeros(type.size * count);
    if ("isSized" in type) u32.write(this.heap, first, type.size);
    return first;
  }

  #words(given: readonly Argument[]): number[] {
    return given.map((each) => {
      if (typeof each === "function") return each(this);
      return typeof each === "string" ? this.heap.copyText(each) : Number(each);
    });
  }

  #check(status: number): void {
    if (status !== 0) {
      const message = this.heap.textAt(this.raw("last_error")()).trimEnd();
      throw new FlounceError(statuses[status], message, this.diagnostics());
    }
  }
}
