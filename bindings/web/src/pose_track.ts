import { frame } from "./abi/character_structs.js";
import type { Frame } from "./abi/character_structs.js";
import { Handle, own } from "./abi/handle.js";
import { ref } from "./abi/library.js";
import { trackingCounters } from "./abi/tracking_structs.js";
import type { TrackingCounters } from "./abi/tracking_structs.js";
import { wholeLibrary } from "./load.js";

/** Turns timestamped poses, such as a tracker's at 30 fps, into smooth frames at any rate. */
export class PoseTrack extends Handle {
  /** It plays them `delay` seconds late. Twice the time between poses is enough. */
  static async create(delay: number): Promise<PoseTrack> {
    return new PoseTrack(own(await wholeLibrary(), "pose_track", "pose_track_create", delay));
  }

  /** `time` is on any clock; s. */
  add(time: number, pose: Frame): void {
    this.library.call("pose_track_add", this.self, time, ref(frame, pose));
  }

  /** The frame as it was the delay before `time`. */
  sample(time: number): Frame {
    return this.library.get(frame, "pose_track_sample", this.self, time);
  }

  /** Forgets every pose, so that a jump is not smoothed into fast motion. */
  clear(): void {
    this.library.call("pose_track_clear", this.self);
  }

  /** Above the default of 1 noise is filtered harder, and at 0 not at all. */
  setSmoothing(smoothing: number): void {
    this.library.call("pose_track_set_smoothing", this.self, smoothing);
  }

  get counters(): TrackingCounters {
    return this.library.get(trackingCounters, "pose_track_get_counters", this.self);
  }
}
