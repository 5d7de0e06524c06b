// The web page, in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { drop, openFolder } from "./browser.mjs";
import { commandLine, inCheckout, sample } from "./scene.mjs";

const folder = mkdtempSync(join(tmpdir(), "flounce-"));
const belle = readFileSync(sample("belle/belle.vrm"));
let site;
let page;

const button = (name) => page.getByRole("button", { name, exact: true });
const idle = () => page.locator("#fit:enabled").waitFor();

async function download(name, file) {
  const [saved] = await Promise.all([page.waitForEvent("download"), button(name).press("Enter")]);
  await saved.saveAs(join(folder, file));
  await idle();
  return join(folder, file);
}

/** In the built-in motions, as the native build measures it; m. */
function clippingOf(file) {
  const report = execFileSync(commandLine, ["check", file, "--clipping", "--json"], {
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(report).clipping[0].clipping;
}

before(async () => {
  // A phone's width, and still, which also leaves the processor to the fit.
  site = await openFolder(inCheckout("build/page"), {
    viewport: { width: 360, height: 640 },
    reducedMotion: "reduce",
  });
  ({ page } = site);
  page.setDefaultTimeout(600_000);
  await idle();
});

after(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

test("it opens on our own figure, and fits a phone", async () => {
  assert.equal(await page.locator("#avatar-name").textContent(), "Belle");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("a bad file gives its cause, and the avatar stays", async () => {
  for (const [name, bytes, cause] of [
    ["cut.vrm", belle.subarray(0, 90_000), /cut\.vrm.*short/],
    ["notes.txt", "Hello", /notes\.txt: this page opens VRM/],
    ["walk.bvh", "HIERARCHY\nROOT", /walk\.bvh/],
    [
      "my.rig.json",
      '{"version": 1,\n"strands": [{"name": "a", "roots": ["Haed"]}]}',
      /my\.rig\.json:2.*"Head"/,
    ],
  ]) {
    await drop(page, [name, bytes]);
    await page.getByRole("alert").getByText(cause).waitFor({ timeout: 60_000 });
    assert.equal(await page.locator("#avatar-name").textContent(), "Belle");
  }
});

test("names stay text", async () => {
  const markup = '<img src="x"><b>髪';
  const rig = { version: 1, strands: [{ name: markup, roots: ["HairSideL1"] }] };
  await drop(page, [`${markup}.vrm`, belle], ["a.json", JSON.stringify(rig)]);
  await page.getByRole("option", { name: markup }).waitFor({ state: "attached" });
  assert.equal(await page.locator("#avatar-name").textContent(), markup);
  assert.equal(await page.locator("aside :is(img, b)").count(), 0);
});

test("a slider, moved by the keyboard, is in the rig that is downloaded", async () => {
  await page.getByRole("slider", { name: "Drag" }).press("End");
  const rig = JSON.parse(readFileSync(await download("Rig as JSON", "tuned.json")));
  assert.equal(rig.strands[0].drag, 1);
});

test("a dropped VRM, fitted and downloaded, clips less", async (context) => {
  await drop(page, ["dropped.vrm", belle]);
  await page.getByRole("heading", { name: "dropped" }).waitFor();
  await idle();
  await button("Fit").press("Enter");
  await page.locator("progress[value]").waitFor();
  await page.keyboard.press("Enter"); // The focus has gone to Cancel.
  await page.getByText("Cancelled").waitFor();

  await button("Fit").press("Enter");
  await page.getByRole("status").getByText("Fitted").waitFor();
  const [was, now] = [sample("belle/belle.vrm"), await download("Mended VRM", "mended.vrm")].map(
    clippingOf,
  );
  context.diagnostic(
    `clipping: ${(1000 * was).toFixed(0)} mm, and then ${(1000 * now).toFixed(0)} mm`,
  );
  assert.ok(now < 0.6 * was);
});

test("nothing goes to another host, even if a model names one", async () => {
  const json = {
    asset: { version: "2.0" },
    nodes: [{ name: "a" }],
    scenes: [{ nodes: [0] }],
    buffers: [{ uri: "http://127.0.0.1:9/x.bin", byteLength: 4 }],
  };
  await drop(page, ["far.gltf", JSON.stringify(json)]);
  await page
    .getByRole("alert")
    .getByText(/x\.bin/)
    .waitFor();
  assert.deepEqual(
    site.requests.filter((url) => url.includes("://") && !url.startsWith("blob:")),
    [],
  );
  assert.deepEqual(site.faults, []);
});
