// The hair of strand_bench.cpp in three-vrm.
import { Object3D, Vector3 } from "three";
import {
  VRMSpringBoneCollider,
  VRMSpringBoneColliderShapeCapsule,
  VRMSpringBoneJoint,
  VRMSpringBoneManager,
} from "@pixiv/three-vrm-springbone";
import { bestFrames, report, timed } from "./frames.mjs";

// Centre x and y, radius and straight height, as in dancer.hpp.
const limbs = [
  [0, 1.6, 0.1, 0.02], [0, 1.47, 0.05, 0.06], [0, 1.25, 0.13, 0.24], [0, 0.95, 0.13, 0.08],
  [-0.22, 1.15, 0.04, 0.4], [0.22, 1.15, 0.04, 0.4], [-0.09, 0.5, 0.07, 0.7], [0.09, 0.5, 0.07, 0.7],
];
const settings = { stiffness: 0.75, dragForce: 0.4, hitRadius: 0.02, gravityPower: 10 / 60 };

function childOf(parent, x, y, z) {
  const node = new Object3D();
  node.position.set(x, y, z);
  parent.add(node);
  return node;
}

function makeDancer() {
  const root = new Object3D();
  const colliders = limbs.map(([x, y, radius, height]) => {
    const [offset, tail] = [-1, 1].map((end) => new Vector3(x, y + (end * height) / 2, 0));
    return new VRMSpringBoneCollider(new VRMSpringBoneColliderShapeCapsule({ offset, tail, radius }));
  });
  root.add(...colliders);
  const springs = new VRMSpringBoneManager();
  const tips = Array.from({ length: 24 }, (_, chain) => {
    const around = (2 * Math.PI * chain) / 24;
    let bone = childOf(root, 0.16 * Math.cos(around), 1.7, 0.16 * Math.sin(around));
    for (let link = 0; link < 6; ++link) {
      const tip = childOf(bone, 0, -0.08, 0);
      springs.addJoint(new VRMSpringBoneJoint(bone, tip, settings, [{ colliders }]));
      bone = tip;
    }
    return bone;
  });
  root.updateMatrixWorld(true);
  springs.setInitState();
  return { root, springs, tips };
}

// Dances for 10 s, and notes the tips six times a second.
function dance(fps) {
  const { root, springs, tips } = makeDancer();
  const durations = [];
  const places = [];
  for (let frame = 1; frame <= 10 * fps; ++frame) {
    const time = frame / fps;
    const ease = Math.min(time, 1);
    root.position
      .set(0.4 * Math.sin(5 * time), 0.1 * Math.sin(11 * time), 0.3 * Math.sin(3.7 * time))
      .multiplyScalar(ease);
    root.rotation.y = ease * 1.2 * Math.sin(4 * time);
    durations.push(timed(() => springs.update(1 / fps)));
    if (frame % (fps / 6) === 0) places.push(...tips.map((tip) => tip.getWorldPosition(new Vector3())));
  }
  return { durations, places };
}

/** How far tips stray from the 60 fps run, as a percentage of the chain. */
function straying(fps) {
  const [usual, other] = [60, fps].map((rate) => dance(rate).places);
  const sum = other.reduce((total, place, index) => total + place.distanceTo(usual[index]), 0);
  return (100 * sum) / usual.length / 0.48;
}

report(bestFrames(() => dance(60).durations), { "stray_30fps_%": straying(30), "stray_144fps_%": straying(144) });
