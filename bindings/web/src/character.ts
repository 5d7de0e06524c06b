import * as structs from "./abi/character_structs.js";
import { borrow, own } from "./abi/handle.js";
import { bytes, items, ref } from "./abi/library.js";
import type { Argument, Library } from "./abi/library.js";
import { f32, flag, u32, writeItems } from "./abi/types.js";
import { part, point, vec3, whole } from "./abi/values.js";
import type { Part, Vec3 } from "./abi/values.js";
import { Blueprint } from "./blueprint.js";
import { CharacterOutput } from "./character_output.js";
import type { PropSet } from "./prop_set.js";

type Vector = ArrayLike<number>;

/** A field's value, as a rig has it. Null stands for one that is not set. */
export type Parameter =
  | null
  | boolean
  | number
  | string
  | Parameter[]
  | { [key: string]: Parameter };

/** One running instance of a blueprint. What steers it shows in its next update. */
export class Character extends CharacterOutput {
  readonly #blueprint = new Blueprint(borrow(this, "character_get_blueprint"));

  constructor(blueprint: Blueprint) {
    super(own(blueprint.library, "character", "character_create", blueprint.self));
  }

  /**
   * Advances by `seconds`, in fixed steps. The first update, and the first after a reset, only
   * places the rig.
   */
  update(frame: structs.Frame, seconds: number): void {
    this.library.call("character_update", this.self, ref(structs.frame, frame), seconds);
  }

  /** It needs no disposing of. When it is set, parts that keep their names keep their motion. */
  get blueprint(): Blueprint {
    return this.#blueprint;
  }

  set blueprint(blueprint: Blueprint) {
    this.#call("set_blueprint", blueprint.self);
  }

  /** Starts again at rest. */
  reset(): void {
    this.#call("reset");
  }

  /** The root and the pose jump in the next update, and the rig does not feel it. */
  teleport(motion: "keep" | "reset" = "keep"): void {
    this.#call("teleport", structs.teleport.numberOf(motion));
  }

  /** Likewise for the pose alone, as when one clip takes another's place. */
  cut(): void {
    this.#call("cut");
  }

  /** Simulates this long on the next update's pose, so that the rig starts settled. */
  warmUp(seconds: number): void {
    this.#call("warm_up", seconds);
  }

  /** A paused rig keeps its shape and rides along. */
  get paused(): boolean {
    return this.read(flag, "paused");
  }

  set paused(paused: boolean) {
    this.#call("set_paused", paused);
  }

  /** Whether it was at rest in the last update, and so took no steps. */
  get asleep(): boolean {
    return this.read(flag, "asleep");
  }

  /** From 0 for the animation alone to 1 for the physics. */
  setWeight(weight: number, of = whole): void {
    this.#call("set_weight", ref(part, of), weight);
  }

  weight(of = whole): number {
    return this.read(f32, "weight", ref(part, of));
  }

  /** Switches a dynamic body's physics off, or on again. */
  setKinematic(body: number, kinematic: boolean): void {
    this.#call("set_kinematic", body, kinematic);
  }

  /** The scale at which the host draws the model. A negative axis mirrors. */
  get scale(): Vec3 {
    return this.read(vec3, "scale");
  }

  set scale(scale: Vector) {
    this.#call("set_scale", ref(vec3, scale));
  }

  /** Scales a bone and all below it, on top of the animation. */
  setBoneScale(bone: number, scale: Vector): void {
    this.#call("set_bone_scale", bone, ref(vec3, scale));
  }

  boneScale(bone: number): Vec3 {
    return this.read(vec3, "bone_scale", bone);
  }

  get solver(): structs.Solver {
    return this.read(structs.solver, "solver");
  }

  set solver(solver: structs.Solver) {
    this.#call("set_solver", structs.solver.numberOf(solver));
  }

  get detail(): structs.Detail {
    const { rate, flags } = this.read(structs.detail, "detail");
    const switches = structs.detailFlags.map((name, bit) => [name, ((flags >> bit) & 1) === 1]);
    return { rate, ...Object.fromEntries(switches) } as structs.Detail;
  }

  set detail(detail: Partial<structs.Detail>) {
    const flags = structs.detailFlags.reduce(
      (sum, name, bit) => sum + (detail[name] ? 1 << bit : 0),
      0,
    );
    this.#call("set_detail", ref(structs.detail, { rate: detail.rate, flags }));
  }

  /** The fields that may change while it runs. Those of `whole` are the rig's settings. */
  parameters(of: Part): structs.ParameterInfo[] {
    return this.library.list(
      structs.parameterInfo,
      "character_list_parameters",
      this.self,
      ref(part, of),
    );
  }

  /** A path is such as `stiffness` or `angular.damping`, in the rig's units. */
  setParameter(of: Part, path: string, value: Parameter): void {
    this.#call("set_parameter_json", ref(part, of), path, JSON.stringify(value));
  }

  parameter(of: Part, path: string): Parameter {
    const json = this.library.text("character_get_parameter_json", this.self, ref(part, of), path);
    return JSON.parse(json) as Parameter;
  }

  /** Strikes a dynamic body at a point of the world; N·s. */
  addImpulse(body: number, impulse: Vector, at: Vector): void {
    this.#call("add_impulse", body, ref(vec3, impulse), ref(point, at));
  }

  addKick(kick: structs.Kick): void {
    this.#call("add_kick", ref(structs.kick, kick));
  }

  /** Takes hold of a dynamic body, or the nearest point of another part, with one of 8 hands. */
  grab(what: Part, at: Vector, hand = 0): void {
    this.#call("grab_with", hand, ref(part, what), ref(point, at));
  }

  drag(target: Vector, hand = 0): void {
    this.#call("drag_with", hand, ref(point, target));
  }

  release(hand = 0): void {
    this.#call("release_with", hand);
  }

  /** Frees the hand, and leaves what it held where it is. */
  leavePosed(hand = 0): void {
    this.#call("leave_posed", hand);
  }

  unpose(what: Part): void {
    this.#call("unpose", ref(part, what));
  }

  /** Every layer collides with these. Each frame says where those of a list are. */
  setProps(props: readonly structs.Prop[] | PropSet): void {
    if ("self" in props) {
      this.#call("share_prop_set", props.self);
      return;
    }
    const made = own(this.library, "props", "props_create", ...items(structs.prop, props));
    try {
      this.#call("set_props", made.pointer());
    } finally {
      made.destroy?.();
    }
  }

  /** It meets only the props and characters that are in one of these groups, a bit for each. */
  setPropMask(mask: number, of = whole): void {
    this.#call("set_prop_mask", ref(part, of), mask);
  }

  propMask(of = whole): number {
    return this.read(u32, "prop_mask", ref(part, of));
  }

  /** The groups that its own colliders are in, for other characters. */
  get colliderGroups(): number {
    return this.read(u32, "collider_groups");
  }

  set colliderGroups(groups: number) {
    this.#call("set_collider_groups", groups);
  }

  setWind(wind: structs.Wind): void {
    this.#call("set_wind", ref(structs.wind, wind));
  }

  /** It is air until it is set. */
  setMedium(medium: structs.Medium): void {
    const hasSurface = medium.surface !== undefined;
    this.#call("set_medium", ref(structs.medium, { ...medium, hasSurface }));
  }

  /** Makes it ride a bone of another, which must be updated first. */
  attach(wearer: Character, bone: number): void {
    this.#call("attach", wearer.self, bone);
  }

  detach(): void {
    this.#call("detach");
  }

  /** Saves the motion, for rollback and scrubbing. */
  snapshot(): Uint8Array {
    return this.library.bytes("character_snapshot", this.self);
  }

  restore(snapshot: Uint8Array): void {
    this.#call("restore", ...bytes(snapshot));
  }

  #call(name: string, ...given: Argument[]): void {
    this.library.call(`character_${name}`, this.self, ...given);
  }
}

function pointersTo(characters: readonly Character[]): Argument {
  return (library: Library) =>
    writeItems(
      library.heap,
      u32,
      characters.map((each) => each.self(library)),
    );
}

/** Updates each character with the frame of the same index, wearers before their accessories. */
export function updateAll(
  characters: readonly Character[],
  frames: readonly structs.Frame[],
  seconds: number,
): void {
  if (frames.length !== characters.length) throw new RangeError("each character needs one frame");
  characters
    .at(0)
    ?.library.call(
      "update_all",
      pointersTo(characters),
      ...items(structs.frame, frames),
      seconds,
      0,
      0,
    );
}

/** Lets the characters feel one another in their next update. */
export function shareColliders(characters: readonly Character[]): void {
  characters.at(0)?.library.call("share_colliders", pointersTo(characters), characters.length);
}
