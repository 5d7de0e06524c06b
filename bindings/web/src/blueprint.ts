import { borrow, Handle, own } from "./abi/handle.js";
import { bytes } from "./abi/library.js";
import type { Argument, Library } from "./abi/library.js";
import { rigBytes } from "./abi/memory_file.js";
import type { Rig } from "./abi/memory_file.js";
import {
  clothMesh,
  clothPiece,
  partInfo,
  readClothMesh,
  wear,
  wornOutfit,
} from "./abi/model_structs.js";
import type { ClothMesh, PartInfo, WornOutfit } from "./abi/model_structs.js";
import { u32, writeItems } from "./abi/types.js";
import { part, partKind } from "./abi/values.js";
import type { Diagnostic, Part, PartKind } from "./abi/values.js";
import { Model } from "./model.js";

/** A wig, a coat or the like, with a rig of its own. It needs the whole library. */
export class Outfit extends Handle {
  /** With no rig, it has the physics that the model carries. */
  constructor(model: Model, rig: Rig = "") {
    super(own(model.library, "outfit", "outfit_create", model.self, ...bytes(rigBytes(rig)), 0));
  }
}

/** An outfit, and how it is to be worn. */
export interface Wear {
  readonly outfit: Outfit;
  readonly name?: string;
  /** For one with no bones of the body, such as a hat: the wearer's that it sits on. */
  readonly bone?: string;
  readonly scale?: number;
  /** Toward the wearer's left, top and front; m. */
  readonly offset?: ArrayLike<number>;
}

/** A rig, compiled for one model. It never changes, and any number of characters may share it. */
export class Blueprint extends Handle {
  /** What was doubtful in its rig. */
  warnings: readonly Diagnostic[] = [];
  /** It lasts as long as the blueprint, and needs no disposing of. */
  readonly model = new Model(borrow(this, "blueprint_get_model"));

  /** With no rig, it compiles the physics that the model carries. `name` is for messages. */
  static compile(model: Model, rig?: Rig, name = ""): Blueprint {
    return rig === undefined
      ? made(model.library, "compile_embedded", model.self)
      : made(model.library, "compile_text", model.self, ...bytes(rigBytes(rig)), name);
  }

  /** This rig with more parts, in place of any of their kind and name. It needs the whole library. */
  extend(rig: Rig, name = ""): Blueprint {
    return made(this.library, "extend", this.self, ...bytes(rigBytes(rig)), name);
  }

  /** This avatar with outfits merged in. Its bones, morphs and meshes keep their indices. */
  dress(outfits: readonly Wear[]): Blueprint {
    const write = (library: Library): number =>
      writeItems(
        library.heap,
        wear,
        outfits.map((each) => ({ ...each, outfit: each.outfit.self(library) })),
      );
    return made(this.library, "dress", this.self, write, outfits.length);
  }

  /** This rig, carried to another avatar. The warnings say what went where. */
  transfer(model: Model): Blueprint {
    return made(this.library, "transfer", this.self, model.self);
  }

  outfits(): WornOutfit[] {
    return this.library.list(wornOutfit, "blueprint_get_outfits", this.self);
  }

  /** The rig that it was compiled from, as JSON. */
  rig(): string {
    return this.library.text("blueprint_get_rig", this.self);
  }

  /** Those of one kind, or of every kind. */
  parts(kind: PartKind = "whole"): PartInfo[] {
    return this.library.list(partInfo, "blueprint_get_parts", this.self, partKind.numberOf(kind));
  }

  /** The error suggests a near name. */
  findPart(kind: PartKind, name: string): Part {
    return this.library.get(part, "blueprint_find_part", this.self, partKind.numberOf(kind), name);
  }

  /** The meshes that tissue moves. */
  softMeshes(): number[] {
    return this.library.list(u32, "blueprint_get_soft_meshes", this.self);
  }

  /** The vertices of a mesh that tissue can move, rising. */
  softVertices(mesh: number): number[] {
    return this.library.list(u32, "blueprint_get_soft_vertices", this.self, mesh);
  }

  clothMesh(cloth: number): ClothMesh {
    const { library, self } = this;
    return readClothMesh(
      library.heap,
      library.get(clothMesh, "blueprint_get_cloth_mesh", self, cloth),
      library.list(clothPiece, "blueprint_get_cloth_pieces", self, cloth),
    );
  }
}

function made(library: Library, verb: string, ...given: Argument[]): Blueprint {
  const blueprint = new Blueprint(own(library, "blueprint", `blueprint_${verb}`, ...given));
  blueprint.warnings = library.diagnostics();
  return blueprint;
}
