// What steers a character: the structs of flounce/c/character.h, controls.h, world.h and touch.h.
import {
  enumeration,
  f32,
  f64,
  flag,
  i32,
  listOf,
  numbersOf,
  pointerTo,
  sized,
  struct,
  text,
  u32,
} from "./types.js";
import type { InputOf, OutputOf } from "./types.js";
import { part, point, poseStride, vec3, worldTransform } from "./values.js";

export const frame = sized("FlounceFrame", {
  /** Added to the character's own, in world axes; m/s. */
  wind: vec3,
  /** Where the model stands: in the world, or for an accessory on its wearer's bone. */
  root: worldTransform,
  /** Each bone in its parent, as `poseStride` numbers. Those past the end are at rest. */
  pose: numbersOf(Float32Array, poseStride),
  morphWeights: numbersOf(Float32Array, 1),
  /** Where the props are. Those past the end stay where they were. */
  props: listOf(worldTransform),
  /** The clock of turbulence and waves, so that characters share them; s. */
  time: pointerTo(f64),
});
/** The host's animation for one frame. */
export type Frame = InputOf<typeof frame>;

export const teleport = enumeration("keep", "reset");
export const solver = enumeration("bullet", "wide");
export type Solver = OutputOf<typeof solver>;

export const detail = sized("FlounceDetail", { rate: f32, flags: u32 });

/** In the order of their bits. A layer that is off fades to the animation, and then costs nothing. */
export const detailFlags = [
  "noBodies",
  "noStrands",
  "noTissue",
  "noCloth",
  "suspended",
  "noSleep",
] as const;

/** How much work a character is worth. `rate` is a fraction of its step rate, from 1/8 to 1. */
export type Detail = { rate: number } & Record<(typeof detailFlags)[number], boolean>;

export const parameterInfo = sized("FlounceParameterInfo", {
  /** False where the part's type, or another field, leaves it without effect. */
  inUse: flag,
  path: text,
  /** What it holds, such as "a number or [x, y, z]". */
  form: text,
  unit: text,
  help: text,
  min: f64,
  max: f64,
});
export type ParameterInfo = OutputOf<typeof parameterInfo>;

export const kick = sized("FlounceKick", {
  /** At the centre, in world axes; m/s. */
  velocity: vec3,
  center: point,
  /** At distance d, 1 - (d / radius)² of the velocity is left; m. By default it is infinite. */
  radius: f64,
  part,
});
/** A sudden change of velocity, as from a blast or a flick. */
export type Kick = InputOf<typeof kick>;

export const prop = sized("FlounceProp", {
  type: enumeration(
    "empty",
    "sphere",
    "box",
    "capsule",
    "cylinder",
    "hull",
    "plane",
    "taperedCapsule",
  ),
  name: text,
  radius: f32,
  /** Of the straight part, along Y. */
  height: f32,
  /** A box's full sides. */
  lengths: vec3,
  /** It keeps soft parts in. */
  inside: flag,
  /** A hull's. */
  points: numbersOf(Float32Array, 3),
  /** A tapered capsule's, at +Y. */
  endRadius: f32,
  /** A bit for each of its collision groups. By default it is in the first. */
  groups: u32,
});
/** A kinematic shape of the world, in metres. */
export type Prop = InputOf<typeof prop>;

export const propHandle = struct("FlouncePropHandle", { index: u32, generation: u32 });
export type PropHandle = OutputOf<typeof propHandle>;

export const windLayer = sized("FlounceWindLayer", { velocity: vec3, height: f64 });

export const wind = sized("FlounceWind", {
  turbulenceSeed: i32,
  /** The wind is blended between them, and holds beyond the highest and the lowest. */
  layers: listOf(windLayer),
  /** The eddies' root mean square speed; m/s. */
  turbulenceStrength: f32,
  /** Across a large eddy; m. */
  turbulenceSize: f32,
});
export type Wind = InputOf<typeof wind>;

export const medium = sized("FlounceMedium", {
  /** kg/m³: 1.2 for air, 1000 for water. */
  density: f32,
  /** Pa·s. */
  viscosity: f32,
  hasSurface: flag,
  /** The height that it reaches, with air above; m. By default it fills all space. */
  surface: f64,
  waveAmplitude: f32,
  waveFrequency: f32,
});
export type Medium = Omit<InputOf<typeof medium>, "hasSurface">;
