// Writes what GLTFLoader has parsed as plain glTF again. Flounce then gives it the very names and
// physics that it gives the file, and needs no decoder for what three.js has already decoded.
import type {
  BufferAttribute,
  InterleavedBufferAttribute,
  Mesh,
  Object3D,
  SkinnedMesh,
} from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

import type { SourceFile } from "../abi/memory_file.js";

type Attribute = BufferAttribute | InterleavedBufferAttribute;

interface NodeJson {
  children?: number[];
  mesh?: number | undefined;
  skin?: number | undefined;
}

interface GltfJson {
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: NodeJson[];
  meshes?: { primitives: { material?: number; extras?: unknown }[] }[];
  materials?: { name?: string; alphaMode?: string; doubleSided?: boolean }[];
  extensions?: Record<string, Record<string, unknown> | undefined>;
}

export interface ParsedFile {
  readonly file: SourceFile;
  /** In the order of Flounce's bones, meshes and morphs. */
  readonly bones: Object3D[];
  readonly meshes: Mesh[];
  readonly morphWeights: number[][];
}

/** Its values, whether or not they are quantised or interleaved. */
export function floatsOf(attribute: Attribute): Float32Array {
  const { count, itemSize } = attribute;
  return new Float32Array(count * itemSize).map((_, i) =>
    attribute.getComponent(Math.floor(i / itemSize), i % itemSize),
  );
}

/** Each accessor has a buffer of its own. */
class Accessors {
  readonly buffers: Uint8Array[] = [];
  readonly #list: object[] = [];
  readonly #known = new Map<Attribute, number>();

  add(values: Float32Array | Uint32Array, width: number): number {
    this.#list.push({
      bufferView: this.buffers.length,
      componentType: values instanceof Float32Array ? 5126 : 5125,
      count: values.length / width,
      type: width === 1 ? "SCALAR" : width === 16 ? "MAT4" : `VEC${String(width)}`,
    });
    return this.buffers.push(new Uint8Array(values.buffer)) - 1;
  }

  of(attribute: Attribute | undefined): number | undefined {
    if (attribute && !this.#known.has(attribute)) {
      this.#known.set(attribute, this.add(floatsOf(attribute), attribute.itemSize));
    }
    return attribute && this.#known.get(attribute);
  }

  json(): object {
    return {
      accessors: this.#list,
      bufferViews: this.buffers.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
      buffers: this.buffers.map(({ byteLength }, uri) => ({ uri: String(uri), byteLength })),
    };
  }
}

function primitiveOf({ geometry }: Mesh, accessors: Accessors): object {
  const { position, normal, uv, color, skinIndex, skinWeight } = geometry.attributes;
  const { position: moves = [], normal: turns = [] } = geometry.morphAttributes;
  const corners = geometry.index?.array ?? new Uint32Array(position.count).map((_, i) => i);
  // For a target that leaves an attribute alone, the loader may give the attribute itself.
  const offsets = (target: Attribute | undefined): number | undefined =>
    target === position || target === normal ? undefined : accessors.of(target);
  return {
    attributes: {
      POSITION: accessors.of(position),
      NORMAL: accessors.of(normal),
      TEXCOORD_0: accessors.of(uv),
      COLOR_0: accessors.of(color),
      JOINTS_0: accessors.of(skinIndex),
      WEIGHTS_0: accessors.of(skinWeight),
    },
    indices: accessors.add(Uint32Array.from(corners), 1),
    targets: moves.map((move, i) => ({ POSITION: offsets(move), NORMAL: offsets(turns[i]) })),
  };
}

function skinOf({ skeleton }: SkinnedMesh, objects: Object3D[], accessors: Accessors): object {
  const matrices = skeleton.boneInverses.flatMap(({ elements }) => elements);
  return {
    joints: skeleton.bones.map((bone) => objects.indexOf(bone)),
    inverseBindMatrices: accessors.add(new Float32Array(matrices), 16),
  };
}

/** What is drawn for a node itself, one for each primitive. */
function drawnFor(object: Object3D, nodes: ReadonlySet<Object3D>): Object3D[] {
  const own = object.children.filter((child) => !nodes.has(child));
  return [
    ...("geometry" in object ? [object] : []),
    ...own.flatMap((child) => drawnFor(child, nodes)),
  ];
}

function hasTriangles(object: Object3D): object is Mesh {
  if (!("isMesh" in object)) return false;
  const { index, attributes } = (object as Mesh).geometry;
  return "position" in attributes && (index ?? attributes.position).count >= 3;
}

/** Flounce's order: depth first from the default scene's roots, and then from any others. */
function boneOrder({ nodes = [], scenes, scene = 0 }: GltfJson): number[] {
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  const roots = new Set([...(scenes?.at(scene)?.nodes ?? []), ...nodes.keys()]);
  const pending = [...roots].filter((node) => !children.has(node)).reverse();
  const order = new Set<number>();
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (!order.has(node)) pending.push(...(nodes[node].children ?? []).toReversed());
    order.add(node);
  }
  return [...order];
}

/** The rest of VRM's extensions name meshes and images. */
function physicsOf({ VRM, VRMC_vrm, VRMC_springBone }: GltfJson["extensions"] = {}): object {
  return {
    VRM: VRM && { humanoid: VRM.humanoid, secondaryAnimation: VRM.secondaryAnimation },
    VRMC_vrm: VRMC_vrm && { specVersion: VRMC_vrm.specVersion, humanoid: VRMC_vrm.humanoid },
    VRMC_springBone,
  };
}

export async function parsedFile(gltf: GLTF, withMeshes: boolean): Promise<ParsedFile> {
  const source = gltf.parser.json as GltfJson;
  const objects = (await gltf.parser.getDependencies("node")) as Object3D[];
  const nodeSet = new Set(objects);
  const accessors = new Accessors();
  const json = { meshes: [] as object[], skins: [] as object[] };
  const meshes: Mesh[] = [];
  const morphWeights: number[][] = [];

  const nodes = (source.nodes ?? []).map((node, index): NodeJson => {
    const definition = node.mesh === undefined ? undefined : source.meshes?.at(node.mesh);
    const isShown = withMeshes && definition && gltf.scene.getObjectById(objects[index].id);
    const drawn = isShown ? drawnFor(objects[index], nodeSet) : [];
    const own = drawn.filter(hasTriangles);
    if (!definition || own.length === 0) return { ...node, mesh: undefined, skin: undefined };
    const primitives = own.map((mesh) => {
      const { material, extras } = definition.primitives[drawn.indexOf(mesh)];
      return { material, extras, ...primitiveOf(mesh, accessors) };
    });
    const name = `meshes[${String(node.mesh)}]`;
    const skinned = own.find((mesh): mesh is SkinnedMesh => "skeleton" in mesh);
    meshes.push(...own);
    morphWeights.push(own[0].morphTargetInfluences ?? []);
    return {
      ...node,
      mesh: json.meshes.push({ name, ...definition, primitives }) - 1,
      skin: skinned && json.skins.push(skinOf(skinned, objects, accessors)) - 1,
    };
  });

  const text = JSON.stringify({
    asset: { version: "2.0" },
    scene: source.scene,
    scenes: source.scenes,
    nodes,
    materials: source.materials?.map(({ name, alphaMode, doubleSided }) => ({
      name,
      alphaMode,
      doubleSided,
    })),
    extensions: physicsOf(source.extensions),
    ...json,
    ...accessors.json(),
  });
  const files = Object.fromEntries(accessors.buffers.entries());
  return {
    file: { name: "model.gltf", bytes: new TextEncoder().encode(text), files },
    bones: boneOrder(source).map((node) => objects[node]),
    meshes,
    morphWeights,
  };
}
