export { Blueprint, Outfit } from "./blueprint.js";
export { Character, shareColliders, updateAll } from "./character.js";
export { builtinClips, Clip } from "./clip.js";
export { ClippingGauge } from "./clipping_gauge.js";
export { FlounceError } from "./error.js";
export { Humanoid, VmcDecoder } from "./humanoid.js";
export { autorig, exportVrm, fit } from "./jobs.js";
export { loadEverything } from "./load.js";
export { Model } from "./model.js";
export { PoseTrack } from "./pose_track.js";
export { PropSet } from "./prop_set.js";
export { poseStride, whole } from "./abi/values.js";

export type {
  Detail,
  Frame,
  Kick,
  Medium,
  ParameterInfo,
  Prop,
  PropHandle,
  Solver,
  Wind,
} from "./abi/character_structs.js";
export type { Deviation, PartDeviation } from "./abi/job_structs.js";
export type { Bytes, Rig, SourceFile } from "./abi/memory_file.js";
export type {
  Bone,
  BoneDefinition,
  ClipInfo,
  ClothMesh,
  ClothPiece,
  Mesh,
  MeshDefinition,
  Morph,
  MorphTarget,
  PartInfo,
  SkinBone,
  WornOutfit,
} from "./abi/model_structs.js";
export type {
  BodyState,
  ConstraintState,
  Contact,
  Counters,
  DebugLine,
  DebugTriangle,
  SoftJoint,
  StrandJoint,
  StrandState,
  Timings,
} from "./abi/reading_structs.js";
export type { TrackingCounters, VmcOptions, VmcStatus } from "./abi/tracking_structs.js";
export type {
  Diagnostic,
  Part,
  PartKind,
  Place,
  Quat,
  Vec3,
  WorldTransform,
} from "./abi/values.js";
export type { Wear } from "./blueprint.js";
export type { Parameter } from "./character.js";
export type { Vertices } from "./character_output.js";
export type { BuiltinClip, Pose } from "./clip.js";
export type { Status } from "./error.js";
export type { JobOptions } from "./jobs.js";
export type { ExportedVrm, ExportJob, FitJob, FittedRig, Job } from "./jobs/messages.js";
export type { ModelDefinition } from "./model.js";
