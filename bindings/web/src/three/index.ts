export { AvatarPhysics } from "./avatar_physics.js";
export type { PhysicsOptions } from "./avatar_physics.js";
export { FlouncePlugin } from "./plugin.js";
