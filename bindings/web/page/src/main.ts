import { run, showError } from "./activity.js";
import { byId, make, onChoose, onDrop } from "./dom.js";
import { readMotion } from "./files.js";
import { addHand } from "./hand.js";
import { Session } from "./session.js";
import { isPaused } from "./transport.js";
import { View } from "./view.js";

const belle = new URL("../../../../samples/belle/belle.vrm", import.meta.url);
const bellesRig = new URL("../../../../samples/belle/strands.rig.json", import.meta.url);
const showsClipping = byId("show-clipping", HTMLInputElement);
const readouts = [byId("own-clipping", HTMLElement), byId("our-clipping", HTMLElement)];

function connect(session: Session): void {
  const take = (files: File[]): void => {
    if (files.length > 0) run("Opening…", (options) => session.take(files, options));
  };
  onDrop(take);
  onChoose("open-avatar", "avatar-files", take);
  onChoose("open-motion", "motion-files", (files) => {
    for (const file of files)
      run("Opening…", async () => session.addMotion(await readMotion(file)));
  });
  byId("fit", HTMLElement).onclick = () => {
    run("Fitting…", (options) => session.fit(byId("for-vrm", HTMLInputElement).checked, options));
  };
  byId("download-vrm", HTMLElement).onclick = () => {
    run("Writing the VRM…", (options) => session.downloadVrm(options));
  };
  byId("download-rig", HTMLElement).onclick = () => {
    session.downloadRig();
  };
  showsClipping.onchange = () => (session.view.isStale = true);
  addHand(session.view, () => session.avatar?.figures[1].physics?.character);
}

function drawFrame({ avatar, view }: Session, seconds: number): void {
  if (!avatar) return;
  avatar.update(seconds, isPaused(), showsClipping.checked);
  view.follow(avatar.figures[0].center);
  const isStill = isPaused() && avatar.figures[1].physics?.character.asleep;
  if (view.isStale || !isStill) view.draw(avatar.figures.map(({ stand }) => stand));
  avatar.figures.forEach(({ marks }, side) => {
    const millimetres = Math.round(1000 * (marks?.mean ?? 0));
    const words =
      millimetres > 0
        ? [make("b", {}, `${String(millimetres)} mm`), " of clipping"]
        : ["No clipping"];
    readouts[side].replaceChildren(...(showsClipping.checked ? words : []));
  });
}

function start(): void {
  const session = new Session(new View(byId("view", HTMLCanvasElement)));
  connect(session);
  run("Opening…", async (options) => {
    const [model, rig] = await Promise.all([fetch(belle), fetch(bellesRig)]);
    return session.open(
      { name: "Belle.vrm", bytes: await model.arrayBuffer() },
      options,
      await rig.text(),
    );
  });
  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    // On a slow device the motion slows down, since three-vrm takes one step however long it is.
    drawFrame(session, Math.min(Math.max(now - last, 0) / 1000, 1 / 30));
    last = now;
  });
}

try {
  start();
} catch (fault) {
  showError(fault);
}
