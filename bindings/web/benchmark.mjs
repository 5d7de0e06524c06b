// Times the plugin beside three-vrm, from three.js's bones back to them, in a dance.
//
//   node benchmark.mjs [AVATAR.vrm]
import { bestFrames, timed } from "../../tools/bench/peers/frames.mjs";
import { flounce, load, posesOf, sample, setPose, threeVrm } from "./tests/scene.mjs";

const file = process.argv[2] ?? sample("belle/belle.vrm");
const [ours, theirs] = [await load(file, threeVrm, flounce()), await load(file, threeVrm)];
const poses = await posesOf(file, "builtin:dance", 480);
const physics = ours.userData.flounce;
const springs = theirs.userData.vrm.springBoneManager;
const [ourNodes, theirNodes] = await Promise.all(
  [ours, theirs].map(({ parser }) => parser.getDependencies("node")),
);
const theirBones = physics.bones.map((bone) => theirNodes[ourNodes.indexOf(bone)]);

/** The median frame's time, in microseconds. */
function median(gltf, bones, update, withMatrices) {
  const dance = () =>
    poses.map((pose) => {
      setPose(bones, pose);
      if (!withMatrices) gltf.scene.updateMatrixWorld();
      return timed(() => {
        update(1 / 60);
        if (withMatrices) gltf.scene.updateMatrixWorld();
      });
    });
  return bestFrames(dance).toSorted((a, b) => a - b)[poses.length >> 1];
}

for (const withMatrices of [false, true]) {
  const own = median(ours, physics.bones, (seconds) => physics.update(seconds), withMatrices);
  const peer = median(theirs, theirBones, (seconds) => springs.update(seconds), withMatrices);
  console.log(
    `${withMatrices ? "With the scene's matrices" : "The update"}: Flounce ${own.toFixed(0)} µs,`,
    `three-vrm ${peer.toFixed(0)} µs, ${(peer / own).toFixed(1)} times as fast`,
  );
}
