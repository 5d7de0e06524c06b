// What passes between a job's caller and its worker.
import type { Deviation, PartDeviation } from "../abi/job_structs.js";
import type { Rig, SourceFile } from "../abi/memory_file.js";
import type { Diagnostic } from "../abi/values.js";
import type { BuiltinClip } from "../clip.js";
import type { Status } from "../error.js";

/** A model and its rig, and how to try them. */
export interface Job {
  readonly model: SourceFile;
  /** By default it is the model's own physics. */
  readonly rig?: Rig | undefined;
  /** By default a humanoid is tried on all the built-in motions, and any other model on its own. */
  readonly clips?: readonly (BuiltinClip | SourceFile)[] | undefined;
}

export interface FitJob extends Job {
  /** Uses only what a VRM can hold, so that export loses nothing. */
  readonly forVrm?: boolean;
  /** Moves bones alone, for a host that draws no cloth. */
  readonly noCloth?: boolean;
  /** Leaves out the search for less clipping. */
  readonly untried?: boolean;
}

export interface FittedRig {
  /** Its JSON. */
  readonly rig: string;
  /** What was done, and given up; a sentence each, for people. */
  readonly findings: string[];
  readonly warnings: Diagnostic[];
}

/** A model that is not yet a VRM needs an author, and what its terms leave out is forbidden. */
export interface ExportJob extends Job {
  readonly title?: string | undefined;
  readonly authors?: readonly string[] | undefined;
  /** Fields of VRM 1.0's meta, such as `{ commercialUsage: "personalProfit" }`. */
  readonly terms?: Readonly<Record<string, string>> | undefined;
}

export interface ExportedVrm {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** 0 for VRM 0.x, and 1 for 1.0. */
  readonly version: number;
  readonly springCount: number;
  readonly colliderCount: number;
  readonly deviation: Deviation;
  readonly parts: PartDeviation[];
  /** Each kind of thing that the VRM could not hold, and the parts that it befell. */
  readonly losses: { what: string; parts: string[] }[];
  readonly warnings: Diagnostic[];
}

export type Request =
  | { readonly kind: "autorig" | "fit"; readonly job: FitJob }
  | { readonly kind: "export"; readonly job: ExportJob };

export type Reply =
  | { readonly progress: number }
  | { readonly result: FittedRig | ExportedVrm }
  | {
      readonly status: Status;
      readonly message: string;
      readonly diagnostics: readonly Diagnostic[];
    };
