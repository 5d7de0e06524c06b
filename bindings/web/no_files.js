// An Emscripten library. With no file system, Emscripten has every call on a file succeed, and so
// every file seem to exist.
/* global addToLibrary */
const calls = ["faccessat", "lstat64", "newfstatat", "openat", "readlinkat", "stat64"];
const noSuchFile = () => -44; // WASI's ENOENT.

addToLibrary(Object.fromEntries(calls.map((name) => [`__syscall_${name}`, noSuchFile])));
