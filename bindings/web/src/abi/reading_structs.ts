// The structs of flounce/c/readings.h, which says more of each. They are in world space.
import { enumeration, f32, f64, flag, optionalIndex, row, sized, u32, u64 } from "./types.js";
import type { OutputOf } from "./types.js";
import { part, point, vec3, worldTransform } from "./values.js";
import type { Vec3 } from "./values.js";

export const bodyState = sized("FlounceBodyState", {
  bone: optionalIndex,
  transform: worldTransform,
  linearVelocity: vec3,
  angularVelocity: vec3,
});
export type BodyState = OutputOf<typeof bodyState>;

export const constraintState = sized("FlounceConstraintState", {
  gap: f32,
  frameA: worldTransform,
  frameB: worldTransform,
});
export type ConstraintState = OutputOf<typeof constraintState>;

const bend = {
  /** From where the animation alone would point it; rad. */
  angle: f32,
  /** The fraction of its length that it has gained. */
  stretch: f32,
  isHeld: flag,
  isPosed: flag,
};

export const strandState = sized("FlounceStrandState", bend);
export type StrandState = OutputOf<typeof strandState>;

export const strandJoint = sized("FlounceStrandJoint", {
  bone: u32,
  head: point,
  tip: point,
  radius: f64,
  ...bend,
});
export type StrandJoint = OutputOf<typeof strandJoint>;

export const softJoint = sized("FlounceSoftJoint", {
  rim: f32,
  position: point,
  target: point,
  depth: f32,
  distortion: f32,
  spring: f32,
  damper: f32,
  mass: f32,
  distanceLimit: f32,
  pressureMultiplier: f32,
  colliderRadius: f32,
  colliderDepth: f32,
  colliderFriction: f32,
});
export type SoftJoint = OutputOf<typeof softJoint>;

export const contact = sized("FlounceContact", {
  /** From `other` toward `part`. */
  normal: vec3,
  part,
  other: part,
  position: point,
  depth: f32,
  impulse: f32,
  /** Where `other` is another character's: its place in the list of `shareColliders`. */
  character: optionalIndex,
  body: optionalIndex,
});
export type Contact = OutputOf<typeof contact>;

const lineKind = enumeration(
  "bone",
  "kinematicBody",
  "dynamicBody",
  "prop",
  "constraint",
  "axisX",
  "axisY",
  "axisZ",
  "limit",
  "strand",
  "strandLink",
  "softJoint",
  "contact",
);

export const debugLine = sized("FlounceDebugLine", {
  kind: lineKind,
  ends: row<[Vec3, Vec3]>(point, 2),
  part,
});
export type DebugLine = OutputOf<typeof debugLine>;

export const debugTriangle = sized("FlounceDebugTriangle", {
  kind: lineKind,
  corners: row<[Vec3, Vec3, Vec3]>(point, 3),
  part,
});
export type DebugTriangle = OutputOf<typeof debugTriangle>;

export const counters = sized("FlounceCounters", {
  steps: u64,
  cappedUpdates: u64,
  teleports: u64,
  badInputs: u64,
  recoveries: u64,
  lastRecovered: part,
});
export type Counters = OutputOf<typeof counters>;

export const timings = sized("FlounceTimings", {
  bodies: f32,
  strands: f32,
  tissue: f32,
  cloth: f32,
  pose: f32,
  skin: f32,
});
export type Timings = OutputOf<typeof timings>;
