// The packed file, installed into an empty folder as a user would, with samples/embed/web.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { openFolder } from "./browser.mjs";
import { inCheckout, sample } from "./scene.mjs";

const folder = mkdtempSync(join(tmpdir(), "flounce-"));
const run = (program, ...words) => String(execFileSync(program, words, { cwd: folder }));
const [, version] = readFileSync(inCheckout("CMakeLists.txt"), "utf8").match(
  /flounce VERSION (\S+)/,
);

before(() => {
  cpSync(sample("embed/web"), folder, { recursive: true });
  cpSync(sample("belle/belle.vrm"), join(folder, "avatar.vrm"));
  run(
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    "--prefer-offline",
    inCheckout(`build/packages/flounce-${version}.tgz`),
  );
});
after(() => rmSync(folder, { recursive: true }));

test("it runs in Node.js", () => {
  assert.match(run("node", "node.mjs", "avatar.vrm"), /up to [1-9]\d+ degrees/);
});

test("its types check a host, which needs no others", () => {
  writeFileSync(
    join(folder, "host.mts"),
    `import { Blueprint, Character, Model } from "flounce";
     const character = new Character(Blueprint.compile(await Model.create({ bones: [{}] })));
     export const depth: number = character.contacts()[0].depth;
     // @ts-expect-error
     character.solver = "quick";`,
  );
  const tsc = inCheckout("bindings/web/node_modules/.bin/tsc");
  assert.equal(
    run(tsc, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "host.mts"),
    "",
  );
});

test("bundled by Vite, it runs in a browser on the small module alone", async () => {
  run("npx", "vite", "build", "--logLevel", "error");
  const { page, faults, requests, close } = await openFolder(join(folder, "dist"));
  try {
    await page.getByText(/swings by [1-9]/).waitFor();
    assert.deepEqual(faults, []);
    assert.deepEqual(
      requests.filter((url) => url.endsWith(".wasm")).map((url) => url.replace(/-.*/, "")),
      ["assets/simulation"],
    );
  } finally {
    await close();
  }
});
