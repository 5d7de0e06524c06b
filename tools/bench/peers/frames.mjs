// Times frames as frames.cpp does, and prints counters for node_peer.cpp.

/** The time that `update` takes, in microseconds. */
export function timed(update) {
  const start = performance.now();
  update();
  return (performance.now() - start) * 1000;
}

/** Each frame's least time in the dances that fit in two seconds, and at least two. */
export function bestFrames(dance) {
  let best = dance();
  const end = performance.now() + 2000;
  do {
    best = dance().map((time, frame) => Math.min(time, best[frame]));
  } while (performance.now() < end);
  return best;
}

export function report(frames, counters = {}) {
  const sorted = frames.toSorted((a, b) => a - b);
  const all = { median_us: sorted[sorted.length >> 1], worst_us: sorted.at(-1), ...counters };
  for (const [name, value] of Object.entries(all)) console.log(name, value);
}
