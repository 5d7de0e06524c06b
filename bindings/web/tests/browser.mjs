// Opens a folder of static files in headless Chromium.
import { execFileSync } from "node:child_process";

import { chromium } from "playwright-core";
import { preview } from "vite";

/** Gives the page, its uncaught errors, all that it has asked for, and how to end it. */
export async function openFolder(outDir, options = {}) {
  const server = await preview({
    configFile: false,
    logLevel: "warn",
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const [address] = server.resolvedUrls.local;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const page = await browser.newPage(options);
  const [faults, requests] = [[], []];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.route("**", (route) => {
    const url = route.request().url();
    requests.push(url.replace(address, ""));
    return url.startsWith(address) ? route.continue() : route.abort();
  });
  await page.goto(address);
  return { page, faults, requests, close: () => Promise.all([browser.close(), server.close()]) };
}

/** Drops files on the page: pairs of a name and bytes. */
export async function drop(page, ...files) {
  const encoded = files.map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
  const dataTransfer = await page.evaluateHandle((list) => {
    const transfer = new DataTransfer();
    for (const [name, text] of list)
      transfer.items.add(new File([Uint8Array.fromBase64(text)], name));
    return transfer;
  }, encoded);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}
