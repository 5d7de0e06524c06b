// As tests/platforms/play.c, on the npm package.
import { readFileSync } from "node:fs";

import { Blueprint, Character, Clip, Model, poseStride } from "flounce";

const [modelFile, rigFile, clipName] = process.argv.slice(2);
const read = (name) => ({ name, bytes: readFileSync(name) });
const print = (kind, numbers) => console.log(kind, numbers.join(" "));

const model = await Model.load(read(modelFile));
const blueprint = Blueprint.compile(
  model,
  rigFile === "-" ? undefined : readFileSync(rigFile, "utf8"),
);
const source = /^\d+$/.test(clipName) ? Number(clipName) : clipName;
const clip = new Clip(model, /^\d+$|^builtin:/.test(clipName) ? source : read(clipName));
const character = new Character(blueprint);

for (let step = 0; step <= 120; ++step) {
  character.update(clip.sample((step / 60) % clip.duration), 1 / 60);
  if (step % 10 !== 0) continue;
  print(
    "bones",
    character.modelPose().filter((_, i) => i % poseStride < 3),
  );
  for (const mesh of blueprint.softMeshes())
    print("tissue", character.sparseOffsets(mesh).positions);
  for (const { part } of blueprint.parts("cloth"))
    print(`cloth${part.index}`, character.clothVertices(part.index).positions);
}
