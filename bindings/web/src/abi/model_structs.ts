// The structs of flounce/c/model.h and blueprint.h.
import {
  f32,
  f64,
  listOf,
  mapped,
  numbersOf,
  optionalIndex,
  readNumbers,
  sized,
  struct,
  text,
  u32,
} from "./types.js";
import type { Heap } from "./heap.js";
import type { InputOf, OutputOf } from "./types.js";
import { mat4, part, transform, vec3 } from "./values.js";

export const bone = sized("FlounceBone", {
  /** An earlier bone, or null. */
  parent: optionalIndex,
  name: text,
  /** In the parent. */
  rest: transform,
});
export type Bone = OutputOf<typeof bone>;
export type BoneDefinition = InputOf<typeof bone>;

export const skinBone = struct("FlounceSkinBone", {
  bone: u32,
  /** Takes the mesh's bind space to the bone's; column by column. */
  inverseBind: mat4,
});
export type SkinBone = OutputOf<typeof skinBone>;

export const meshStruct = sized("FlounceMesh", {
  node: optionalIndex,
  name: text,
  material: text,
  positions: numbersOf(Float32Array, 3),
  triangles: numbersOf(Uint32Array, 3),
  skin: listOf(skinBone),
  influences: u32,
  influencesPerVertex: u32,
  normals: u32,
  uvs: u32,
  colors: u32,
  fileVertices: u32,
});

/** Triangles of one material. Each array is flat, and runs vertex by vertex. */
export interface MeshDefinition {
  /** The bone that holds it, and moves the vertices that have no weight. */
  readonly node?: number | null;
  readonly name?: string;
  readonly material?: string;
  /** In bind space; m. */
  readonly positions: ArrayLike<number>;
  readonly triangles: ArrayLike<number>;
  readonly skin?: readonly InputOf<typeof skinBone>[];
  /** Into `skin`, with the same number for each vertex. */
  readonly skinIndices?: ArrayLike<number>;
  readonly skinWeights?: ArrayLike<number>;
  readonly normals?: ArrayLike<number> | null;
  readonly uvs?: ArrayLike<number> | null;
  /** Linear RGBA. */
  readonly colors?: ArrayLike<number> | null;
  /** The file's number for each vertex, where meshes share a list of vertices there. */
  readonly fileVertices?: ArrayLike<number> | null;
}

export interface Mesh extends Required<MeshDefinition> {
  readonly positions: Float32Array;
  readonly triangles: Uint32Array;
  readonly skin: SkinBone[];
  readonly skinIndices: Uint32Array;
  readonly skinWeights: Float32Array;
  readonly normals: Float32Array | null;
  readonly uvs: Float32Array | null;
  readonly colors: Float32Array | null;
  readonly fileVertices: Uint32Array | null;
}

const floatsAt = (heap: Heap, first: number, length: number): Float32Array | null =>
  first === 0 ? null : readNumbers(heap, Float32Array, first, length);

/** The library takes its length on trust. */
export function copyExactly(
  heap: Heap,
  kind: typeof Float32Array | typeof Uint32Array,
  values: ArrayLike<number> | null | undefined,
  length: number,
): number {
  if (!values) return 0;
  if (values.length !== length) {
    throw new TypeError(`an array has ${String(values.length)} numbers, not ${String(length)}`);
  }
  return heap.copy(new kind(values));
}

function readMesh(stored: OutputOf<typeof meshStruct>, heap: Heap): Mesh {
  const { node, name, material, positions, triangles, skin } = stored;
  const count = positions.length / 3;
  const length = count * stored.influencesPerVertex;
  const words = readNumbers(heap, Uint32Array, stored.influences, 2 * length);
  return {
    node,
    name,
    material,
    positions,
    triangles,
    skin,
    skinIndices: words.filter((_, i) => i % 2 === 0),
    skinWeights: new Float32Array(words.filter((_, i) => i % 2 === 1).buffer),
    normals: floatsAt(heap, stored.normals, 3 * count),
    uvs: floatsAt(heap, stored.uvs, 2 * count),
    colors: floatsAt(heap, stored.colors, 4 * count),
    fileVertices: stored.fileVertices
      ? readNumbers(heap, Uint32Array, stored.fileVertices, count)
      : null,
  };
}

function writeMesh(given: MeshDefinition, heap: Heap): InputOf<typeof meshStruct> {
  const { skinIndices = [], skinWeights = [] } = given;
  const count = given.positions.length / 3;
  const influencesPerVertex = count > 0 ? skinIndices.length / count : 0;
  if (skinWeights.length !== skinIndices.length || !Number.isInteger(influencesPerVertex)) {
    throw new TypeError("skinIndices and skinWeights must have the same number for each vertex");
  }
  const weights = new Uint32Array(Float32Array.from(skinWeights).buffer);
  const words = new Uint32Array(2 * weights.length).map((_, i) =>
    i % 2 === 0 ? skinIndices[i >> 1] : weights[i >> 1],
  );
  return {
    ...given,
    node: given.node ?? null,
    influences: heap.copy(words),
    influencesPerVertex,
    normals: copyExactly(heap, Float32Array, given.normals, 3 * count),
    uvs: copyExactly(heap, Float32Array, given.uvs, 2 * count),
    colors: copyExactly(heap, Float32Array, given.colors, 4 * count),
    fileVertices: copyExactly(heap, Uint32Array, given.fileVertices, count),
  };
}

export const mesh = { ...mapped(meshStruct, readMesh, writeMesh), isSized: true };

export const morph = sized("FlounceMorph", { restWeight: f32, name: text });
export type Morph = OutputOf<typeof morph>;

export const morphTarget = sized("FlounceMorphTarget", {
  morph: u32,
  mesh: u32,
  positions: u32,
  normals: u32,
});

/** What one morph adds to one mesh at weight 1: an offset for each vertex, in bind space. */
export interface MorphTarget<Numbers = Float32Array> {
  readonly morph: number;
  readonly mesh: number;
  readonly positions: Numbers;
  readonly normals?: Numbers | null;
}

export function readMorphTarget(
  heap: Heap,
  stored: OutputOf<typeof morphTarget>,
  length: number,
): MorphTarget {
  return {
    ...stored,
    positions: readNumbers(heap, Float32Array, stored.positions, length),
    normals: floatsAt(heap, stored.normals, length),
  };
}

export const modelDefinition = sized("FlounceModelDefinition", {
  flags: u32,
  bones: listOf(bone),
  meshes: listOf(mesh),
  morphs: listOf(morph),
  morphTargets: listOf(morphTarget),
});

export const clipInfo = sized("FlounceClipInfo", {
  trackCount: u32,
  name: text,
  /** s. */
  duration: f64,
});
export type ClipInfo = OutputOf<typeof clipInfo>;

export const partInfo = sized("FlouncePartInfo", {
  /** A body's bone. */
  bone: optionalIndex,
  part,
  name: text,
});
export type PartInfo = OutputOf<typeof partInfo>;

export const clothMesh = sized("FlounceClothMesh", {
  vertexCount: u32,
  restPositions: u32,
  uvs: u32,
  colors: u32,
  pinned: numbersOf(Uint32Array, 1),
});

export const clothPiece = sized("FlounceClothPiece", {
  /** The model's mesh that it is drawn in place of, on both sides; null for a grid. */
  mesh: optionalIndex,
  /** Into the cloth's vertices. */
  firstVertex: u32,
  vertexCount: u32,
  /** Counted from `firstVertex`. */
  triangles: numbersOf(Uint32Array, 3),
});
export type ClothPiece = OutputOf<typeof clothPiece>;

/** What never changes of a cloth. */
export interface ClothMesh {
  readonly restPositions: Float32Array;
  readonly uvs: Float32Array | null;
  /** Linear RGBA. */
  readonly colors: Float32Array | null;
  readonly pinned: Uint32Array;
  readonly pieces: ClothPiece[];
}

export function readClothMesh(
  heap: Heap,
  { vertexCount, restPositions, uvs, colors, pinned }: OutputOf<typeof clothMesh>,
  pieces: ClothPiece[],
): ClothMesh {
  return {
    restPositions: readNumbers(heap, Float32Array, restPositions, 3 * vertexCount),
    uvs: floatsAt(heap, uvs, 2 * vertexCount),
    colors: floatsAt(heap, colors, 4 * vertexCount),
    pinned,
    pieces,
  };
}

export const wear = sized("FlounceWear", {
  flags: u32,
  outfit: u32,
  name: text,
  bone: text,
  scale: f32,
  offset: vec3,
});

export const wornOutfit = sized("FlounceWornOutfit", {
  firstMesh: u32,
  meshCount: u32,
  /** Its own bones, meshes and parts are called `NAME:...`. */
  name: text,
  /** For each of its bones, the wearer's that it became, or a new one. */
  bones: numbersOf(Uint32Array, 1),
  morphs: numbersOf(Uint32Array, 1),
});
export type WornOutfit = OutputOf<typeof wornOutfit>;
