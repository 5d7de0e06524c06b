import { Quaternion, Vector3 } from "three";
import type { Object3D } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

import type { Frame } from "../abi/character_structs.js";
import { rigBytes } from "../abi/memory_file.js";
import type { Rig } from "../abi/memory_file.js";
import type { Diagnostic, Quat, Vec3 } from "../abi/values.js";
import { Blueprint } from "../blueprint.js";
import { Character } from "../character.js";
import { currentLibrary } from "../load.js";
import { Model } from "../model.js";
import { ClothView } from "./cloth_view.js";
import { parsedFile } from "./parsed_file.js";
import type { ParsedFile } from "./parsed_file.js";
import { SkeletonLink } from "./skeleton_link.js";
import { SoftSkin } from "./soft_skin.js";

export interface PhysicsOptions {
  /** A rig's JSON, as text or as parsed. By default it is the file's own spring bones. */
  readonly rig?: Rig | undefined;
}

/** The model is read in the rig's unit, before the rig can be compiled for it. */
function metresPerUnitIn(rig: Rig = ""): number {
  const stringsAndComments = /("(?:\\.|[^"\\])*")|\/\/.*|\/\*[^]*?\*\//g;
  const ascii = rigBytes(rig).filter((byte) => byte !== 0); // Of UTF-8 and UTF-16 alike.
  const text = new TextDecoder().decode(ascii).replace(stringsAndComments, "$1");
  const scale = Number(/"modelScale"\s*:\s*([^\s,}]+)/.exec(text)?.[1]);
  return scale > 0 ? scale : 1; // Compiling reports any other.
}

const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();

/** The secondary motion of one loaded glTF or VRM. */
export class AvatarPhysics {
  /** For steering it: parameters, wind, props, grabs and the rest. */
  readonly character: Character;
  /** The object of each of the character's bones. */
  readonly bones: readonly Object3D[];
  /** What was doubtful in the rig, or in the file's spring bones. */
  readonly warnings: readonly Diagnostic[];

  readonly #scene: Object3D;
  readonly #metresPerUnit: number;
  readonly #skeleton: SkeletonLink;
  readonly #morphSources: number[][];
  readonly #surfaces: (SoftSkin | ClothView)[] = [];
  readonly #frame: {
    root: { position: Vec3; rotation: Quat };
    pose: Float32Array;
    morphWeights: Float32Array;
  };
  readonly #pose: Float32Array;
  readonly #scale = new Vector3(1, 1, 1);

  /** `FlouncePlugin` calls this. Call it yourself to change the rig, after `dispose`. */
  static async create(gltf: GLTF, { rig }: PhysicsOptions = {}): Promise<AvatarPhysics> {
    const library = await currentLibrary();
    const parsed = await parsedFile(gltf, rig !== undefined); // Springs need no meshes.
    const metresPerUnit = metresPerUnitIn(rig);
    const model = Model.read(library, parsed.file, metresPerUnit);
    let blueprint: Blueprint | undefined;
    try {
      blueprint = Blueprint.compile(model, rig, "rig");
      return new AvatarPhysics(gltf.scene, parsed, blueprint, metresPerUnit);
    } finally {
      blueprint?.dispose();
      model.dispose();
    }
  }

  private constructor(
    scene: Object3D,
    parsed: ParsedFile,
    blueprint: Blueprint,
    metresPerUnit: number,
  ) {
    this.character = new Character(blueprint);
    this.bones = parsed.bones;
    this.warnings = blueprint.warnings;
    this.#scene = scene;
    this.#metresPerUnit = metresPerUnit;
    this.#skeleton = new SkeletonLink(parsed.bones, metresPerUnit);
    this.#morphSources = parsed.morphWeights;
    this.#pose = blueprint.model.restPose();
    this.#frame = {
      root: { position: [0, 0, 0], rotation: [0, 0, 0, 1] },
      pose: this.#skeleton.animation,
      morphWeights: new Float32Array(blueprint.model.morphCount),
    };

    const softMeshes = blueprint.softMeshes();
    const meshes = softMeshes.length > 0 ? blueprint.model.meshes() : [];
    for (const mesh of softMeshes) {
      const vertices = blueprint
        .softVertices(mesh)
        .map((own) => meshes[mesh].fileVertices?.[own] ?? own);
      this.#surfaces.push(new SoftSkin(parsed.meshes[mesh], mesh, vertices, metresPerUnit));
    }
    for (const { part } of blueprint.parts("cloth")) {
      const view = new ClothView(
        blueprint.clothMesh(part.index),
        part.index,
        parsed.meshes,
        metresPerUnit,
      );
      scene.add(view.group);
      this.#surfaces.push(view);
    }
  }

  /**
   * Call it in each frame, after the animation and `vrm.update`. The first call only places the
   * rig. `world` may give the frame's wind, props and time.
   */
  update(seconds: number, world?: Pick<Frame, "wind" | "props" | "time">): void {
    this.#readRoot();
    this.#skeleton.read();
    const weights = this.#frame.morphWeights;
    let morph = 0;
    for (const source of this.#morphSources) {
      for (const weight of source) weights[morph++] = weight;
    }
    this.character.update(world ? { ...this.#frame, ...world } : this.#frame, seconds);
    this.#skeleton.show(this.character.localPose(this.#pose));
    for (const surface of this.#surfaces) surface.show(this.character);
  }

  /** Frees the character, and gives the bones and meshes back to the animation. */
  dispose(): void {
    this.#skeleton.restore();
    for (const surface of this.#surfaces.splice(0)) surface.restore();
    this.character.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #readRoot(): void {
    this.#scene.updateWorldMatrix(true, false);
    this.#scene.matrixWorld.decompose(position, rotation, scale);
    position.toArray(this.#frame.root.position);
    rotation.toArray(this.#frame.root.rotation);
    scale.divideScalar(this.#metresPerUnit);
    // Decomposing a turned matrix leaves rounding, and a scale of 0 only hides the avatar.
    const hasChanged = scale.distanceTo(this.#scale) > 1e-6 * scale.length();
    if (hasChanged && Math.abs(scale.x * scale.y * scale.z) > 1e-15) {
      this.character.scale = this.#scale.copy(scale).toArray();
    }
  }
}
