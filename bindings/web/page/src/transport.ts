// The row of motions, and the pause button.
import { showError } from "./activity.js";
import type { Avatar, Motion } from "./avatar.js";
import { byId, make } from "./dom.js";

const pause = byId("pause", HTMLButtonElement);
pause.ariaPressed = String(matchMedia("(prefers-reduced-motion)").matches);
pause.onclick = () => (pause.ariaPressed = String(!isPaused()));

export function isPaused(): boolean {
  return pause.ariaPressed === "true";
}

/** Plays one motion, and lists them all. */
export function showMotions(avatar: Avatar, playing: Motion): void {
  avatar.play(playing);
  const choices = avatar.motions.map((motion) => {
    const choice = make("input", { type: "radio", name: "motion", checked: motion === playing });
    choice.onchange = () => {
      try {
        avatar.play(motion);
      } catch (fault) {
        showError(fault);
      }
    };
    return make("label", { title: motion.name }, choice, motion.name);
  });
  byId("motions", HTMLElement).replaceChildren(...choices);
}
