import { Handle, own } from "./abi/handle.js";
import { ref } from "./abi/library.js";
import type { Library } from "./abi/library.js";
import { sourceFile } from "./abi/memory_file.js";
import type { SourceFile } from "./abi/memory_file.js";
import {
  bone,
  clipInfo,
  copyExactly,
  mesh,
  meshStruct,
  modelDefinition,
  morph,
  morphTarget,
  readMorphTarget,
} from "./abi/model_structs.js";
import type {
  Bone,
  BoneDefinition,
  ClipInfo,
  Mesh,
  MeshDefinition,
  Morph,
  MorphTarget,
} from "./abi/model_structs.js";
import { u32, writeItems } from "./abi/types.js";
import { poseStride } from "./abi/values.js";
import type { Diagnostic } from "./abi/values.js";
import { currentLibrary, wholeLibrary } from "./load.js";

/** Only tissue and cloth need more than bones. */
export interface ModelDefinition {
  readonly bones: readonly BoneDefinition[];
  readonly meshes?: readonly MeshDefinition[];
  readonly morphs?: readonly Partial<Morph>[];
  readonly morphTargets?: readonly MorphTarget<ArrayLike<number>>[];
}

/** A skeleton, with its meshes and morphs. It never changes. Its lists are copies. */
export class Model extends Handle {
  /** What was doubtful in its file. */
  warnings: readonly Diagnostic[] = [];

  /** Makes one of the host's arrays. Bones, meshes and vertices keep their order. */
  static async create(definition: ModelDefinition): Promise<Model> {
    const library = await currentLibrary();
    const { bones, meshes = [], morphTargets = [] } = definition;
    const write = ({ heap }: Library): number => {
      const targets = morphTargets.map((target) => {
        const length = meshes.at(target.mesh)?.positions.length ?? target.positions.length;
        return {
          ...target,
          positions: copyExactly(heap, Float32Array, target.positions, length),
          normals: copyExactly(heap, Float32Array, target.normals, length),
        };
      });
      const rooted = bones.map((each) => ({ ...each, parent: each.parent ?? null }));
      return writeItems(heap, modelDefinition, [
        { ...definition, bones: rooted, morphTargets: targets },
      ]);
    };
    return new Model(own(library, "model", "model_create", write));
  }

  /** Reads glTF, VRM, PMX, PMD or FBX. By default the unit is the format's own. */
  static async load(file: SourceFile, metresPerUnit = 0): Promise<Model> {
    return Model.read(await wholeLibrary(), file, metresPerUnit);
  }

  /** @internal */
  static read(library: Library, file: SourceFile, metresPerUnit: number): Model {
    const model = new Model(
      own(library, "model", "model_load_memory", ref(sourceFile, file), metresPerUnit),
    );
    model.warnings = library.diagnostics();
    return model;
  }

  get boneCount(): number {
    return this.library.get(u32, "model_get_bones", this.self, 0, 0);
  }

  get morphCount(): number {
    return this.library.get(u32, "model_get_morphs", this.self, 0, 0);
  }

  bones(): Bone[] {
    return this.library.list(bone, "model_get_bones", this.self);
  }

  /** Finds a bone by name, or by a path such as `Head/Tip`. The error suggests a near name. */
  findBone(name: string): number {
    return this.library.get(u32, "model_find_bone", this.self, name);
  }

  restPose(): Float32Array {
    const pose = new Float32Array(poseStride * this.boneCount);
    this.library.floats([pose], poseStride, "model_get_rest_pose", this.self);
    return pose;
  }

  meshes(): Mesh[] {
    return this.library.list(mesh, "model_get_meshes", this.self);
  }

  morphs(): Morph[] {
    return this.library.list(morph, "model_get_morphs", this.self);
  }

  /** With an offset for every vertex, so they may be large. */
  morphTargets(): MorphTarget[] {
    const meshes = this.library.list(meshStruct, "model_get_meshes", this.self);
    return this.library
      .list(morphTarget, "model_get_morph_targets", this.self)
      .map((each) => readMorphTarget(this.library.heap, each, meshes[each.mesh].positions.length));
  }

  /** Those in its own file. */
  clips(): ClipInfo[] {
    return this.library.list(clipInfo, "model_get_clips", this.self);
  }

  /** The physics that its file carries, such as a VRM's spring bones, as a rig's JSON. */
  embeddedRig(): string {
    return this.library.text("model_get_embedded_rig", this.self);
  }
}
