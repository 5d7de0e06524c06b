// Loads and animates avatars with three.js, for the tests and the benchmark.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { Clip, Model, poseStride } from "flounce";
import { FlouncePlugin } from "flounce/three";
import { Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export const inCheckout = (path) => resolve(import.meta.dirname, "../../..", path);
export const sample = (path) => inCheckout(`samples/${path}`);
export const realModel = (path) =>
  resolve(inCheckout(process.env.FLOUNCE_TEST_DATA ?? "../shared"), "models", path);
export const skipWithout = (file) => ({ skip: !existsSync(file) && `no ${file}` });
export const read = (name) => ({ name, bytes: readFileSync(name) });
export const commandLine = inCheckout("build/release/bin/flounce");

export const threeVrm = (parser) => new VRMLoaderPlugin(parser, { autoUpdateHumanBones: false });
export const flounce = (options) => (parser) => new FlouncePlugin(parser, options);

/** Node.js decodes no image. */
const blankTextures = () => ({ name: "EXT_texture_webp", loadTexture: async () => new Texture() });

/** `file` is a path, or the contents. */
export function load(file, ...plugins) {
  const loader = new GLTFLoader();
  for (const plugin of [blankTextures, ...plugins]) loader.register(plugin);
  return loader.parseAsync(
    new Uint8Array(typeof file === "string" ? readFileSync(file) : file).buffer,
    "",
  );
}

/** A clip's poses at 60 frames a second, and the model's bones. */
export async function posesOf(file, source, count) {
  const model = await Model.load(read(file));
  const clip = new Clip(model, source);
  const at = (frame) => structuredClone(clip.sample((frame / 60) % clip.duration));
  return Array.from({ length: count }, (_, frame) => at(frame));
}

export function setPose(bones, { pose }) {
  bones.forEach((bone, index) => {
    bone.position.fromArray(pose, poseStride * index);
    bone.quaternion.fromArray(pose, poseStride * index + 3);
    bone.scale.fromArray(pose, poseStride * index + 7);
  });
}
