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
  readonly #positions: Vector3[];
  readonly #rotations: Components[];
  readonly #scales: Vector3[];
  /** What the bones held when last read or written, and the same in metres. */
  readonly #held: Float64Array;
  readonly #shown: Float32Array;

  constructor(bones: readonly Object3D[], metresPerUnit: number) {
    this.animation = new Float32Array(poseStride * bones.length);
    this.#metresPerUnit = metresPerUnit;
    this.#positions = bones.map(({ position }) => position);
    this.#rotations = bones.map(({ quaternion }) => quaternion as unknown as Components);
    this.#scales = bones.map(({ scale }) => scale);
    this.#held = new Float64Array(this.animation.length).fill(NaN);
    this.#shown = new Float32Array(this.animation.length);
  }

  read(): void {
    this.#readVectors(this.#positions, 0, this.#metresPerUnit);
    this.#readRotations();
    this.#readVectors(this.#scales, scaleAt, 1);
  }

  /** Touches only what differs from what the bones hold. */
  show(pose: Float32Array): void {
    this.#showVectors(pose, this.#positions, 0, this.#metresPerUnit);
    this.#showRotations(pose);
    this.#showVectors(pose, this.#scales, scaleAt, 1);
    this.#shown.set(pose);
  }

  /** Gives the bones back to the animation. */
  restore(): void {
    this.read();
    this.show(this.animation);
  }

  #readVectors(vectors: Vector3[], first: number, unit: number): void {
    const [animation, held, shown] = [this.animation, this.#held, this.#shown];
    for (let bone = 0, at = first; bone < vectors.length; ++bone, at += poseStride) {
      const { x, y, z } = vectors[bone];
      if (x === held[at] && y === held[at + 1] && z === held[at + 2]) continue;
      shown[at] = animation[at] = (held[at] = x) * unit;
      shown[at + 1] = animation[at + 1] = (held[at + 1] = y) * unit;
      shown[at + 2] = animation[at + 2] = (held[at + 2] = z) * unit;
    }
  }

  #readRotations(): void {
    const [animation, held, shown, rotations] = [
      this.animation,
      this.#held,
      this.#shown,
      this.#rotations,
    ];
    for (let bone = 0, at = rotationAt; bone < rotations.length; ++bone, at += poseStride) {
      const { _x, _y, _z, _w } = rotations[bone];
      if (_x === held[at] && _y === held[at + 1] && _z === held[at + 2] && _w === held[at + 3])
        continue;
      shown[at] = animation[at] = held[at] = _x;
      shown[at + 1] = animation[at + 1] = held[at + 1] = _y;
      shown[at + 2] = animation[at + 2] = held[at + 2] = _z;
      shown[at + 3] = animation[at + 3] = held[at + 3] = _w;
    }
  }

  #showVectors(pose: Float32Array, vectors: Vector3[], first: number, unit: number): void {
    const [held, shown] = [this.#held, this.#shown];
    for (let bone = 0, at = first; bone < vectors.length; ++bone, at += poseStride) {
      if (
        pose[at] === shown[at] &&
        pose[at + 1] === shown[at + 1] &&
        pose[at + 2] === shown[at + 2]
      )
        continue;
      const vector = vectors[bone];
      vector.x = held[at] = pose[at] / unit;
      vector.y = held[at + 1] = pose[at + 1] / unit;
      vector.z = held[at + 2] = pose[at + 2] / unit;
    }
  }

  #showRotations(pose: Float32Array): void {
    const [held, shown, rotations] = [this.#held, this.#shown, this.#rotations];
    for (let bone = 0, at = rotationAt; bone < rotations.length; ++bone, at += poseStride) {
      const isSame =
        pose[at] === shown[at] &&
        pose[at + 1] === shown[at + 1] &&
        pose[at + 2] === shown[at + 2] &&
        pose[at + 3] === shown[at + 3];
      if (isSame) continue;
      const rotation = rotations[bone];
      rotation._x = held[at] = pose[at];
      rotation._y = held[at + 1] = pose[at + 1];
      rotation._z = held[at + 2] = pose[at + 2];
      rotation._w = held[at + 3] = pose[at + 3];
    }
  }
}
