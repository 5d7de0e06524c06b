/// <reference lib="esnext.disposable" preserve="true" />
import { FlounceError } from "../error.js";
import { needsEverything } from "./library.js";
import type { Argument, Library } from "./library.js";
import { u32 } from "./types.js";

/** @internal The way to a C handle. */
export interface Reference {
  readonly library: Library;
  readonly pointer: () => number;
  readonly destroy?: () => void;
}

/** @internal `kind` is as in `flounce_KIND_destroy`, and the function `make` gives the handle. */
export function own(library: Library, kind: string, make: string, ...given: Argument[]): Reference {
  let pointer = library.get(u32, make, ...given);
  return {
    library,
    pointer() {
      if (pointer === 0) throw new FlounceError("nullArgument", `the ${kind} has been disposed of`);
      return pointer;
    },
    destroy() {
      library.raw(`${kind}_destroy`)(pointer);
      pointer = 0;
    },
  };
}

/** @internal One that the function `get` finds in another, afresh for each use. */
export function borrow(owner: Handle, get: string): Reference {
  return { library: owner.library, pointer: () => owner.library.get(u32, get, owner.self) };
}

const forgotten = new FinalizationRegistry((reference: Reference) => reference.destroy?.());

/**
 * Something that the library holds. Dispose of these in any order: each keeps alive what it needs.
 * One that is forgotten is freed when it is collected.
 */
export abstract class Handle {
  /** @internal */
  readonly library: Library;
  /** @internal It stands for the handle in a call. */
  readonly self: (caller: Library) => number;
  readonly #reference: Reference;

  /** @internal */
  constructor(reference: Reference) {
    this.library = reference.library;
    this.#reference = reference;
    this.self = (caller) => {
      if (caller !== this.library) throw new FlounceError("unsupported", needsEverything);
      return reference.pointer();
    };
    if (reference.destroy) forgotten.register(this, reference, this);
  }

  dispose(): void {
    forgotten.unregister(this);
    this.#reference.destroy?.();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
