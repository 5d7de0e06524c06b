// The structs of flounce/c/export.h.
import { sourceFile } from "./memory_file.js";
import { f64, listOf, numbersOf, pointerTo, sized, struct, text, u32 } from "./types.js";
import type { OutputOf } from "./types.js";
import { partKind } from "./values.js";

export const job = sized("FlounceJob", {
  flags: u32,
  modelFile: u32,
  model: pointerTo(sourceFile),
  rigFile: u32,
  rigText: numbersOf(Uint8Array, 1),
  clips: listOf(text),
  progress: u32,
  parallelFor: u32,
  user: u32,
  clipFiles: listOf(sourceFile),
});

export const fittedRigInfo = sized("FlounceFittedRigInfo", {
  findingCount: u32,
  text,
  length: u32,
  findings: u32,
});

export const term = struct("FlounceTerm", { name: text, value: text });

export const exportOptions = sized("FlounceExportOptions", {
  flags: u32,
  title: text,
  authors: listOf(text),
  terms: listOf(term),
  allowedFolders: listOf(text),
});

export const deviation = struct("FlounceDeviation", {
  mean: f64,
  worst: f64,
  /** The mean for no physics at all, to compare with. */
  swing: f64,
});
/** How far the vertices that the rig swings are from there in the VRM; m. */
export type Deviation = OutputOf<typeof deviation>;

export const vrmInfo = sized("FlounceVrmInfo", {
  version: u32,
  bytes: numbersOf(Uint8Array, 1),
  springCount: u32,
  colliderCount: u32,
  deviation,
});

export const vrmLoss = sized("FlounceVrmLoss", { partCount: u32, what: text, parts: u32 });

export const partDeviation = sized("FlouncePartDeviation", {
  kind: partKind,
  name: text,
  deviation,
});
export type PartDeviation = OutputOf<typeof partDeviation>;
