import type { Heap } from "./heap.js";
import { mapped, numbersOf, sized, text, u32 } from "./types.js";
import type { Type } from "./types.js";

export type Bytes = Uint8Array | ArrayBuffer;

/** A file that has been read. */
export interface SourceFile {
  /** For messages. Its ending tells formats apart that have no signature. */
  readonly name: string;
  readonly bytes: Bytes;
  /** The buffers and images that it names, by those names, with or without their folders. */
  readonly files?: Readonly<Record<string, Bytes>> | undefined;
}

const toArray = (data: Bytes): Uint8Array =>
  ArrayBuffer.isView(data) ? data : new Uint8Array(data);

export const memoryFile = sized("FlounceMemoryFile", {
  flags: u32,
  name: text,
  bytes: numbersOf(Uint8Array, 1),
  readFile: u32,
  user: u32,
});

function readerOf(heap: Heap, files: Readonly<Record<string, Bytes>>): number {
  // Copied beforehand, so that the callback has no way to fail.
  const copies = new Map(
    Object.entries(files).map(([name, data]) => [
      name,
      [heap.copy(toArray(data)), data.byteLength],
    ]),
  );
  return heap.callback("iiii", (_user, name, count) => {
    const path = heap.textAt(name);
    const [pointer, length] = copies.get(path) ?? copies.get(path.replace(/.*\//, "")) ?? [0, 0];
    u32.write(heap, count, length);
    return pointer;
  });
}

export const sourceFile: Type<unknown, SourceFile> = mapped(
  memoryFile,
  (file) => file,
  ({ name, bytes, files }: SourceFile, heap) => ({
    name,
    bytes: toArray(bytes),
    readFile: files && readerOf(heap, files),
  }),
);

/** A rig's JSON: as text, as parsed, or as the bytes of its file. */
export type Rig = string | Bytes | object;

export function rigBytes(rig: Rig): Uint8Array {
  if (rig instanceof Uint8Array || rig instanceof ArrayBuffer) return toArray(rig);
  return new TextEncoder().encode(typeof rig === "string" ? rig : JSON.stringify(rig));
}
