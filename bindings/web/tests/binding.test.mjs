// The binding against the C headers, and the download's size.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import { inCheckout } from "./scene.mjs";

const dist = inCheckout("bindings/web/dist");
const textsIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("\n");
const headers = textsIn(inCheckout("runtime/include/flounce/c"), ".h");

test("every struct has the C compiler's size and offsets", async () => {
  const resolveDir = inCheckout("bindings/web/src/abi");
  const contents = readdirSync(resolveDir)
    .map((name) => `export * from "./${name}";`)
    .join("");
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir },
    bundle: true,
    format: "esm",
    write: false,
  }).outputFiles;
  const abi = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  const structs = Object.values(abi).filter((each) => each.offsets);
  const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const claims = structs.flatMap(({ name, size, offsets }) => [
    `sizeof(${name}) == ${size}`,
    ...Object.entries(offsets).map(([key, at]) => `offsetof(${name}, ${snakeCase(key)}) == ${at}`),
  ]);
  assert.ok(structs.length > 40);
  execFileSync(
    `${process.env.EMSCRIPTEN}/emcc`,
    ["-fsyntax-only", `-I${inCheckout("runtime/include")}`, "-xc", "-"],
    {
      input: `#include <flounce/flounce.h>\n${claims.map((claim) => `_Static_assert(${claim}, "");`).join("\n")}`,
    },
  );
});

test("every function of the C API is bound, or has a reason not to be", () => {
  const source = textsIn(inCheckout("bindings/web/src"), ".ts");
  const needless = [
    /(model|blueprint|outfit)_load$|_file$|_write$|listener|assimp/, // No files, sockets or Assimp.
    /_destroy$/, // By the kind of each handle.
    /_(grab|drag|release|[gs]et_parameter)$|sparse_morph/, // Another does the same, and more.
    /^flounce_(version|api_level)$/, // The package has one version.
  ];
  const unbound = [...headers.matchAll(/FLOUNCE_API [^(\n]+ (flounce_\w+)/g)]
    .map(([, name]) => name)
    .filter((name) => !needless.some((pattern) => pattern.test(name)))
    .filter((name) => {
      const whole = name.slice("flounce_".length);
      const short = whole.replace(/^(character_get|character|blueprint)_/, "");
      return !source.includes(`"${whole}"`) && !source.includes(`"${short}"`);
    });
  assert.deepEqual(unbound, []);
});

test("what a page loads to simulate is under 700 kB, gzipped file by file", (context) => {
  const files = new Set([`${dist}/index.js`, `${dist}/three.js`, `${dist}/wasm/simulation.js`]);
  for (const file of files) {
    for (const [, path] of readFileSync(file, "utf8").matchAll(/(?:from|import)"(\.[^"]+)"/g))
      files.add(join(dirname(file), path));
  }
  const size = [...files, `${dist}/wasm/simulation.wasm`].reduce(
    (sum, file) => sum + gzipSync(readFileSync(file)).length,
    0,
  );
  context.diagnostic(`${size} bytes in ${files.size + 1} files`);
  assert.ok(size < 700_000);
});
