import { frame } from "./abi/character_structs.js";
import type { Frame } from "./abi/character_structs.js";
import { Handle, own } from "./abi/handle.js";
import { bytes, ref } from "./abi/library.js";
import { role, vmcOptions, vmcStatus } from "./abi/tracking_structs.js";
import type { VmcOptions, VmcStatus } from "./abi/tracking_structs.js";
import { text } from "./abi/types.js";
import { quat, vec3, worldTransform } from "./abi/values.js";
import type { Place } from "./abi/values.js";
import { wholeLibrary } from "./load.js";
import type { Model } from "./model.js";

/**
 * Poses a model by role, in the axes of a T-pose that faces +Z. What is set stays set until it is
 * cleared. It needs the whole library.
 */
export class Humanoid extends Handle {
  constructor(model: Model) {
    super(own(model.library, "humanoid", "humanoid_create", model.self));
  }

  /** The bone of each role that the model has, by VRM 1.0's names. */
  roles(): Map<string, number> {
    const roles = this.library.list(role, "humanoid_get_roles", this.self);
    return new Map(roles.map(({ name, bone }) => [name, bone]));
  }

  /** The model's expressions, and then its morphs. */
  expressions(): string[] {
    return this.library.list(text, "humanoid_get_expressions", this.self);
  }

  /** Turns a role in its parent role. A weight under 1 blends from the animation. */
  setRotation(name: string, rotation: ArrayLike<number>, weight = 1): void {
    this.library.call("humanoid_set_rotation", this.self, name, ref(quat, rotation), weight);
  }

  setHipsOffset(offset: ArrayLike<number>, weight = 1): void {
    this.library.call("humanoid_set_hips_offset", this.self, ref(vec3, offset), weight);
  }

  /** Where the figure stands, from the animation's root. */
  setRoot(root: Place): void {
    this.library.call("humanoid_set_root", this.self, ref(worldTransform, root));
  }

  setExpression(name: string, weight: number): void {
    this.library.call("humanoid_set_expression", this.self, name, weight);
  }

  clear(): void {
    this.library.call("humanoid_clear", this.self);
  }

  /** A frame for `Character.update`: the animation, with all that is set in its place. */
  pose(animation: Frame = {}): Frame {
    return this.library.get(frame, "humanoid_pose", this.self, ref(frame, animation));
  }
}

/** Turns a VMC tracker's packets into poses. The host brings them, as over a WebSocket. */
export class VmcDecoder extends Handle {
  static async create(options: VmcOptions = {}): Promise<VmcDecoder> {
    const library = await wholeLibrary();
    return new VmcDecoder(
      own(library, "vmc_decoder", "vmc_decoder_create", ref(vmcOptions, options)),
    );
  }

  /** Takes one datagram, and the time at which it came; s. Bad bytes are only counted. */
  receive(packet: Uint8Array, time: number): void {
    this.library.call("vmc_decoder_receive", this.self, ...bytes(packet), time);
  }

  /** Sets what the tracker had sent, the delay before that time. */
  apply(time: number, humanoid: Humanoid): void {
    this.library.call("vmc_decoder_apply", this.self, time, humanoid.self);
  }

  get status(): VmcStatus {
    return this.library.get(vmcStatus, "vmc_decoder_get_status", this.self);
  }
}
