// There are two modules, so that a page which only simulates loads about half as much.
import { Library } from "./abi/library.js";
import { instantiate } from "./wasm/module.js";

/** A load that fails, as on a bad connection, is tried again at the next call. */
function once(load: () => Promise<Library>): { (): Promise<Library>; isBegun(): boolean } {
  let begun: Promise<Library> | undefined;
  const get = (): Promise<Library> =>
    (begun ??= load().catch((error: unknown) => {
      begun = undefined;
      throw error;
    }));
  return Object.assign(get, { isBegun: () => begun !== undefined });
}

const simulation = once(async () => {
  const url = new URL("./wasm/simulation.wasm", import.meta.url);
  return new Library(await instantiate((await import("./wasm/simulation.js")).default, url));
});

/** @internal */
export const wholeLibrary = once(async () => {
  const url = new URL("./wasm/everything.wasm", import.meta.url);
  return new Library(await instantiate((await import("./wasm/everything.js")).default, url));
});

/** @internal The one that new objects are made in. */
export function currentLibrary(): Promise<Library> {
  return wholeLibrary.isBegun() ? wholeLibrary() : simulation();
}

/**
 * Loads the whole library, as `Model.load` does. What is made from then on can also be used with
 * clips, humanoids, outfits and gauges. What was made before goes on working, but apart from it.
 */
export async function loadEverything(): Promise<void> {
  await wholeLibrary();
}
