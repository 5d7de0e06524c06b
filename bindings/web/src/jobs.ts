// Work that takes from seconds to minutes. Each call runs in a worker of its own.
import { FlounceError } from "./error.js";
import type { ExportedVrm, ExportJob, FitJob, FittedRig, Reply, Request } from "./jobs/messages.js";

export interface JobOptions {
  /** Takes the fraction of the work that is done. */
  readonly onProgress?: ((fraction: number) => void) | undefined;
  /** Cancels the work at once. The promise then rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

interface Running {
  postMessage(request: Request): void;
  terminate(): unknown;
}

function startWorker(hear: (reply: Reply) => void, fail: (error: Error) => void): Running {
  if (typeof process === "undefined" || typeof Worker !== "undefined") {
    // Bundlers know a worker by this very expression.
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      hear(data);
    };
    worker.onerror = () => {
      fail(new Error("Flounce's worker could not be loaded"));
    };
    return worker;
  }
  const threads = process.getBuiltinModule("node:worker_threads");
  const here = import.meta.url; // Apart, or a bundler would copy the file as an asset.
  const worker = new threads.Worker(new URL("./worker.js", here), { execArgv: [] });
  return worker.on("message", hear).on("error", fail);
}

async function run(request: Request, { onProgress, signal }: JobOptions): Promise<unknown> {
  signal?.throwIfAborted();
  let worker: Running | undefined;
  const ended = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      const cancel = (): void => {
        reject(signal?.reason as Error);
      };
      signal?.addEventListener("abort", cancel, { signal: ended.signal });
      worker = startWorker((reply) => {
        if (ended.signal.aborted) return;
        if ("progress" in reply) onProgress?.(reply.progress);
        else if ("result" in reply) resolve(reply.result);
        else reject(new FlounceError(reply.status, reply.message, reply.diagnostics));
      }, reject);
      worker.postMessage(request);
    });
  } finally {
    ended.abort();
    worker?.terminate();
  }
}

/** Rigs the model's hair, tails, ears and clothes anew, and fits them. A given rig is added to. */
export function autorig(job: FitJob, options: JobOptions = {}): Promise<FittedRig> {
  return run({ kind: "autorig", job }, options) as Promise<FittedRig>;
}

/** Adjusts the job's rig so that hair and clothes cut the body less. */
export function fit(job: FitJob, options: JobOptions = {}): Promise<FittedRig> {
  return run({ kind: "fit", job }, options) as Promise<FittedRig>;
}

/** Writes the rig into the model as its spring bones. Any humanoid becomes a VRM 1.0. */
export function exportVrm(job: ExportJob, options: JobOptions = {}): Promise<ExportedVrm> {
  return run({ kind: "export", job }, options) as Promise<ExportedVrm>;
}
