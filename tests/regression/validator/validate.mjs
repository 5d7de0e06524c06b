// Prints the Khronos validator's messages for a glTF file, as JSON.
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import validator from 'gltf-validator';

const file = process.argv[2];
const read = async (path) => new Uint8Array(await readFile(path));
const report = await validator.validateBytes(await read(file), {
  maxIssues: 0,
  externalResourceFunction: (uri) => read(resolve(dirname(file), decodeURIComponent(uri))),
});
console.log(JSON.stringify(report.issues.messages));
