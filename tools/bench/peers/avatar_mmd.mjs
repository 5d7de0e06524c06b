// A PMX in babylon-mmd, with Bullet at 120 Hz, on the poses that avatar_bench.cpp wrote. The time
// is that of physics alone: a frame's, less that of the same frame with no physics.
import { readFileSync } from "node:fs";
import { register } from "node:module";
import { bestFrames, report, timed } from "./frames.mjs";

register("./add_endings.mjs", import.meta.url);
const esm = "babylon-mmd/esm";
const babylon = Object.assign({}, ...await Promise.all([
  "@babylonjs/core/Engines/nullEngine",
  "@babylonjs/core/Misc/logger",
  "@babylonjs/core/scene",
  `${esm}/Loader/Animation/mmdAnimation`,
  `${esm}/Loader/Animation/mmdAnimationTrack`,
  `${esm}/Loader/pmxLoader`,
  `${esm}/Runtime/Optimized/Animation/mmdWasmAnimation`,
  `${esm}/Runtime/Optimized/Animation/mmdWasmRuntimeModelAnimation`,
  `${esm}/Runtime/Optimized/Physics/mmdWasmPhysics`,
  `${esm}/Runtime/Optimized/mmdWasmInstance`,
  `${esm}/Runtime/Optimized/mmdWasmRuntime`,
].map((name) => import(name))));

const avatar = JSON.parse(readFileSync(process.argv[2], "utf8"));
const frameMilliseconds = 1000 / 60;
const metresPerUnit = 0.08;

async function loadWasm() {
  const folder = `${esm}/Runtime/Optimized/wasm/spr`;
  const bindings = await import(`${folder}/index`);
  bindings.initSync({ module: readFileSync(new URL(import.meta.resolve(`${folder}/index_bg.wasm`))) });
  return babylon.GetMmdWasmInstance({ getWasmInstanceInner: () => bindings }, 1);
}

async function loadMesh(scene) {
  const file = {
    arrayBuffer: new Uint8Array(readFileSync(process.argv[3])).buffer,
    materialBuilder: null,
    referenceFiles: [],
    buildSkeleton: true,
    buildMorph: false,
    boundingBoxMargin: 0,
  };
  const [mesh] = (await new babylon.PmxLoader().importMeshAsync(null, scene, file, "")).meshes;
  // Angles that are not numbers would slow the peer many times over, so it gets the import's.
  for (const body of mesh.metadata.rigidBodies) {
    if (body.shapeRotation.some(Number.isNaN)) {
      body.shapeRotation = [Math.PI / 2, Math.PI, Math.PI];
    }
  }
  return mesh;
}

/** Keys at MMD's 30 fps, in its units and with its Z. */
function trackOf({ name, rest }, bone) {
  const keys = avatar.poses.filter((_, frame) => frame % 2 === 0).map((pose) => pose[bone]);
  const track = new babylon.MmdMovableBoneAnimationTrack(name, keys.length);
  keys.forEach(([x, y, z, i, j, k, w], key) => {
    track.frameNumbers[key] = key;
    track.positions.set([x - rest[0], y - rest[1], rest[2] - z].map((m) => m / metresPerUnit), 3 * key);
    track.rotations.set([-i, -j, k, w], 4 * key);
  });
  for (const easing of [track.positionInterpolations, track.rotationInterpolations]) {
    easing.set(easing.map((_, index) => (index % 2 === 0 ? 20 : 107)));
  }
  track.physicsToggles.fill(1);
  return track;
}

async function framesOf(wasm, buildPhysics) {
  const engine = new babylon.NullEngine();
  engine.getDeltaTime = () => frameMilliseconds;
  const scene = new babylon.Scene(engine);
  const mesh = await loadMesh(scene);
  // The poses are final, so no bone may inherit a turn again, and no IK runs.
  const inherits = new Set(mesh.metadata.bones.filter((bone) => bone.appendTransform).map((bone) => bone.name));
  const tracks = avatar.bones.map(trackOf).filter((track) => !inherits.has(track.name));
  const motion = new babylon.MmdAnimation("dance", [], tracks, [],
    new babylon.MmdPropertyAnimationTrack(0, []), new babylon.MmdCameraAnimationTrack(0));
  const runtime = new babylon.MmdWasmRuntime(wasm, scene, new babylon.MmdWasmPhysics(scene));
  runtime.physics.fixedTimeStep = 1 / 120;
  const model = runtime.createMmdModel(mesh, { materialProxyConstructor: null, buildPhysics });
  model.setRuntimeAnimation(model.createRuntimeAnimation(new babylon.MmdWasmAnimation(motion, wasm, scene)));
  model.ikSolverStates.fill(0);
  const update = (milliseconds) => {
    runtime.beforePhysics(milliseconds);
    runtime.afterPhysics();
  };
  return bestFrames(() => {
    runtime.seekAnimation(0, true);
    runtime.playAnimation();
    runtime.initializeAllMmdModelsPhysics(false);
    update(0);
    return avatar.poses.slice(1).map(() => timed(() => update(frameMilliseconds)));
  });
}

babylon.Logger.LogLevels = babylon.Logger.NoneLogLevel;
const wasm = await loadWasm();
const animation = await framesOf(wasm, false);
report((await framesOf(wasm, true)).map((time, frame) => time - animation[frame]));
