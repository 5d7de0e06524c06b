import { ClippingGauge } from "flounce";
import type { Blueprint, Character } from "flounce";
import type { InterleavedBufferAttribute } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";

const mostLines = 8192;

/** Draws the lines along which hair and clothes cut the body, and keeps their mean length. */
export class ClippingMarks {
  readonly #ends = new Float32Array(6 * mostLines);
  readonly lines = new LineSegments2(
    new LineSegmentsGeometry().setPositions(this.#ends),
    new LineMaterial({ color: 0xff1f4f, linewidth: 3.5, depthTest: false, transparent: true }),
  );
  readonly #gauge: ClippingGauge;
  #total = 0;
  #frames = 0;

  constructor(blueprint: Blueprint, metresPerUnit: number) {
    this.#gauge = new ClippingGauge(blueprint);
    this.lines.scale.setScalar(1 / metresPerUnit);
    this.lines.geometry.instanceCount = 0;
    this.lines.frustumCulled = false;
    this.lines.renderOrder = 100;
  }

  /** Over the frames since the last restart; m. */
  get mean(): number {
    return this.#total / Math.max(this.#frames, 1);
  }

  restart(): void {
    this.#total = this.#frames = 0;
  }

  measure(character: Character): void {
    const cuts = this.#gauge.measure(character);
    for (let at = 0; at < cuts.length; at += 6) {
      this.#total += Math.hypot(
        cuts[at + 3] - cuts[at],
        cuts[at + 4] - cuts[at + 1],
        cuts[at + 5] - cuts[at + 2],
      );
    }
    ++this.#frames;
    const { geometry } = this.lines;
    geometry.instanceCount = Math.min(cuts.length / 6, mostLines);
    this.#ends.set(cuts.subarray(0, this.#ends.length));
    (geometry.attributes.instanceStart as InterleavedBufferAttribute).data.needsUpdate = true;
  }

  dispose(): void {
    this.lines.removeFromParent();
    this.lines.geometry.dispose();
    this.lines.material.dispose();
    this.#gauge.dispose();
  }
}
