// Emscripten writes this module.
import type { WasmFactory } from "./module.js";

declare const factory: WasmFactory;
export default factory;
