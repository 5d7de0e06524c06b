import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  Group,
  Mesh,
  MeshStandardMaterial,
} from "three";
import type { Material, Side } from "three";

import type { ClothMesh, ClothPiece } from "../abi/model_structs.js";
import type { Character } from "../character.js";

function geometryOf(
  attributes: Record<string, [values: Float32Array | null, width: number]>,
  { firstVertex, vertexCount, triangles }: ClothPiece,
): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(triangles, 1));
  for (const [name, [values, width]] of Object.entries(attributes)) {
    const own = values?.subarray(width * firstVertex, width * (firstVertex + vertexCount));
    if (own)
      geometry.setAttribute(name, new BufferAttribute(own, width).setUsage(DynamicDrawUsage));
  }
  return geometry;
}

/** Draws one cloth, in place of the meshes that it was made of and with their materials. */
export class ClothView {
  readonly group = new Group();
  readonly #index: number;
  readonly #vertices: { positions: Float32Array; normals: Float32Array };
  readonly #pieces: { drawn: Mesh; original: Mesh | undefined; layers: number }[];
  readonly #plain = new MeshStandardMaterial({ side: DoubleSide, vertexColors: true });
  /** What each material had before it was made two-sided. */
  readonly #sides = new Map<Material, Side>();

  constructor(cloth: ClothMesh, index: number, meshes: readonly Mesh[], metresPerUnit: number) {
    this.#index = index;
    const positions = cloth.restPositions;
    const normals = new Float32Array(positions.length);
    this.#vertices = { positions, normals };
    this.group.scale.setScalar(1 / metresPerUnit);
    this.#pieces = cloth.pieces.map((piece) => {
      const geometry = geometryOf(
        {
          position: [positions, 3],
          normal: [normals, 3],
          uv: [cloth.uvs, 2],
          color: [cloth.colors, 4],
        },
        piece,
      );
      const original = piece.mesh === null ? undefined : meshes[piece.mesh];
      const drawn = new Mesh<BufferGeometry, Material | Material[]>(geometry, this.#plain);
      // three-vrm draws a mesh twice, the second time for its outline.
      for (const pass of [0, 1]) geometry.addGroup(0, piece.triangles.length, pass);
      drawn.name = original?.name ?? "";
      drawn.frustumCulled = false;
      drawn.visible = false;
      this.group.add(drawn);
      return { drawn, original, layers: 0 };
    });
  }

  show(character: Character): void {
    character.clothVertices(this.#index, this.#vertices);
    for (const piece of this.#pieces) {
      const { drawn, original } = piece;
      drawn.geometry.attributes.position.needsUpdate = true;
      drawn.geometry.attributes.normal.needsUpdate = true;
      drawn.geometry.boundingSphere = null; // For the next ray that is cast.
      drawn.visible = original?.visible ?? true;
      if (!original) continue;
      // Hiding the original would hide its children too, so it is taken off its layers.
      piece.layers = original.layers.mask || piece.layers;
      original.layers.disableAll();
      drawn.layers.mask = piece.layers;
      drawn.material = original.material;
      drawn.renderOrder = original.renderOrder;
      drawn.castShadow = original.castShadow;
      drawn.receiveShadow = original.receiveShadow;
      const surface = Array.isArray(drawn.material) ? drawn.material[0] : drawn.material;
      if (surface.side === DoubleSide) continue;
      this.#sides.set(surface, surface.side);
      Object.assign(surface, { side: DoubleSide, needsUpdate: true });
    }
  }

  restore(): void {
    this.group.removeFromParent();
    this.#plain.dispose();
    for (const [surface, side] of this.#sides) Object.assign(surface, { side, needsUpdate: true });
    for (const { drawn, original, layers } of this.#pieces) {
      drawn.geometry.dispose();
      if (original) original.layers.mask ||= layers;
    }
  }
}
