// A worker's program, in a browser or in Node.js. It takes one request.
import { Library } from "./abi/library.js";
import { FlounceError } from "./error.js";
import everything from "./wasm/everything.js";
import { instantiate } from "./wasm/module.js";
import type { Reply, Request } from "./jobs/messages.js";
import { work } from "./jobs/work.js";

const port = ("postMessage" in globalThis
  ? globalThis
  : process.getBuiltinModule("node:worker_threads").parentPort) as unknown as MessagePort;

function reply(message: Reply): void {
  port.postMessage(message);
}

async function answer(request: Request): Promise<void> {
  let reported = -1;
  try {
    const url = new URL("./wasm/everything.wasm", import.meta.url);
    const result = work(new Library(await instantiate(everything, url)), request, (progress) => {
      if (progress - reported >= 0.002) reply({ progress: (reported = progress) });
    });
    reply({ result });
  } catch (error) {
    const { status, message, diagnostics } =
      error instanceof FlounceError ? error : new FlounceError("internalError", String(error));
    reply({ status, message, diagnostics });
  }
}

port.addEventListener("message", ({ data }: MessageEvent<Request>) => void answer(data));
