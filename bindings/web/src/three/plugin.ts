import type { Object3D } from "three";
import type { GLTF, GLTFLoaderPlugin, GLTFParser } from "three/addons/loaders/GLTFLoader.js";

import { currentLibrary } from "../load.js";
import { AvatarPhysics } from "./avatar_physics.js";
import type { PhysicsOptions } from "./avatar_physics.js";

/** What is used of three-vrm's VRMSpringBoneManager. */
interface SpringBoneManager {
  readonly joints: Set<{ readonly bone: Object3D }>;
  deleteJoint(joint: object): void;
}

/** Empties three-vrm's manager, so that `vrm.update` leaves the swinging bones alone. */
export function removeSprings(gltf: GLTF): void {
  const manager = gltf.userData.vrmSpringBoneManager as SpringBoneManager | null | undefined;
  for (const joint of [...(manager?.joints ?? [])]) {
    manager?.deleteJoint(joint);
    joint.bone.matrixAutoUpdate = true;
  }
}

/** Gives a loaded file an `AvatarPhysics`, as `gltf.userData.flounce`, in place of three-vrm's springs. */
export class FlouncePlugin implements GLTFLoaderPlugin {
  readonly name = "FlouncePlugin";
  readonly #parser: GLTFParser;
  readonly #options: PhysicsOptions;

  constructor(parser: GLTFParser, options: PhysicsOptions = {}) {
    this.#parser = parser;
    this.#options = options;
  }

  beforeRoot(): null {
    currentLibrary().catch(() => undefined); // It loads beside the images. afterRoot reports a failure.
    // The loader runs every afterRoot at once, so this is the one way to come after three-vrm's.
    for (const name of ["VRMLoaderPlugin", "VRMSpringBoneLoaderPlugin"]) {
      const plugin = this.#parser.plugins[name] as GLTFLoaderPlugin | undefined;
      const afterRoot = plugin?.afterRoot?.bind(plugin);
      if (plugin && afterRoot) {
        plugin.afterRoot = async (gltf) => {
          await afterRoot(gltf);
          removeSprings(gltf);
        };
      }
    }
    return null;
  }

  async afterRoot(gltf: GLTF): Promise<void> {
    gltf.userData.flounce = await AvatarPhysics.create(gltf, this.#options);
  }
}
