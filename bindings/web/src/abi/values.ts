// The plain values of flounce/c/base.h.
import { enumeration, f32, f64, row, sized, struct, text, u32, u64 } from "./types.js";
import type { InputOf, OutputOf } from "./types.js";

export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];

export const vec3 = row<Vec3>(f32, 3);
export const point = row<Vec3>(f64, 3);
export const quat = row<Quat>(f32, 4);
export const mat4 = row<number[]>(f32, 16);

/** How many numbers a pose has for each bone: a position, a quaternion and a scale. */
export const poseStride = 10;

export const transform = struct("FlounceTransform", {
  position: vec3,
  rotation: quat,
  scale: vec3,
});

export const worldTransform = struct("FlounceWorldTransform", { position: point, rotation: quat });
export type WorldTransform = OutputOf<typeof worldTransform>;
/** A place in the world. By default it is at the origin, and unturned. */
export type Place = InputOf<typeof worldTransform>;

export const partKind = enumeration(
  "whole",
  "body",
  "constraint",
  "strand",
  "tissue",
  "cloth",
  "prop",
);
export type PartKind = OutputOf<typeof partKind>;

export const part = struct("FlouncePart", { kind: partKind, index: u32 });
/** One part of a blueprint, or one of a character's props. */
export type Part = OutputOf<typeof part>;

/** Where a method allows it, the whole character. */
export const whole: Part = Object.freeze({ kind: "whole", index: 0 });

export const diagnostic = sized("FlounceDiagnostic", {
  severity: enumeration("warning", "error"),
  /** From 1; 0 where there is none. */
  line: u64,
  file: text,
  /** The JSON path, such as `bodies[1].bone`. */
  path: text,
  message: text,
  /** All of these on one line. */
  text,
});
/** One mistake or doubt, with its place and cause. */
export type Diagnostic = OutputOf<typeof diagnostic>;
