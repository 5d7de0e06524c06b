import { Handle } from "./abi/handle.js";
import { items, ref } from "./abi/library.js";
import type { Argument } from "./abi/library.js";
import { skinBone } from "./abi/model_structs.js";
import type { SkinBone } from "./abi/model_structs.js";
import * as structs from "./abi/reading_structs.js";
import { text, u32 } from "./abi/types.js";
import type { Type } from "./abi/types.js";
import { part, poseStride, worldTransform } from "./abi/values.js";
import type { Part, WorldTransform } from "./abi/values.js";

/** Three numbers for each vertex. Normals that are null are not worked out. */
export interface Vertices {
  readonly positions: Float32Array;
  readonly normals: Float32Array | null;
}

/**
 * What a character shows after an update, and what is going on inside it. A method with `out` fills
 * that, or else makes new arrays: give it those in later frames.
 */
export abstract class CharacterOutput extends Handle {
  /** Each bone in its parent. */
  localPose(out?: Float32Array): Float32Array {
    return this.#floats(out, poseStride, "local_pose");
  }

  /** Each bone in model space. */
  modelPose(out?: Float32Array): Float32Array {
    return this.#floats(out, poseStride, "model_pose");
  }

  /** Likewise, as 16 numbers each, column by column. */
  modelMatrices(out?: Float32Array): Float32Array {
    return this.#floats(out, 16, "model_matrices");
  }

  /** For each entry of a skin, what takes its bind space to model space. */
  skinningMatrices(skin: readonly SkinBone[], out?: Float32Array): Float32Array {
    return this.#floats(out, 16, "skinning_matrices", ...items(skinBone, skin));
  }

  morphWeights(out?: Float32Array): Float32Array {
    return this.#floats(out, 1, "morph_weights");
  }

  /** Where the model stands in the world: the frame's root, unless it is an accessory. */
  get root(): WorldTransform {
    return this.read(worldTransform, "root");
  }

  /** What tissue adds to a mesh in bind space, after morphs and before skinning. */
  vertexOffsets(mesh: number, out?: Vertices): Vertices {
    return this.#vertices(out, "vertex_offsets", mesh);
  }

  /** The same for the mesh's soft vertices alone, in their order. */
  sparseOffsets(mesh: number, out?: Vertices): Vertices {
    return this.#vertices(out, "sparse_offsets", mesh);
  }

  /** A mesh after morphs, tissue and skinning, in model space. */
  vertices(mesh: number, out?: Vertices): Vertices {
    return this.#vertices(out, "vertices", mesh);
  }

  /** In model space. */
  clothVertices(cloth: number, out?: Vertices): Vertices {
    return this.#vertices(out, "cloth_vertices", cloth);
  }

  /** Where morphs and skinning alone would put a cloth's vertices. */
  clothTargets(cloth: number, out?: Float32Array): Float32Array {
    return this.#floats(out, 3, "cloth_targets", cloth);
  }

  bodyState(body: number): structs.BodyState {
    return this.read(structs.bodyState, "body_state", body);
  }

  constraintState(constraint: number): structs.ConstraintState {
    return this.read(structs.constraintState, "constraint_state", constraint);
  }

  /** The greatest, or any, of a strand's joints. */
  strandState(strand: number): structs.StrandState {
    return this.read(structs.strandState, "strand_state", strand);
  }

  strandJoints(strand: number): structs.StrandJoint[] {
    return this.#list(structs.strandJoint, "strand_joints", strand);
  }

  softJoints(tissue: number): structs.SoftJoint[] {
    return this.#list(structs.softJoint, "soft_joints", tissue);
  }

  /** Those of the last step. */
  contacts(): structs.Contact[] {
    return this.#list(structs.contact, "contacts");
  }

  /** This and the triangles need the whole library. */
  debugLines(): structs.DebugLine[] {
    return this.#list(structs.debugLine, "debug_lines");
  }

  debugTriangles(): structs.DebugTriangle[] {
    return this.#list(structs.debugTriangle, "debug_triangles");
  }

  /** Counts since the character was made. */
  get counters(): structs.Counters {
    return this.read(structs.counters, "counters");
  }

  /** The wall time that each layer took in the last update; s. */
  get timings(): structs.Timings {
    return this.read(structs.timings, "timings");
  }

  nameOf(which: Part): string {
    return this.read(text, "part_name", ref(part, which));
  }

  /** @internal */
  protected read<Value>(type: Type<Value, never>, name: string, ...given: Argument[]): Value {
    return this.library.get(type, `character_get_${name}`, this.self, ...given);
  }

  #list<Value>(type: Type<Value, never>, name: string, ...given: Argument[]): Value[] {
    return this.library.list(type, `character_get_${name}`, this.self, ...given);
  }

  #floats(
    out: Float32Array | undefined,
    width: number,
    name: string,
    ...given: Argument[]
  ): Float32Array {
    out ??= new Float32Array(width * this.read(u32, name, ...given, 0, 0));
    this.library.floats([out], width, `character_get_${name}`, this.self, ...given);
    return out;
  }

  #vertices(out: Vertices | undefined, name: string, index: number): Vertices {
    if (!out) {
      const length = 3 * this.read(u32, name, index, 0, 0, 0);
      out = { positions: new Float32Array(length), normals: new Float32Array(length) };
    }
    this.library.floats([out.positions, out.normals], 3, `character_get_${name}`, this.self, index);
    return out;
  }
}
