// What a user's files are, and reading them.
import type { SourceFile } from "flounce";
import { Group } from "three";

export const stemOf = (name: string): string => name.replace(/\.[^.]*$/, "");

export async function read(file: File, others: readonly File[] = []): Promise<SourceFile> {
  const entries = others.map(async (each) => [each.name, await each.arrayBuffer()] as const);
  const files = Object.fromEntries(await Promise.all(entries));
  return { name: file.name, bytes: await file.arrayBuffer(), files };
}

export interface Sorted {
  avatars: File[];
  motions: File[];
  rigs: File[];
  /** Such as a glTF's buffers and images. */
  others: File[];
}

export function sorted(files: readonly File[]): Sorted {
  const kinds: Sorted = { avatars: [], motions: [], rigs: [], others: [] };
  for (const file of files) {
    if (/\.(vrm|glb|gltf)$/i.test(file.name)) kinds.avatars.push(file);
    else if (/\.(vrma|vmd|bvh|fbx)$/i.test(file.name)) kinds.motions.push(file);
    else if (/\.json$/i.test(file.name)) kinds.rigs.push(file);
    else kinds.others.push(file);
  }
  return kinds;
}

/** Flounce reads BVH only through Assimp, which a page does without. three.js makes it glTF. */
export async function readMotion(file: File): Promise<SourceFile> {
  if (!/\.bvh$/i.test(file.name)) return read(file);
  const { BVHLoader } = await import("three/addons/loaders/BVHLoader.js");
  const { GLTFExporter } = await import("three/addons/exporters/GLTFExporter.js");
  try {
    const { skeleton, clip } = new BVHLoader().parse(await file.text());
    const root = new Group().add(skeleton.bones[0]);
    const options = { binary: true, animations: [clip] };
    return {
      name: file.name,
      bytes: (await new GLTFExporter().parseAsync(root, options)) as ArrayBuffer,
    };
  } catch (cause) {
    throw new Error(`${file.name}: this is not a BVH motion, or it is cut short`, { cause });
  }
}
