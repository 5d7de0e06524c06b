// Loads a VRM in three-vrm, plays it at 60 frames a second, and prints what it saw as JSON.
//
//   node play.mjs MODEL REQUEST.json
//
// The request has `frames`, and any of these:
//   keys   the root's position and rotation in each frame
//   clip   the name of an animation in the file
//   baked  true to play that as the manual says to play a bake; else the spring bones run
//   turns  a rotation for each of some humanoid roles, as a tracker would give them
//   rigid  true to leave the spring bones at rest
//   skin   true for the skin's vertices in the last frame
import { readFile } from 'node:fs/promises';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** Node.js decodes no image. */
class BlankTextures {
  name = 'EXT_texture_webp';
  loadTexture = async () => new THREE.Texture();
}

async function load(file) {
  const loader = new GLTFLoader()
    .register(() => new BlankTextures())
    .register((parser) => new VRMLoaderPlugin(parser));
  return loader.parseAsync(new Uint8Array(await readFile(file)).buffer, '');
}

function skinOf(scene) {
  const points = [];
  scene.traverse((mesh) => {
    for (const vertex of new Set(mesh.isMesh ? mesh.geometry.index.array : [])) {
      const point = mesh.getVertexPosition(vertex, new THREE.Vector3());
      points.push(point.applyMatrix4(mesh.matrixWorld).toArray());
    }
  });
  return points;
}

const request = JSON.parse(await readFile(process.argv[3], 'utf8'));
const gltf = await load(process.argv[2]);
const vrm = gltf.userData.vrm;
const nodes = await gltf.parser.getDependencies('node');
const nameOf = (node) => gltf.parser.json.nodes[nodes.indexOf(node)].name;
const placeOf = (node) => node.getWorldPosition(new THREE.Vector3()).toArray();
const joints = [...(vrm.springBoneManager?.joints ?? [])];

const mixer = new THREE.AnimationMixer(vrm.scene);
if (request.clip) {
  mixer.clipAction(THREE.AnimationClip.findByName(gltf.animations, request.clip)).play();
  vrm.humanoid.autoUpdateHumanBones = false;
}
if (request.baked) {
  for (const joint of joints) joint.bone.matrixAutoUpdate = true;
}
for (const [role, turn] of Object.entries(request.turns ?? {})) {
  vrm.humanoid.getNormalizedBoneNode(role).quaternion.fromArray(turn);
}

if (request.rigid) {
  for (const joint of joints) vrm.springBoneManager.deleteJoint(joint);
}

const frames = [];
for (let frame = 0; frame < request.frames; ++frame) {
  if (request.keys) {
    vrm.scene.position.fromArray(request.keys[frame].position);
    vrm.scene.quaternion.fromArray(request.keys[frame].rotation);
  }
  mixer.setTime(frame / 60);
  vrm.scene.updateMatrixWorld(true);
  if (frame === 0) vrm.springBoneManager?.reset();
  else if (!request.baked) vrm.update(1 / 60);
  vrm.scene.updateMatrixWorld(true);
  frames.push(nodes.map(placeOf));
}

const { humanBones } = vrm.humanoid;
console.log(JSON.stringify({
  meta: vrm.meta,
  names: nodes.map(nameOf),
  roles: Object.fromEntries(
    Object.keys(humanBones).map((role) => [role, nodes.indexOf(humanBones[role].node)])),
  expressions: Object.keys(vrm.expressionManager?.expressionMap ?? {}),
  tips: joints.filter((joint) => joint.child).map((joint) => nodes.indexOf(joint.child)),
  frames,
  skin: request.skin ? skinOf(vrm.scene) : [],
}));
