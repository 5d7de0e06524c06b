// What the user can do with an avatar. Each method is one activity.
import { autorig, builtinClips, Clip, exportVrm, fit, Model } from "flounce";
import type { BuiltinClip, Job, JobOptions, Rig, SourceFile } from "flounce";

import type { Outcome } from "./activity.js";
import { Avatar } from "./avatar.js";
import { byId, download } from "./dom.js";
import type { RigJson } from "./figure.js";
import { read, readMotion, sorted, stemOf } from "./files.js";
import { showMotions } from "./transport.js";
import { showTuning } from "./tuning.js";
import type { View } from "./view.js";

const author = byId("author", HTMLInputElement);

export class Session {
  #avatar: Avatar | undefined;
  /** Its rig is the auto-rig's first guess, so fitting starts over. */
  #isStarter = false;

  constructor(readonly view: View) {}

  get avatar(): Avatar | undefined {
    return this.#avatar;
  }

  get #open(): Avatar {
    if (!this.#avatar) throw new Error("Open an avatar first.");
    return this.#avatar;
  }

  /** Takes an avatar with the files that it names, motions and a rig, in any mixture. */
  async take(files: readonly File[], options: JobOptions): Promise<Outcome> {
    const { avatars, motions, rigs, others } = sorted(files);
    if (others.length === files.length) {
      throw new Error(
        `${others[0].name}: this page opens VRM, GLB and glTF avatars; VRMA, VMD, BVH and FBX motions; and JSON rigs.`,
      );
    }
    let outcome: Outcome = { summary: "" };
    for (const file of avatars.slice(0, 1))
      outcome = await this.open(await read(file, others), options);
    for (const file of rigs.slice(0, 1)) {
      outcome = {
        summary: `It has the rig ${file.name}.`,
        details: await this.#setRig(await file.arrayBuffer(), file.name),
      };
    }
    for (const file of motions) outcome = this.addMotion(await readMotion(file));
    return outcome;
  }

  /** If it fails, the avatar that was open stays. A file with no meshes is taken for a motion. */
  async open(file: SourceFile, options: JobOptions, givenRig?: Rig): Promise<Outcome> {
    const model = await Model.load(file);
    let leftOver: Model | Avatar | undefined = model;
    try {
      if (model.clips().length > 0 && model.meshes().length === 0) return this.addMotion(file);
      const avatar = (leftOver = await Avatar.open(file, model));
      const embedded = JSON.parse(model.embeddedRig()) as RigJson;
      const starter =
        givenRig || embedded.strands ? undefined : await this.#starterFor(file, options);
      const warnings = await avatar.setRig(givenRig ?? starter?.rig ?? embedded);
      this.#isStarter = starter !== undefined;
      [this.#avatar, leftOver] = [avatar, this.#avatar];
      this.#show();
      return {
        summary: starter?.summary ?? "",
        details: [
          ...model.warnings.map(({ message }) => message),
          ...warnings,
          ...(starter?.details ?? []),
        ],
      };
    } finally {
      leftOver?.dispose();
    }
  }

  addMotion(file: SourceFile): Outcome {
    const avatar = this.#open;
    const trial = new Clip(avatar.model, file);
    trial.dispose();
    const motion = { name: stemOf(file.name), source: file };
    avatar.motions.push(motion);
    showMotions(avatar, motion);
    return {
      summary: `It plays ${file.name}.`,
      details: trial.warnings.map(({ message }) => message),
    };
  }

  async fit(forVrm: boolean, options: JobOptions): Promise<Outcome> {
    const job = { ...this.#job(), forVrm };
    const fitted = await (this.#isStarter
      ? autorig({ ...job, rig: undefined }, options)
      : fit(job, options));
    const warnings = await this.#setRig(fitted.rig);
    return {
      summary: "Fitted. Compare the two sides.",
      details: [...fitted.findings, ...warnings],
    };
  }

  downloadRig(): void {
    const { file, rig } = this.#open;
    download(
      `${stemOf(file.name)}.rig.json`,
      `${JSON.stringify({ ...rig, model: file.name }, null, 2)}\n`,
    );
  }

  async downloadVrm(options: JobOptions): Promise<Outcome> {
    const { file, isVrm } = this.#open;
    if (!isVrm && author.value.trim() === "") {
      author.focus();
      return { summary: "A new VRM must name its author. Give one under Download." };
    }
    const vrm = await exportVrm(
      { ...this.#job(), authors: isVrm ? [] : [author.value.trim()] },
      options,
    );
    const name = `${stemOf(file.name)} mended.vrm`;
    download(name, vrm.bytes);
    const losses = vrm.losses.map(({ what, parts }) =>
      [what, parts.join(", ")].filter(Boolean).join(": "),
    );
    const doubts = vrm.warnings.map(({ message }) => message);
    const advice =
      losses.length > 0
        ? "\nA VRM cannot hold all of this rig. Fit it for VRM apps to lose nothing."
        : "";
    return { summary: [`Saved as ${name}.${advice}`, ...doubts].join("\n"), details: losses };
  }

  /** It is tried on the motions that were added, beside the usual ones. */
  #job(): Job {
    const { file, rig, motions, isHumanoid } = this.#open;
    const added = motions.flatMap(({ source }) => (typeof source === "object" ? [source] : []));
    const usual: readonly BuiltinClip[] = isHumanoid ? builtinClips : [];
    return { model: file, rig, clips: added.length > 0 ? [...usual, ...added] : undefined };
  }

  async #starterFor(model: SourceFile, options: JobOptions): Promise<Outcome & { rig: Rig }> {
    const { rig, findings } = await autorig({ model, untried: true }, options).catch(
      (fault: unknown) => {
        options.signal?.throwIfAborted();
        return { rig: '{"version": 1}', findings: [String(fault)] };
      },
    );
    const { strands, cloths } = JSON.parse(rig) as RigJson;
    const summary =
      (strands ?? cloths)
        ? "It had no springs, so Flounce has rigged it. Fit it to clip less."
        : "It has no springs, and no hair or clothes were found to swing.";
    return { rig, summary, details: findings };
  }

  async #setRig(rig: Rig, name?: string): Promise<string[]> {
    const warnings = await this.#open.setRig(rig, name);
    this.#isStarter = false;
    this.#showTuning();
    return warnings;
  }

  #show(): void {
    const avatar = this.#open;
    byId("avatar-name", HTMLElement).textContent = stemOf(avatar.file.name);
    byId("own-title", HTMLElement).textContent = avatar.hasSprings
      ? "Its own springs"
      : "As it came";
    byId("author-row", HTMLElement).hidden = avatar.isVrm;
    this.view.frame(avatar.figures[0].bounds);
    showMotions(
      avatar,
      avatar.motions.find(({ source }) => source === "builtin:run" || source === 0) ??
        avatar.motions[0],
    );
    this.#showTuning();
  }

  #showTuning(): void {
    const { rig, figures } = this.#open;
    const character = figures[1].physics?.character;
    if (!character) return;
    showTuning(rig, character, () => {
      this.#isStarter = false;
      for (const figure of figures) figure.marks?.restart();
    });
    this.view.isStale = true;
  }
}
