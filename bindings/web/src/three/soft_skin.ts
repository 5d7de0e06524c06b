import { BufferAttribute, BufferGeometry, DynamicDrawUsage } from "three";
import type { Mesh } from "three";

import type { Character } from "../character.js";
import type { Vertices } from "../character_output.js";
import { floatsOf } from "./parsed_file.js";

/**
 * For each vertex, 1 more than its place among the soft ones, or 0. As an attribute it survives a
 * host that renumbers the vertices, as three-vrm's removeUnnecessaryVertices does.
 */
const slotAttribute = "flounceSlot";

/** Meshes may share a geometry, and geometries their attributes. */
function shallowCopy(geometry: BufferGeometry): BufferGeometry {
  const { name, index, groups, drawRange, morphAttributes, morphTargetsRelative, userData } =
    geometry;
  return Object.assign(new BufferGeometry(), {
    name,
    index,
    groups,
    drawRange,
    morphAttributes,
    morphTargetsRelative,
    userData,
    attributes: { ...geometry.attributes },
  });
}

/** Adds tissue's offsets to a mesh's vertices, which the GPU then morphs and skins as before. */
export class SoftSkin {
  readonly #mesh: Mesh;
  readonly #index: number;
  readonly #unitsPerMetre: number;
  readonly #offsets: Vertices;
  readonly #rest = new Map<"position" | "normal", Float32Array>();
  #geometry: BufferGeometry | null = null;
  /** Pairs of a vertex of that geometry and its slot. */
  #places: number[] = [];

  /** `vertices` are the soft ones, as the mesh numbers them. */
  constructor(mesh: Mesh, index: number, vertices: readonly number[], metresPerUnit: number) {
    this.#mesh = mesh;
    this.#index = index;
    this.#unitsPerMetre = 1 / metresPerUnit;
    const length = 3 * vertices.length;
    this.#offsets = { positions: new Float32Array(length), normals: new Float32Array(length) };

    const geometry = (mesh.geometry = shallowCopy(mesh.geometry));
    const slots = new Float32Array(geometry.attributes.position.count);
    vertices.forEach((vertex, slot) => (slots[vertex] = slot + 1));
    geometry.setAttribute(slotAttribute, new BufferAttribute(slots, 1));
    for (const name of ["position", "normal"] as const) {
      if (!geometry.hasAttribute(name)) continue;
      const values = floatsOf(geometry.attributes[name]);
      geometry.setAttribute(name, new BufferAttribute(values, 3).setUsage(DynamicDrawUsage));
      const rest = new Float32Array(length).map(
        (_, i) => values[3 * vertices[Math.floor(i / 3)] + (i % 3)],
      );
      this.#rest.set(name, rest);
    }
  }

  show(character: Character): void {
    const { positions, normals } = character.sparseOffsets(this.#index, this.#offsets);
    this.#write("position", positions, this.#unitsPerMetre);
    if (normals) this.#write("normal", normals, 1); // The shader normalises them.
  }

  restore(): void {
    for (const name of this.#rest.keys()) this.#write(name, this.#offsets.positions, 0);
    this.#mesh.geometry.deleteAttribute(slotAttribute);
  }

  #write(name: "position" | "normal", offsets: Float32Array, factor: number): void {
    const rest = this.#rest.get(name);
    if (!rest) return;
    const places = this.#currentPlaces();
    const attribute = this.#mesh.geometry.attributes[name];
    const values = attribute.array;
    for (let i = 0; i < places.length; i += 2) {
      for (let axis = 0, to = 3 * places[i], from = 3 * places[i + 1]; axis < 3; ++axis) {
        values[to + axis] = rest[from + axis] + factor * offsets[from + axis];
      }
    }
    attribute.needsUpdate = true;
  }

  #currentPlaces(): number[] {
    const { geometry } = this.#mesh;
    if (geometry !== this.#geometry) {
      this.#geometry = geometry;
      const slots = geometry.hasAttribute(slotAttribute)
        ? geometry.attributes[slotAttribute].array
        : [];
      this.#places = [...slots].flatMap((slot, vertex) => (slot > 0 ? [vertex, slot - 1] : []));
    }
    return this.#places;
  }
}
