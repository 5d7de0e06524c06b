// The structs of flounce/c/tracking.h, and a pose track's.
import { enumeration, f32, f64, flag, pointerTo, sized, text, u32, u64 } from "./types.js";
import type { InputOf, OutputOf } from "./types.js";

export const role = sized("FlounceRole", { bone: u32, name: text });

export const trackingCounters = sized("FlounceTrackingCounters", {
  samples: u64,
  bad: u64,
  mistimed: u64,
  gaps: u64,
  resynchronisations: u64,
});
export type TrackingCounters = OutputOf<typeof trackingCounters>;

export const vmcOptions = sized("FlounceVmcOptions", {
  /** What the sender's rotations are measured from. */
  bones: enumeration("detected", "normalized", "own"),
  /** The least that poses play late; s. */
  delay: pointerTo(f64),
  smoothing: pointerTo(f32),
});
export type VmcOptions = InputOf<typeof vmcOptions>;

export const vmcStatus = sized("FlounceVmcStatus", {
  hasHeard: flag,
  lastHeard: f64,
  packets: u64,
  used: u64,
  ignored: u64,
  bad: u64,
  gaps: u64,
});
export type VmcStatus = OutputOf<typeof vmcStatus>;
