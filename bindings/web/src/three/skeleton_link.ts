import type { Object3D, Vector3 } from "three";

import { poseStride } from "../abi/values.js";

/**
 * A quaternion's own fields. Its setters would also work out the bone's Euler angles, which takes
 * half as long as the physics. So `rotation` keeps the animation's angles.
 */
interface Components {
  _x: number;
  _y: number;
  _z: number;
  _w: number;
}

const rotationAt = 3;
const scaleAt = 7;

/**
 * Reads the animation from three.js's bones, and shows the physics on those same bones. A rig pulls
 * toward the pose that it is given, so only a value that the host has changed is read.
 */
export class SkeletonLink {
  /** In metres. */
  readonly animation: Float32Array;
  readonly #metresPerUnit: number;
  readonly #bones: { position: Vector3; rotation: Components; scale: Vector3 }[];
  /** What the bones held when last read or written, in metres. */
  readonly #held: Float32Array;

  constructor(bones: readonly Object3D[], metresPerUnit: number) {
    this.animation = new Float32Array(poseStride * bones.length);
    this.#metresPerUnit = metresPerUnit;
    this.#bones = bones.map(({ position, quaternion, scale }) => ({
      position,
      rotation: quaternion as unknown as Components,
      scale,
    }));
    this.#held = new Float32Array(this.animation.length).fill(NaN);
  }

  read(): void {
    const { animation } = this;
    const held = this.#held;
    const unit = this.#metresPerUnit;
    let at = 0;
    for (const { position, rotation, scale } of this.#bones) {
      readVector(position, unit, held, animation, at);
      readRotation(rotation, held, animation, at + rotationAt);
      readVector(scale, 1, held, animation, at + scaleAt);
      at += poseStride;
    }
  }

  /** Touches only what differs from what the bones hold. */
  show(pose: Float32Array): void {
    const held = this.#held;
    const unit = this.#metresPerUnit;
    let at = 0;
    for (const { position, rotation, scale } of this.#bones) {
      showVector(position, unit, held, pose, at);
      showRotation(rotation, held, pose, at + rotationAt);
      showVector(scale, 1, held, pose, at + scaleAt);
      at += poseStride;
    }
    held.set(pose);
  }

  /** Gives the bones back to the animation. */
  restore(): void {
    this.read();
    this.show(this.animation);
  }
}

function readVector(
  vector: Vector3,
  unit: number,
  held: Float32Array,
  pose: Float32Array,
  at: number,
): void {
  const x = Math.fround(vector.x * unit);
  const y = Math.fround(vector.y * unit);
  const z = Math.fround(vector.z * unit);
  if (x === held[at] && y === held[at + 1] && z === held[at + 2]) return;
  pose[at] = held[at] = x;
  pose[at + 1] = held[at + 1] = y;
  pose[at + 2] = held[at + 2] = z;
}

function readRotation(
  rotation: Components,
  held: Float32Array,
  pose: Float32Array,
  at: number,
): void {
  const x = Math.fround(rotation._x);
  const y = Math.fround(rotation._y);
  const z = Math.fround(rotation._z);
  const w = Math.fround(rotation._w);
  if (x === held[at] && y === held[at + 1] && z === held[at + 2] && w === held[at + 3]) return;
  pose[at] = held[at] = x;
  pose[at + 1] = held[at + 1] = y;
  pose[at + 2] = held[at + 2] = z;
  pose[at + 3] = held[at + 3] = w;
}

function showVector(
  vector: Vector3,
  unit: number,
  held: Float32Array,
  pose: Float32Array,
  at: number,
): void {
  const x = pose[at];
  const y = pose[at + 1];
  const z = pose[at + 2];
  if (x !== held[at] || y !== held[at + 1] || z !== held[at + 2])
    vector.set(x / unit, y / unit, z / unit);
}

function showRotation(
  rotation: Components,
  held: Float32Array,
  pose: Float32Array,
  at: number,
): void {
  const x = pose[at];
  const y = pose[at + 1];
  const z = pose[at + 2];
  const w = pose[at + 3];
  if (x === held[at] && y === held[at + 1] && z === held[at + 2] && w === held[at + 3]) return;
  rotation._x = x;
  rotation._y = y;
  rotation._z = z;
  rotation._w = w;
}
