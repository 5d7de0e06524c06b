import { VRMUtils } from "@pixiv/three-vrm";
import { Blueprint, poseStride } from "flounce";
import { AvatarPhysics, removeSprings } from "flounce/three";
import { Box3, Group, Matrix4, Vector3 } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

import { ClippingMarks } from "./clipping_marks.js";
import { vrmOf } from "./loader.js";

/** A rig's JSON, of which the page changes only some parts' values. */
export interface RigJson {
  model?: string;
  modelScale?: number;
  strands?: Record<string, unknown>[];
  cloths?: Record<string, unknown>[];
}

export type Mover = "three-vrm" | "flounce";

/** One of the two copies of an avatar that stand side by side. */
export class Figure {
  /** It is in metres. */
  readonly stand = new Group();
  /** At rest, in the file's unit. */
  readonly #bounds: Box3;
  readonly #gltf: GLTF;
  readonly #mover: Mover;
  #rigged: { physics: AvatarPhysics; marks: ClippingMarks } | undefined;

  constructor(gltf: GLTF, mover: Mover) {
    this.#gltf = gltf;
    this.#mover = mover;
    this.stand.add(gltf.scene).updateMatrixWorld();
    this.#bounds = new Box3().setFromObject(this.stand, true);
    if (mover === "flounce") removeSprings(gltf);
  }

  get bounds(): Box3 {
    return this.#bounds.clone().applyMatrix4(new Matrix4().scale(this.stand.scale));
  }

  /** The mean of its bones, as last drawn. */
  get center(): Vector3 {
    const bones = this.physics?.bones ?? [];
    const [sum, place] = [new Vector3(), new Vector3()];
    for (const bone of bones) sum.add(place.setFromMatrixPosition(bone.matrixWorld));
    return sum.divideScalar(bones.length || 1);
  }

  get physics(): AvatarPhysics | undefined {
    return this.#rigged?.physics;
  }

  get marks(): ClippingMarks | undefined {
    return this.#rigged?.marks;
  }

  /** Under three-vrm the rig only says which triangles are loose, so that both sides count the same. */
  async setRig(rig: RigJson): Promise<void> {
    this.#unrig();
    const { modelScale = 1 } = rig;
    const played = this.#mover === "flounce" ? rig : { version: 1, modelScale };
    const physics = await AvatarPhysics.create(this.#gltf, { rig: played });
    const blueprint = Blueprint.compile(physics.character.blueprint.model, rig);
    const marks = new ClippingMarks(blueprint, modelScale);
    blueprint.dispose();
    this.stand.scale.setScalar(modelScale);
    this.#gltf.scene.add(marks.lines);
    this.#rigged = { physics, marks };
  }

  update(pose: Float32Array, seconds: number, showsClipping: boolean): void {
    if (!this.#rigged) return;
    const { physics, marks } = this.#rigged;
    physics.bones.forEach((bone, index) => {
      bone.position.fromArray(pose, poseStride * index);
      bone.quaternion.fromArray(pose, poseStride * index + 3);
      bone.scale.fromArray(pose, poseStride * index + 7);
    });
    this.stand.updateMatrixWorld();
    vrmOf(this.#gltf)?.update(seconds);
    physics.update(seconds);
    marks.lines.visible = showsClipping;
    if (showsClipping) marks.measure(physics.character);
  }

  /** The pose is about to jump. */
  cut(): void {
    this.physics?.character.cut();
    this.marks?.restart();
  }

  /** Puts three-vrm's springs at rest on the present pose, as Flounce starts. */
  settle(): void {
    vrmOf(this.#gltf)?.springBoneManager?.reset();
  }

  dispose(): void {
    this.#unrig();
    VRMUtils.deepDispose(this.stand);
  }

  #unrig(): void {
    this.#rigged?.physics.dispose();
    this.#rigged?.marks.dispose();
    this.#rigged = undefined;
  }
}
