// Dragging hair and clothes, on Flounce's side of the view.
import type { Character, Part } from "flounce";
import { Matrix4, Quaternion, Vector3 } from "three";

import type { View } from "./view.js";

const reach = 26; // Pixels.
const depthWeight = 30; // To be a 30th nearer the camera is worth the whole reach.

interface Hold {
  readonly part: Part;
  readonly point: Vector3;
}

/** The points that a hand can take, in the world. */
function* holdsOf(character: Character): Generator<Hold> {
  const { position, rotation } = character.root;
  const toWorld = new Matrix4().compose(
    new Vector3(...position),
    new Quaternion(...rotation),
    new Vector3(...character.scale),
  );
  for (const { part } of character.blueprint.parts("strand")) {
    for (const { head, tip } of character.strandJoints(part.index)) {
      for (const t of [0.5, 1])
        yield { part, point: new Vector3(...head).lerp(new Vector3(...tip), t) };
    }
  }
  for (const { part } of character.blueprint.parts("cloth")) {
    const { positions } = character.clothVertices(part.index);
    for (let at = 0; at < positions.length; at += 3) {
      yield { part, point: new Vector3().fromArray(positions, at).applyMatrix4(toWorld) };
    }
  }
}

/** The pointer in the right half, from -1 to 1 each way. */
function placeOf(
  { offsetX, offsetY }: PointerEvent,
  { clientWidth, clientHeight }: HTMLElement,
): Vector3 {
  return new Vector3((4 * offsetX) / clientWidth - 3, 1 - (2 * offsetY) / clientHeight, 0);
}

/** Of those under the pointer, it favours what is in front. */
function pick(character: Character, pointer: Vector3, { camera, canvas }: View): Hold | undefined {
  let best: Hold | undefined;
  let least = Infinity;
  for (const hold of holdsOf(character)) {
    const { x, y } = hold.point.clone().project(camera).sub(pointer);
    const pixels = Math.hypot((x * canvas.clientWidth) / 4, (y * canvas.clientHeight) / 2);
    const score = pixels / reach + depthWeight * Math.log(hold.point.distanceTo(camera.position));
    if (pixels < reach && score < least) [best, least] = [hold, score];
  }
  return best;
}

export function addHand(view: View, current: () => Character | undefined): void {
  const { canvas, camera, controls } = view;
  let depth: number | undefined;
  const press = (event: PointerEvent): void => {
    const character = current();
    const hold = character && event.button === 0 && pick(character, placeOf(event, canvas), view);
    if (!hold) return;
    character.grab(hold.part, hold.point.toArray());
    depth = hold.point.project(camera).z;
    controls.enabled = false;
    canvas.setPointerCapture(event.pointerId);
    canvas.style.cursor = "grabbing";
  };
  // Capturing, so as to come before the camera's controls.
  canvas.addEventListener("pointerdown", press, { capture: true });
  canvas.addEventListener("touchmove", (event) => {
    if (depth !== undefined) event.preventDefault(); // Or the page would scroll.
  });
  canvas.addEventListener("pointermove", (event) => {
    if (depth !== undefined)
      current()?.drag(placeOf(event, canvas).setZ(depth).unproject(camera).toArray());
  });
  canvas.addEventListener("lostpointercapture", () => {
    current()?.release();
    depth = undefined;
    controls.enabled = true;
    canvas.style.cursor = "";
  });
  canvas.addEventListener("keydown", ({ key }) => {
    const sideways = new Vector3(2.5, 1, 0).applyQuaternion(camera.quaternion); // m/s.
    const character = current();
    if (key === "Enter" && character?.blueprint.parts().length)
      character.addKick({ velocity: sideways.toArray() });
  });
}
