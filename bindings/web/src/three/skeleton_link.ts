import type { Object3D } from "three";

import { poseStride } from "../abi/values.js";

const position = 1;
const rotation = 2;
const scale = 4;

/** Whether `count` numbers are the same in both. */
function agree(a: ArrayLike<number>, b: ArrayLike<number>, first: number, count: number): boolean {
  for (let i = first; i < first + count; ++i) {
    if (a[i] !== b[i]) return false;
  }
  return true;
}

/**
 * Reads the animation from three.js's bones, and shows the physics on those same bones. A rig pulls
 * toward the pose that it is given, so a value that is still what was shown is not read back.
 */
export class SkeletonLink {
  /** In metres. */
  readonly animation: Float32Array;
  readonly #bones: readonly Object3D[];
  readonly #metresPerUnit: number;
  /** What was written, in the bones' own unit. */
  readonly #shown: Float64Array;
  /** For each bone, which of its position, rotation and scale that is. */
  readonly #written: Uint8Array;

  constructor(bones: readonly Object3D[], metresPerUnit: number) {
    this.#bones = bones;
    this.#metresPerUnit = metresPerUnit;
    this.animation = new Float32Array(poseStride * bones.length);
    this.#shown = new Float64Array(this.animation.length);
    this.#written = new Uint8Array(bones.length);
  }

  read(): void {
    const pose = this.animation;
    const shown = this.#shown;
    const unit = this.#metresPerUnit;
    for (let bone = 0, at = 0; bone < this.#bones.length; ++bone, at += poseStride) {
      const { position: p, quaternion: q, scale: s } = this.#bones[bone];
      let written = this.#written[bone];
      if (!(written & position && p.x === shown[at] && p.y === shown[at + 1] && p.z === shown[at + 2])) {
        pose[at] = p.x * unit;
        pose[at + 1] = p.y * unit;
        pose[at + 2] = p.z * unit;
        written &= ~position;
      }
      const { x, y, z, w } = q;
      if (!(written & rotation && x === shown[at + 3] && y === shown[at + 4] && z === shown[at + 5] && w === shown[at + 6])) {
        pose[at + 3] = x;
        pose[at + 4] = y;
        pose[at + 5] = z;
        pose[at + 6] = w;
        written &= ~rotation;
      }
      if (!(written & scale && s.x === shown[at + 7] && s.y === shown[at + 8] && s.z === shown[at + 9])) {
        pose[at + 7] = s.x;
        pose[at + 8] = s.y;
        pose[at + 9] = s.z;
        written &= ~scale;
      }
      this.#written[bone] = written;
    }
  }

  /** Touches only what the physics moves, or has moved. */
  show(pose: Float32Array): void {
    const shown = this.#shown;
    const unit = this.#metresPerUnit;
    for (let bone = 0, at = 0; bone < this.#bones.length; ++bone, at += poseStride) {
      const object = this.#bones[bone];
      let written = this.#written[bone];
      if (written & position || !agree(pose, this.animation, at, 3)) {
        object.position.set(
          (shown[at] = pose[at] / unit),
          (shown[at + 1] = pose[at + 1] / unit),
          (shown[at + 2] = pose[at + 2] / unit),
        );
        written |= position;
      }
      if (written & rotation || !agree(pose, this.animation, at + 3, 4)) {
        object.quaternion.set(
          (shown[at + 3] = pose[at + 3]),
          (shown[at + 4] = pose[at + 4]),
          (shown[at + 5] = pose[at + 5]),
          (shown[at + 6] = pose[at + 6]),
        );
        written |= rotation;
      }
      if (written & scale || !agree(pose, this.animation, at + 7, 3)) {
        object.scale.set(
          (shown[at + 7] = pose[at + 7]),
          (shown[at + 8] = pose[at + 8]),
          (shown[at + 9] = pose[at + 9]),
        );
        written |= scale;
      }
      this.#written[bone] = written;
    }
  }

  /** Gives the bones back to the animation. */
  restore(): void {
    this.read();
    this.show(this.animation);
  }
}
