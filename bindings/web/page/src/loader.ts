import { VRMLoaderPlugin, VRMUtils } from "@pixiv/three-vrm";
import type { VRM } from "@pixiv/three-vrm";
import type { SourceFile } from "flounce";
import { LoadingManager } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

const draco = new DRACOLoader();

export const vrmOf = (gltf: GLTF): VRM | undefined => gltf.userData.vrm as VRM | undefined;

/** Loads a file for drawing. What it names comes from the files that were given with it, or not at all. */
export async function loadGltf({ name, bytes, files = {} }: SourceFile): Promise<GLTF> {
  const urls = new Map(
    Object.entries(files).map(([key, data]) => [
      key,
      URL.createObjectURL(new Blob([data as BlobPart])),
    ]),
  );
  const manager = new LoadingManager().setURLModifier((url) =>
    /^(blob|data):/.test(url)
      ? url
      : (urls.get(url) ?? urls.get(decodeURIComponent(url).replace(/.*[/\\]/, "")) ?? "data:,"),
  );
  const loader = new GLTFLoader(manager)
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => new VRMLoaderPlugin(parser, { autoUpdateHumanBones: false }));
  try {
    const gltf = await loader.parseAsync(bytes as ArrayBuffer, "");
    const vrm = vrmOf(gltf);
    if (vrm) VRMUtils.rotateVRM0(vrm);
    gltf.scene.traverse((object) => (object.frustumCulled = false));
    return gltf;
  } catch (cause) {
    throw new Error(
      `${name}: it cannot be drawn: ${cause instanceof Error ? cause.message : String(cause)}`,
      { cause },
    );
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}
