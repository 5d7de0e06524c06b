// Files, clips, posing by role, outfits and jobs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  autorig,
  Blueprint,
  Character,
  Clip,
  exportVrm,
  fit,
  Humanoid,
  Model,
  Outfit,
  PoseTrack,
  VmcDecoder,
} from "flounce";
import { Quaternion, Vector3 } from "three";

import { read, sample } from "./scene.mjs";

const file = read(sample("belle/belle.vrm"));
const belle = await Model.load(file);

function placeOf(name, frame) {
  const character = new Character(Blueprint.compile(belle, { version: 1 }));
  character.update(frame, 0);
  return new Vector3().fromArray(character.modelPose(), 10 * belle.findBone(name));
}

/** An OSC message of a name and floats. */
function osc(address, name, numbers) {
  const padded = (text) => Buffer.from(text.padEnd((text.length & ~3) + 4, "\0"));
  const floats = Buffer.from(new Float32Array(numbers).buffer).swap32();
  return Buffer.concat([
    padded(address),
    padded(`,s${"f".repeat(numbers.length)}`),
    padded(name),
    floats,
  ]);
}

test("a role turns as it is set, by hand or by a tracker", async () => {
  const raised = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 2);
  const [byHand, tracked] = [new Humanoid(belle), new Humanoid(belle)];
  byHand.setRotation("leftUpperArm", raised.toArray());
  const decoder = await VmcDecoder.create({ bones: "normalized" });
  for (let frame = 0; frame < 60; ++frame) {
    decoder.receive(
      osc("/VMC/Ext/Bone/Pos", "LeftUpperArm", [0, 0, 0, 0, 0, -raised.z, raised.w]),
      frame / 30,
    );
    decoder.apply(frame / 30, tracked);
  }
  assert.equal(decoder.status.used, 60);
  for (const humanoid of [byHand, tracked]) {
    const frame = humanoid.pose();
    assert.ok(
      placeOf("LeftLowerArm", frame).sub(placeOf("LeftUpperArm", frame)).normalize().y > 0.999,
    );
  }
  assert.equal(byHand.roles().get("head"), belle.findBone("Head"));
});

test("a pose track plays steady motion its delay late", async () => {
  const track = await PoseTrack.create(0.1);
  for (let frame = 0; frame <= 30; ++frame)
    track.add(frame / 30, { root: { position: [frame / 30, 0, 0] } });
  assert.ok(Math.abs(track.sample(1.01).root.position[0] - 0.91) < 1e-3);
  assert.equal(track.counters.samples, 31);
});

test("an outfit adds its parts to the wearer's", async () => {
  const rig = readFileSync(sample("belle/twintails.rig.json"), "utf8");
  const outfit = new Outfit(await Model.load(read(sample("belle/twintails.glb"))), rig);
  const bare = Blueprint.compile(belle);
  const dressed = bare.dress([{ outfit, name: "wig" }]);
  const added = dressed.parts("strand").length - bare.parts("strand").length;
  assert.equal(added, JSON.parse(rig).strands.length);
  assert.equal(dressed.outfits()[0].firstMesh, belle.meshes().length);
});

test("a file that is cut short, or lacks its buffer, says so", async () => {
  await assert.rejects(
    Model.load({ name: "短い.vrm", bytes: file.bytes.subarray(0, 90_000) }),
    /短い\.vrm.*short/,
  );
  const bytes = Buffer.from(
    JSON.stringify({
      asset: { version: "2.0" },
      nodes: [{}],
      buffers: [{ uri: "data/a%20b.bin", byteLength: 4 }],
    }),
  );
  await assert.rejects(Model.load({ name: "x.gltf", bytes }), /a%20b\.bin/);
  for (const name of ["data/a b.bin", "a b.bin"]) {
    const files = { [name]: new ArrayBuffer(4) };
    assert.equal((await Model.load({ name: "x.gltf", bytes, files })).boneCount, 1);
  }
  assert.throws(() => new Clip(belle, "builtin:waltz"), /builtin:walk/);
});

test("a bare model is rigged and exported, and loads again with those springs", async () => {
  const job = { model: read(sample("belle/belle.glb")), clips: ["builtin:headShake"] };
  const { rig } = await autorig({ ...job, forVrm: true, untried: true });
  await assert.rejects(exportVrm({ ...job, rig }), { status: "badInput", message: /author/ });
  const vrm = await exportVrm({
    ...job,
    rig,
    authors: ["作者"],
    terms: { allowRedistribution: "true" },
  });
  assert.deepEqual([vrm.version, vrm.losses], [1, []]);
  assert.match(Buffer.from(vrm.bytes).toString("utf8"), /"authors":\["作者"\]/);
  const again = Blueprint.compile(await Model.load({ name: "again.vrm", bytes: vrm.bytes }));
  assert.ok(vrm.springCount >= 30);
  assert.equal(again.parts("strand").length, vrm.springCount);
});

test("a job tells its progress, and stops when it is cancelled", async () => {
  const controller = new AbortController();
  const fractions = [];
  const onProgress = (fraction) => fractions.push(fraction) === 3 && controller.abort();
  await assert.rejects(fit({ model: file }, { onProgress, signal: controller.signal }), {
    name: "AbortError",
  });
  assert.ok(fractions[0] < fractions[2] && fractions[2] < 1);
});
