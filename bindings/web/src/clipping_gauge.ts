import { Handle, own } from "./abi/handle.js";
import { readNumbers, u32 } from "./abi/types.js";
import type { Blueprint } from "./blueprint.js";
import type { Character } from "./character.js";

/** Finds where hair and clothes cut the body, in the frame that is shown. It needs the whole library. */
export class ClippingGauge extends Handle {
  /** What the blueprint swings is measured against the rest of the model. */
  constructor(blueprint: Blueprint) {
    super(own(blueprint.library, "clipping_gauge", "clipping_gauge_create", blueprint.self));
  }

  /** The two ends of each cut, in model space, for a character of any rig on the same model. */
  measure(character: Character): Float32Array {
    const { heap } = this.library;
    return heap.scope(() => {
      const cuts = heap.zeros(u32.size);
      const count = this.library.get(
        u32,
        "clipping_gauge_measure",
        this.self,
        character.self,
        cuts,
      );
      return readNumbers(heap, Float32Array, u32.read(heap, cuts), 6 * count);
    });
  }
}
