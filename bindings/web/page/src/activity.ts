// The one thing that the page is busy with, and what came of it.
import type { JobOptions } from "flounce";

import { byId, make } from "./dom.js";

const bar = byId("job-progress", HTMLProgressElement);
const cancel = byId("cancel", HTMLButtonElement);
const error = byId("error", HTMLElement);

export interface Outcome {
  readonly summary: string;
  readonly details?: readonly string[];
}

function show({ summary, details = [] }: Outcome): void {
  byId("status", HTMLElement).textContent = summary;
  byId("details", HTMLElement).hidden = details.length === 0;
  byId("findings", HTMLElement).replaceChildren(...details.map((each) => make("li", {}, each)));
}

export function showError(fault: unknown): void {
  error.textContent = fault instanceof Error ? fault.message : String(fault);
  error.scrollIntoView({ block: "nearest" });
}

function setBusy(isBusy: boolean): void {
  byId("job", HTMLElement).hidden = !isBusy;
  for (const button of document.querySelectorAll<HTMLButtonElement>("[data-needs-avatar]")) {
    button.disabled = isBusy;
  }
}

let latest = new AbortController();
let queue = Promise.resolve();

/** Cancels the work before it, and starts once that has stopped. */
export function run(name: string, work: (options: JobOptions) => Promise<Outcome>): void {
  latest.abort();
  const controller = (latest = new AbortController());
  const { signal } = controller;
  queue = queue.then(async () => {
    const focused = document.activeElement;
    error.textContent = "";
    show({ summary: "" });
    byId("job-name", HTMLElement).textContent = name;
    bar.removeAttribute("value");
    cancel.onclick = () => {
      controller.abort();
    };
    setBusy(true);
    const hadFocus = focused instanceof HTMLButtonElement && focused.disabled;
    if (hadFocus) cancel.focus();
    try {
      show(await work({ signal, onProgress: (fraction) => (bar.value = fraction) }));
    } catch (fault) {
      if (signal.aborted) show({ summary: "Cancelled. Nothing has changed." });
      else showError(fault);
    }
    const returnsFocus = hadFocus && document.activeElement === cancel;
    setBusy(false);
    if (returnsFocus) focused.focus();
  });
}
