import type { Diagnostic } from "./abi/values.js";

export const statuses = [
  "ok",
  "nullArgument",
  "badIndex",
  "shortBuffer",
  "badSize",
  "badInput",
  "notFound",
  "unsupported",
  "outOfMemory",
  "internalError",
  "cancelled",
] as const;

export type Status = (typeof statuses)[number];

/** A call that failed, and so changed nothing. Its message has a line for each mistake. */
export class FlounceError extends Error {
  override readonly name = "FlounceError";

  constructor(
    readonly status: Status,
    message: string,
    readonly diagnostics: readonly Diagnostic[] = [],
  ) {
    super(message);
  }
}
