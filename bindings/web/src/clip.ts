import { Handle, own } from "./abi/handle.js";
import { ref } from "./abi/library.js";
import { sourceFile } from "./abi/memory_file.js";
import type { SourceFile } from "./abi/memory_file.js";
import { clipInfo } from "./abi/model_structs.js";
import { poseStride } from "./abi/values.js";
import type { Diagnostic } from "./abi/values.js";
import type { Character } from "./character.js";
import type { Model } from "./model.js";

/** The motions that ship with Flounce, for any humanoid. Each loops, on the spot. */
export const builtinClips = [
  "builtin:idle",
  "builtin:walk",
  "builtin:run",
  "builtin:jump",
  "builtin:kick",
  "builtin:spin",
  "builtin:bow",
  "builtin:sit",
  "builtin:headShake",
  "builtin:dance",
] as const;

export type BuiltinClip = (typeof builtinClips)[number];

export interface Pose {
  readonly pose: Float32Array;
  readonly morphWeights: Float32Array;
}

/** An animation of one model. It needs the whole library. */
export class Clip extends Handle {
  readonly name: string;
  /** s. */
  readonly duration: number;
  readonly warnings: readonly Diagnostic[];
  readonly #sampled: Pose;

  /**
   * Takes the model's own clip of that number, a built-in motion, or the clip at `index` in another
   * file. A humanoid's is retargeted.
   */
  constructor(model: Model, source: number | BuiltinClip | SourceFile, index = 0) {
    const { library, self } = model;
    super(
      typeof source === "number"
        ? own(library, "clip", "clip_create", self, source)
        : typeof source === "string"
          ? own(library, "clip", "clip_load", self, source, index)
          : own(library, "clip", "clip_load_memory", self, ref(sourceFile, source), index),
    );
    this.warnings = library.diagnostics();
    ({ name: this.name, duration: this.duration } = library.get(
      clipInfo,
      "clip_get_info",
      this.self,
    ));
    this.#sampled = { pose: model.restPose(), morphWeights: new Float32Array(model.morphCount) };
  }

  /** Every bone and morph at that time, holding the ends. The next call writes over it. */
  sample(seconds: number): Pose {
    const { heap } = this.library;
    const { pose, morphWeights } = this.#sampled;
    heap.scope(() => {
      const [bones, weights] = [
        heap.reserve(pose.byteLength),
        heap.reserve(morphWeights.byteLength),
      ];
      this.library.call(
        "clip_sample",
        this.self,
        seconds,
        bones,
        pose.length / poseStride,
        weights,
        morphWeights.length,
      );
      pose.set(new Float32Array(heap.bytes.buffer, bones, pose.length));
      morphWeights.set(new Float32Array(heap.bytes.buffer, weights, morphWeights.length));
    });
    return this.#sampled;
  }

  /** Switches the character's bodies as a VMD says. Call it before each update. */
  applyPhysicsSwitches(seconds: number, character: Character): void {
    this.library.call("clip_apply_physics_switches", this.self, seconds, character.self);
  }
}
