// The small module, which is all that a host with its own skeleton loads.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import {
  Blueprint,
  Character,
  Clip,
  Model,
  PropSet,
  shareColliders,
  updateAll,
  whole,
} from "flounce";

const near = (actual, expected, tolerance) =>
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not within ${tolerance} of ${expected}`,
  );

const model = await Model.create({
  bones: [{ name: "Hook" }, { name: "おもり", parent: 0, rest: { position: [0, -0.5, 0] } }],
});
const rig = {
  version: 1,
  settings: { gravity: [0, -10, 0] },
  bodies: [
    { name: "hook", bone: "Hook", mass: 0 },
    {
      name: "bob",
      bone: "おもり",
      shape: { type: "sphere", radius: 0.1 },
      linearDamping: 0,
      angularDamping: 0,
    },
  ],
  constraints: [{ a: "hook", b: "bob", angular: { lower: -60, upper: 60 } }],
};
const blueprint = Blueprint.compile(model, rig);
const bob = blueprint.findPart("body", "bob");

function placed() {
  const character = new Character(blueprint);
  character.setMedium({});
  character.update({}, 0);
  return character;
}

function play(character, frames) {
  return Array.from({ length: frames }, () => {
    character.update({}, 1 / 120);
    return character.modelMatrices()[16 + 12];
  });
}

test("a pendulum swings in the period that theory gives", () => {
  const character = placed();
  character.addKick({ velocity: [0.1, 0, 0] });
  const xs = play(character, 1200);
  const crossings = [...xs.keys()].filter((i) => xs[i - 1] < 0 && xs[i] >= 0);
  const period = 2 * Math.PI * Math.sqrt((0.5 ** 2 + 0.4 * 0.1 ** 2) / (10 * 0.5));
  near((crossings[4] - crossings[0]) / 4 / 120, period, 0.005 * period);
});

test("a snapshot plays again to the bit", () => {
  const character = placed();
  character.addImpulse(bob.index, [0.2, 0, 0], [0, -0.5, 0]);
  play(character, 10);
  const snapshot = character.snapshot();
  const first = play(character, 30);
  character.restore(snapshot);
  assert.deepEqual(play(character, 30), first);
  assert.throws(() => character.restore(snapshot.subarray(1)), { status: "badInput" });
});

test("a prop of a set holds the bob off by the two radii", async () => {
  const character = placed();
  const props = await PropSet.create();
  const wall = props.add(
    { type: "box", name: "壁", lengths: [0.2, 2, 2] },
    { position: [-0.3, 0, 0] },
  );
  character.setProps(props);
  for (let frame = 0; frame <= 240; ++frame) {
    props.move(wall, { position: [-0.3 + 0.2 * Math.min(frame / 120, 1), 0, 0] });
    character.update({}, 1 / 120);
  }
  near(character.bodyState(bob.index).transform.position[0], 0.1, 0.002);
  const [contact] = character.contacts();
  assert.equal(character.nameOf(contact.other), "壁");
  near(contact.normal[0], 1, 1e-3);
  props.remove(wall);
  assert.throws(() => props.move(wall, {}), { status: "notFound" });
});

test("water floats the bob only if its surface is above it", () => {
  // The bob weighs 1 kg, and displaces 4.2 kg.
  const swingIn = (surface) => {
    const character = placed();
    character.setMedium({ density: 1000, surface });
    character.addKick({ velocity: [0.1, 0, 0] });
    return Math.max(...play(character, 240));
  };
  near(swingIn(-10), 0.1 * Math.sqrt((0.5 ** 2 + 0.4 * 0.1 ** 2) / (10 * 0.5)), 0.002);
  assert.ok(swingIn(10) > 0.3);
});

test("a hand carries the bob along its arc", () => {
  const character = placed();
  character.grab(bob, [0, -0.5, 0], 3);
  character.drag([0.3, -0.4, 0], 3);
  near(play(character, 240).at(-1), 0.3, 0.005);
});

test("what is set is read back", () => {
  const character = placed();
  Object.assign(character, {
    paused: true,
    solver: "wide",
    scale: [2, 2, -2],
    colliderGroups: 2 ** 31,
  });
  character.detail = { rate: 0.5, noCloth: true };
  character.setWeight(0.25, bob);
  character.setPropMask(0xffff0000);
  character.setBoneScale(1, [1, 3, 1]);
  character.setParameter(whole, "gravity", [0, -1.5, 0]);
  const { paused, solver, scale, colliderGroups, detail } = character;
  assert.deepEqual([paused, solver, scale, colliderGroups], [true, "wide", [2, 2, -2], 2 ** 31]);
  assert.deepEqual([detail.rate, detail.noCloth, detail.noBodies], [0.5, true, false]);
  assert.deepEqual([character.weight(bob), character.propMask()], [0.25, 0xffff0000]);
  assert.deepEqual(character.boneScale(1), [1, 3, 1]);
  assert.deepEqual(character.parameter(whole, "gravity"), [0, -1.5, 0]);
  assert.equal(character.parameters(bob).find(({ path }) => path === "mass").unit, "kg");
});

test("a crowd updates a wearer before its accessory", () => {
  const [hat, wearer] = [placed(), placed()];
  hat.attach(wearer, 1);
  shareColliders([hat, wearer]);
  updateAll([hat, wearer], [{}, { root: { position: [1e6, 0, 0] } }], 0);
  assert.deepEqual(hat.root.position, [1e6, -0.5, 0]);
});

test("a model gives back the host's mesh", async () => {
  const mesh = {
    name: "sail",
    positions: [0, 0, 0, 1, 0, 0, 0, 1, 0],
    triangles: [0, 1, 2],
    skin: [0, 1].map((bone) => ({
      bone,
      inverseBind: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
    })),
    skinIndices: [0, 1, 1, 0, 1, 0],
    skinWeights: [3, 1, 1, 0, 1, 0],
  };
  const positions = [0, 0, 1, 0, 0, 0, 0, 0, 0];
  const definition = {
    bones: model.bones(),
    meshes: [mesh],
    morphs: [{ name: "puff" }],
    morphTargets: [{ morph: 0, mesh: 0, positions }],
  };
  const sail = await Model.create(definition);
  assert.deepEqual([...sail.meshes()[0].skinWeights.subarray(0, 2)], [0.75, 0.25]);
  assert.deepEqual([...sail.morphTargets()[0].positions], positions);
  const character = new Character(Blueprint.compile(sail));
  character.update({ morphWeights: [0.5] }, 0);
  assert.deepEqual([...character.vertices(0).positions.subarray(0, 3)], [0, -0.125, 0.5]);
  await assert.rejects(
    Model.create({ ...definition, meshes: [{ ...mesh, normals: [0, 0, 1] }] }),
    /3 numbers, not 9/,
  );
});

test("a mistake gives its place and cause", () => {
  const text = '{"version": 1,\n"strands": [{"name": "a", "roots": ["Hoook"]}]}';
  assert.throws(
    () => Blueprint.compile(model, text, "my.rig.json"),
    ({ message, diagnostics: [first] }) => {
      assert.deepEqual(
        [first.file, first.line, first.path],
        ["my.rig.json", 2, "strands[0].roots[0]"],
      );
      return /"Hook"/.test(message);
    },
  );
  assert.throws(() => Blueprint.compile(model, '{"version": 1,, }'), { status: "badInput" });
  assert.throws(() => placed().localPose(new Float32Array(19)), { status: "shortBuffer" });
  assert.throws(() => placed().update({ pose: new Float32Array(15) }, 0), /10 numbers for each/);
  assert.throws(() => new Clip(model, 0), /loadEverything/);
});

test("handles may be disposed of in any order, and then refuse", async () => {
  const own = await Model.create({ bones: model.bones() });
  const compiled = Blueprint.compile(own, rig);
  const character = new Character(compiled);
  for (const handle of [own, compiled, compiled, character.blueprint]) handle.dispose();
  character.update({}, 0);
  assert.equal(character.blueprint.model.findBone("おもり"), 1);
  character.dispose();
  assert.throws(() => character.blueprint.parts(), /the character has been disposed of/);
});

/** How many blocks of 64 kB can be had without the memory growing. */
function freeMemory() {
  const { module } = model.library.heap;
  const size = module.HEAPU8.length;
  const blocks = [];
  while (blocks.length === 0 || blocks.at(-1) < size - 2 ** 18)
    blocks.push(module._malloc(2 ** 16));
  blocks.forEach((block) => module._free(block));
  return blocks.length - size / 2 ** 16;
}

test("nothing leaks, whether calls succeed or fail", async () => {
  const round = async () => {
    const own = await Model.create({ bones: model.bones() });
    const compiled = Blueprint.compile(own, rig);
    const character = new Character(compiled);
    character.setProps([{ type: "hull", points: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] }]);
    character.update({ pose: own.restPose(), props: [{}], time: 1 }, 0.02);
    character.restore(character.snapshot());
    character.parameters(bob);
    assert.throws(() =>
      Blueprint.compile(own, { ...rig, strands: [{ name: "a", roots: ["None"] }] }),
    );
    assert.throws(() => Blueprint.compile(own, "{ nonsense"));
    assert.throws(() => character.setParameter(bob, "mass", "heavy"));
    for (const handle of [own, compiled, character]) handle.dispose();
  };
  await round();
  const before = freeMemory();
  for (let count = 0; count < 5000; ++count) await round();
  assert.ok(freeMemory() >= before - 1); // So less than 27 bytes a round.
});

test("a handle that is forgotten is freed", async () => {
  const before = freeMemory();
  for (let count = 0; count < 1000; ++count) placed();
  assert.ok(freeMemory() < before - 20);
  for (let tries = 0; tries < 100 && freeMemory() < before - 1; ++tries) {
    globalThis.gc();
    await setTimeout(10);
  }
  assert.ok(freeMemory() >= before - 1);
});
