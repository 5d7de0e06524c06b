import {
  AmbientLight,
  CircleGeometry,
  DirectionalLight,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Box3, Object3D } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const turnPerKey = Math.PI / 12;
const fieldOfView = 26; // Degrees, across the shorter side of what must fit.

/** Draws two figures side by side, through one camera that orbits them. */
export class View {
  readonly camera = new PerspectiveCamera();
  readonly controls: OrbitControls;
  /** The camera or the canvas has changed since the last drawing. */
  isStale = true;
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #floor = new Mesh(
    new CircleGeometry(1, 64).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ color: 0x20104a, opacity: 0.08, transparent: true, depthWrite: false }),
  );
  /** The figure's width for its height, with room to move. */
  #shape = 0.7;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.setScissorTest(true);
    const light = new DirectionalLight(0xffffff, 1.7);
    light.position.set(0.6, 0.9, 1);
    this.camera.add(light, light.target);
    this.#scene.add(this.camera, new AmbientLight(0xffffff, 1.8), this.#floor);

    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.addEventListener("change", () => (this.isStale = true));
    canvas.style.touchAction = "pan-y"; // A phone's page still scrolls.
    canvas.addEventListener("keydown", (event) => {
      if (this.#takeKey(event.key)) event.preventDefault();
    });
    new ResizeObserver(() => {
      this.#resize();
    }).observe(canvas);
  }

  frame(box: Box3): void {
    const size = box.getSize(new Vector3());
    const height = Math.max(size.y, 0.6 * size.x, 0.6 * size.z) || 1;
    const distance = (0.7 * height) / Math.tan((fieldOfView * Math.PI) / 360);
    this.#shape = Math.max(0.62, (0.8 * size.z) / height);
    box.getCenter(this.#floor.position).setY(box.min.y);
    this.#floor.scale.setScalar(0.3 * height);
    box.getCenter(this.controls.target).y += 0.03 * height;
    this.camera.position.set(0.42, 0.12, 1).setLength(distance).add(this.controls.target);
    Object.assign(this.camera, { near: distance / 50, far: distance * 20 });
    Object.assign(this.controls, { minDistance: distance / 10, maxDistance: distance * 4 });
    this.controls.update();
    this.#resize();
  }

  /** Keeps up with a figure that travels, and stays still for one that does not. */
  follow(point: Vector3): void {
    const way = point.clone().sub(this.#floor.position).setY(0);
    const excess = way.length() - this.#floor.scale.x / 2;
    if (excess <= 0) return;
    way.setLength(excess);
    for (const each of [this.#floor.position, this.camera.position, this.controls.target])
      each.add(way);
  }

  draw(figures: readonly Object3D[]): void {
    const { x, y } = this.#renderer.getSize(new Vector2());
    figures.forEach((figure, side) => {
      this.#renderer.setViewport((side * x) / 2, 0, x / 2, y);
      this.#renderer.setScissor((side * x) / 2, 0, x / 2, y);
      this.#renderer.render(this.#scene.add(figure), this.camera);
      figure.removeFromParent();
    });
    this.isStale = false;
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    const aspect = clientWidth / 2 / clientHeight;
    Object.assign(this.camera, {
      aspect,
      fov: fieldOfView,
      zoom: Math.min(aspect / this.#shape, 1),
    });
    this.camera.updateProjectionMatrix();
    this.isStale = true;
  }

  #takeKey(key: string): boolean {
    const { controls } = this;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      controls.rotateLeft(key === "ArrowLeft" ? turnPerKey : -turnPerKey);
    } else if (key === "ArrowUp" || key === "ArrowDown") {
      controls.rotateUp(key === "ArrowUp" ? turnPerKey : -turnPerKey);
    } else if (key === "+" || key === "=" || key === "-") {
      controls.dollyIn(key === "-" ? 1.25 : 0.8);
    } else {
      return false;
    }
    return true;
  }
}
