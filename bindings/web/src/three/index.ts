export { AvatarPhysics } from "./avatar_physics.js";
export type { PhysicsOptions } from "./avatar_physics.js";
export { FlouncePlugin, removeSprings } from "./plugin.js";
