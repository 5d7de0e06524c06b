// Plays an avatar's own physics in a run, with no renderer: node node.mjs AVATAR
import { readFile } from "node:fs/promises";

import { Blueprint, Character, Clip, Model } from "flounce";

const name = process.argv[2];
const model = await Model.load({ name, bytes: await readFile(name) });
const blueprint = Blueprint.compile(model);
const character = new Character(blueprint);
const run = new Clip(model, "builtin:run");

let widest = 0;
for (let frame = 0; frame < 120; ++frame) {
  character.update(run.sample((frame / 60) % run.duration), 1 / 60);
  for (const { part } of blueprint.parts("strand")) {
    widest = Math.max(widest, character.strandState(part.index).angle);
  }
}
console.log(`Its strands swing by up to ${Math.round((widest * 180) / Math.PI)} degrees`);

for (const handle of [model, blueprint, character, run]) handle.dispose();
