import { Blueprint, builtinClips, Clip, Model } from "flounce";
import type { BuiltinClip, Rig, SourceFile } from "flounce";

import { Figure } from "./figure.js";
import type { RigJson } from "./figure.js";
import { loadGltf, vrmOf } from "./loader.js";

export interface Motion {
  readonly name: string;
  /** With none, the whole avatar sways. */
  readonly source?: number | BuiltinClip | SourceFile;
}

function nameOf(clip: BuiltinClip): string {
  const words = clip.slice("builtin:".length).replace(/[A-Z]/, " $&").toLowerCase();
  return words[0].toUpperCase() + words.slice(1);
}

function isHumanoid(model: Model): boolean {
  try {
    new Clip(model, "builtin:idle").dispose();
    return true;
  } catch {
    return false;
  }
}

/** The open file, moved by three-vrm on one side and by Flounce on the other. */
export class Avatar {
  readonly motions: Motion[];
  readonly isHumanoid: boolean;
  /** What Flounce's side plays, with the tuning. */
  rig: RigJson = {};
  readonly #rest: Float32Array;
  #clip: Clip | undefined;
  #time = 0;
  #isSettled = false;

  /** It takes over the model. */
  static async open(file: SourceFile, model: Model): Promise<Avatar> {
    const [own, ours] = await Promise.all([loadGltf(file), loadGltf(file)]);
    const figures = [new Figure(own, "three-vrm"), new Figure(ours, "flounce")] as const;
    const springs = vrmOf(own)?.springBoneManager?.joints.size ?? 0;
    return new Avatar(file, model, figures, vrmOf(own) !== undefined, springs > 0);
  }

  private constructor(
    readonly file: SourceFile,
    readonly model: Model,
    readonly figures: readonly [own: Figure, ours: Figure],
    readonly isVrm: boolean,
    readonly hasSprings: boolean,
  ) {
    this.#rest = model.restPose();
    this.isHumanoid = isHumanoid(model);
    this.motions = [
      ...(this.isHumanoid
        ? builtinClips.map((source) => ({ name: nameOf(source), source }))
        : [{ name: "Sway" }]),
      ...model.clips().map(({ name }, source) => ({ name, source })),
    ];
  }

  /** A rig with a mistake changes nothing. It gives the rig's warnings. */
  async setRig(rig: Rig, name = "rig"): Promise<string[]> {
    const checked = Blueprint.compile(this.model, rig, name);
    this.rig = JSON.parse(checked.rig()) as RigJson;
    checked.dispose();
    for (const figure of this.figures) await figure.setRig(this.rig);
    this.#isSettled = false;
    return checked.warnings.map(({ message }) => message);
  }

  play({ source }: Motion): void {
    const clip = source === undefined ? undefined : new Clip(this.model, source);
    this.#clip?.dispose();
    this.#clip = clip;
    this.#time = 0;
    this.#isSettled = false;
    for (const figure of this.figures) figure.cut();
  }

  /** While it is paused, the physics goes on. */
  update(seconds: number, isPaused: boolean, showsClipping: boolean): void {
    this.#time += isPaused ? 0 : seconds;
    const clip = this.#clip;
    const pose = clip ? clip.sample(this.#time % (clip.duration || 1)).pose : this.#rest;
    for (const figure of this.figures) {
      figure.stand.rotation.y = clip ? 0 : 0.7 * Math.sin(3 * this.#time);
      if (!this.#isSettled) {
        figure.update(pose, 0, false);
        figure.settle();
      }
      figure.update(pose, seconds, showsClipping);
    }
    this.#isSettled = true;
  }

  dispose(): void {
    for (const figure of this.figures) figure.dispose();
    this.#clip?.dispose();
    this.model.dispose();
  }
}
