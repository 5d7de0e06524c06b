// The plugin on the small module, beside three-vrm and the native command line.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { VRMUtils } from "@pixiv/three-vrm";
import { DoubleSide, FrontSide, Group, Vector3 } from "three";

import { commandLine, flounce, load, realModel, sample, skipWithout, threeVrm } from "./scene.mjs";

const folder = mkdtempSync(join(tmpdir(), "flounce-"));
after(() => rmSync(folder, { recursive: true }));

const frames = [...Array(121).keys()];
const swayAt = (frame) => [0.1 * (1 - Math.cos(frame / 10)), 0.02 * (1 - Math.cos(frame / 7)), 0];
const placeOf = (object) => object.getWorldPosition(new Vector3());
const mean = (numbers) => numbers.reduce((sum, each) => sum + each) / numbers.length;

/** Sways a file for two seconds, and gives what `look` sees in each frame. */
function sway({ scene, userData: { vrm, flounce: physics } }, look) {
  const stand = new Group().add(scene);
  return frames.map((frame) => {
    stand.position.fromArray(swayAt(frame));
    stand.updateMatrixWorld(true);
    if (frame > 0) vrm?.update(1 / 60);
    physics?.update(1 / 60);
    stand.updateMatrixWorld(true);
    return look();
  });
}

/** The same in the native build. */
function nativeTrace(model, rig, record) {
  const keys = frames.map((frame) => ({ time: frame / 60, position: swayAt(frame) }));
  const scene = join(folder, "sway.scene.json");
  writeFileSync(
    scene,
    JSON.stringify({ version: 1, duration: 2, characters: [{ model, rig, motion: { keys } }] }),
  );
  const trace = execFileSync(
    commandLine,
    ["simulate", scene, "--quiet", "--record", record, "--trace", "-"],
    { maxBuffer: 2 ** 30 },
  );
  return String(trace)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).characters[0]);
}

for (const file of [sample("belle/belle.vrm"), realModel("vrm/Godette.vrm")]) {
  test(
    `${file.split("/").at(-1)} swings as in three-vrm, and as natively`,
    skipWithout(file),
    async (context) => {
      const tracks = async (...plugins) => {
        const gltf = await load(file, ...plugins);
        const nodes = await gltf.parser.getDependencies("node");
        const byName = (name) =>
          nodes[gltf.parser.json.nodes.findIndex((node) => node.name === name)];
        return sway(gltf, () => names.map((name) => placeOf(byName(name))));
      };
      const trace = nativeTrace(file, undefined, "bones");
      const names = Object.keys(trace[0].bones);
      const native = trace.map(({ bones }) =>
        names.map((name) => new Vector3(...bones[name].position)),
      );
      const apart = (a, b) =>
        a.flatMap((points, frame) => points.map((point, i) => point.distanceTo(b[frame][i])));
      const [peer, rigid] = [await tracks(threeVrm), await tracks()];
      for (const plugins of [[flounce()], [threeVrm, flounce()], [flounce(), threeVrm]]) {
        const ours = await tracks(...plugins);
        const [fromNative, share] = [
          Math.max(...apart(ours, native)),
          mean(apart(ours, peer)) / mean(apart(rigid, peer)),
        ];
        context.diagnostic(
          `${(1000 * fromNative).toFixed(4)} mm from native; ${(100 * share).toFixed(2)}% of no physics from three-vrm`,
        );
        assert.ok(fromNative < 0.0002);
        assert.ok(share < 0.05);
      }
    },
  );
}

const mascot = sample("mascot/mascot.glb");
const mascotRig = readFileSync(sample("mascot/mascot.rig.json"), "utf8");

/** The vertices of each mesh that is drawn, in the world. */
function drawnPoints(scene) {
  const points = {};
  scene.traverseVisible((mesh) => {
    if (!mesh.isMesh || mesh.layers.mask === 0) return;
    const vertices = [...new Set(mesh.geometry.index.array)].sort((a, b) => a - b);
    points[mesh.name] = vertices.map((vertex) =>
      mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld),
    );
  });
  return points;
}

test("three.js draws tissue and cloth where the character has them, and then as they were", async () => {
  const gltf = await load(mascot, flounce({ rig: mascotRig }));
  const physics = gltf.userData.flounce;
  const { character } = physics;
  const meshes = character.blueprint.model.meshes();
  gltf.scene.updateMatrixWorld(true);
  const rest = drawnPoints(gltf.scene);
  const cape = Object.assign(gltf.scene.getObjectByName("Cape").material, { side: FrontSide });
  VRMUtils.removeUnnecessaryVertices(gltf.scene);
  sway(gltf, () => null);
  assert.equal(cape.side, DoubleSide);

  const root = new Vector3(...swayAt(120));
  const drawn = drawnPoints(gltf.scene);
  const farthest = (points, flat) =>
    Math.max(
      ...points.map((point, i) => point.distanceTo(new Vector3().fromArray(flat, 3 * i).add(root))),
    );
  const [soft] = character.blueprint.softMeshes();
  assert.ok(Math.max(...character.sparseOffsets(soft).positions) > 1e-4);
  assert.ok(farthest(drawn[meshes[soft].name], character.vertices(soft).positions) < 1e-5);
  assert.ok(farthest(drawn.Cape, character.clothVertices(0).positions) < 1e-5);
  assert.ok(farthest(drawn.Cape, character.clothTargets(0)) > 0.005);

  physics.dispose();
  assert.equal(cape.side, FrontSide);
  gltf.scene.removeFromParent().updateMatrixWorld(true);
  const again = drawnPoints(gltf.scene);
  assert.deepEqual(Object.keys(again), Object.keys(rest));
  for (const [name, points] of Object.entries(again)) {
    assert.ok(
      points.every((point, i) => point.distanceTo(rest[name][i]) < 1e-6),
      name,
    );
  }
});

/** A stick of two bones along X, with no meshes, in some unit. */
function stick(unit) {
  const translation = [0.2 / unit, 0, 0];
  const nodes = [
    { name: "Tip", translation },
    { name: "Base", children: [2] },
    { name: "Stick", children: [0] },
  ];
  return Buffer.from(
    JSON.stringify({ asset: { version: "2.0" }, scenes: [{ nodes: [1] }], nodes }),
  );
}

for (const [unit, scale, encoding] of [
  [1, 1],
  [0.01, 0.01],
  [0.01, 1 / 64, "utf16le"],
  [1, -3],
]) {
  test(`a strand droops by its stiffness, in units of ${unit} m at scale ${scale}`, async () => {
    const strands = [{ name: "stick", roots: ["Stick"], stiffness: 0.5 }];
    const json = { version: 1, modelScale: unit, settings: { gravity: [0, -10, 0] }, strands };
    const text = `\ufeff// Not "modelScale": 5\r\n${JSON.stringify(json)}`;
    const rig = encoding ? Buffer.from(text, encoding) : text;
    const { scene, userData } = await load(stick(unit), flounce({ rig }));
    scene.scale.set(scale, Math.abs(scale), Math.abs(scale));
    // The host never sets the bone again, so reading the output back would let it hang straight.
    for (let frame = 0; frame < 300; ++frame) userData.flounce.update(1 / 60);
    const tip = placeOf(scene.getObjectByName("Tip"));
    assert.ok(Math.abs(tip.y / Math.abs(tip.x) + 10 / 30) < 0.01, `${tip.toArray()}`);
    assert.ok(Math.abs(tip.length() - (0.2 * Math.abs(scale)) / unit) < 1e-4);

    scene.getObjectByName("Stick").rotation.z = -Math.PI / 2;
    for (let frame = 0; frame < 300; ++frame) userData.flounce.update(1 / 60);
    assert.ok(placeOf(scene.getObjectByName("Tip")).normalize().y < -0.9999);
  });
}

test("a rig with a mistake fails the load, with its line", async () => {
  const rig = '{"version": 1,\n"strands": [{"name": "a", "roots": ["Stik"]}]}';
  await assert.rejects(load(stick(1), flounce({ rig })), /rig:2.*"Stick"/);
});
