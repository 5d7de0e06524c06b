// An avatar's strands as three-vrm's spring bones. It reads what strand_avatar_bench.cpp wrote, and
// writes each frame's tips for it.
import { readFileSync, writeFileSync } from "node:fs";
import { Object3D, Vector3 } from "three";
import {
  VRMSpringBoneCollider,
  VRMSpringBoneColliderShapeCapsule,
  VRMSpringBoneJoint,
  VRMSpringBoneManager,
} from "@pixiv/three-vrm-springbone";
import { bestFrames, report, timed } from "./frames.mjs";

const avatar = JSON.parse(readFileSync(process.argv[2], "utf8"));

function place(node, numbers) {
  node.position.fromArray(numbers);
  node.quaternion.fromArray(numbers, 3);
}

function dance(tips) {
  const root = new Object3D();
  const bones = [];
  for (const { parent, rest, scale } of avatar.bones) {
    const bone = new Object3D();
    place(bone, rest);
    bone.scale.fromArray(scale);
    (bones[parent] ?? root).add(bone);
    bones.push(bone);
  }
  const inBone = (bone, point) => bones[bone].worldToLocal(new Vector3(...point));
  const colliders = avatar.colliders.map(({ bone, ends, radius }) => {
    const [offset, tail] = ends.map((end) => inBone(bone, end));
    const collider = new VRMSpringBoneCollider(new VRMSpringBoneColliderShapeCapsule({ offset, tail, radius }));
    bones[bone].add(collider);
    return collider;
  });
  const springs = new VRMSpringBoneManager();
  const ends = [];
  for (const { bone, tip, hits, settings } of avatar.joints) {
    const end = new Object3D();
    end.position.copy(inBone(bone, tip));
    bones[bone].add(end);
    ends.push(end);
    const group = { colliders: hits.map((body) => colliders[body]) };
    springs.addJoint(new VRMSpringBoneJoint(bones[bone], end, settings, [group]));
  }
  root.updateMatrixWorld(true);
  springs.setInitState();
  return avatar.poses.slice(1).map((pose) => {
    pose.forEach((numbers, bone) => place(bones[bone], numbers));
    const time = timed(() => springs.update(1 / 60));
    tips?.push(...ends.flatMap((end) => end.getWorldPosition(new Vector3()).toArray()));
    return time;
  });
}

const tips = [];
dance(tips);
writeFileSync(process.argv[3], tips.join(" "));
report(bestFrames(dance));
