// Does a job. Its worker then ends, and the memory goes with it, so no handle is destroyed.
import * as structs from "../abi/job_structs.js";
import { ref } from "../abi/library.js";
import type { Argument, Library } from "../abi/library.js";
import { rigBytes } from "../abi/memory_file.js";
import { readItems, text, u32, writeItems } from "../abi/types.js";
import type { ExportedVrm, ExportJob, FitJob, FittedRig, Job, Request } from "./messages.js";

type Progress = (fraction: number) => void;

function described({ model, rig, clips = [] }: Job, progress: Progress): Argument {
  return ({ heap }) =>
    writeItems(heap, structs.job, [
      {
        model,
        rigText: rig === undefined ? undefined : rigBytes(rig),
        clips: clips.filter((clip) => typeof clip === "string"),
        clipFiles: clips.filter((clip) => typeof clip !== "string"),
        progress: heap.callback("idi", (fraction) => {
          progress(fraction);
          return 1;
        }),
      },
    ]);
}

function fitted(library: Library, kind: string, job: FitJob, progress: Progress): FittedRig {
  const flags = (job.forVrm ? 1 : 0) + (job.noCloth ? 2 : 0) + (job.untried ? 4 : 0);
  const handle = library.get(u32, kind, described(job, progress), flags);
  const warnings = library.diagnostics();
  const info = library.get(structs.fittedRigInfo, "fitted_rig_get_info", handle);
  const findings = readItems(library.heap, text, info.findings, info.findingCount);
  return { rig: info.text, findings, warnings };
}

function exported(library: Library, job: ExportJob, progress: Progress): ExportedVrm {
  const terms = Object.entries(job.terms ?? {}).map(([name, value]) => ({ name, value }));
  const options = ref(structs.exportOptions, { title: job.title, authors: job.authors, terms });
  const handle = library.get(u32, "vrm_export", described(job, progress), options);
  const warnings = library.diagnostics();
  return {
    ...library.get(structs.vrmInfo, "vrm_get_info", handle),
    parts: library.list(structs.partDeviation, "vrm_get_parts", handle),
    losses: library
      .list(structs.vrmLoss, "vrm_get_losses", handle)
      .map(({ what, parts, partCount }) => ({
        what,
        parts: readItems(library.heap, text, parts, partCount),
      })),
    warnings,
  };
}

export function work(
  library: Library,
  request: Request,
  progress: Progress,
): FittedRig | ExportedVrm {
  return request.kind === "export"
    ? exported(library, request.job, progress)
    : fitted(library, request.kind, request.job, progress);
}
