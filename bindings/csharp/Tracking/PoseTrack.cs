using System;
using System.Runtime.InteropServices;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>What has become of a track's poses since the start.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct TrackingCounters
    {
        private readonly uint size, flags;

        /// <summary>All that were given.</summary>
        public readonly long Samples;

        /// <summary>Dropped for a number that is not finite, or as a spike.</summary>
        public readonly long Bad;

        /// <summary>Dropped as late, repeated or far ahead.</summary>
        public readonly long Mistimed;

        /// <summary>Times that the pose was held, and then blended on.</summary>
        public readonly long Gaps;

        /// <summary>Times that a clock was found to have changed.</summary>
        public readonly long Resynchronisations;
    }

    /// <summary>
    /// Plays timestamped poses, such as a tracker's, as smooth frames at any rate. It is for one
    /// thread at a time.
    /// </summary>
    public sealed unsafe class PoseTrack : FlounceHandle
    {
        private readonly FrameCopy sampled = new();

        /// <summary>
        /// It plays them <paramref name="delay"/> seconds late. Twice the time between poses is
        /// enough.
        /// </summary>
        public PoseTrack(double delay)
            : base(flounce_pose_track_create(delay, out IntPtr made), made) { }

        /// <summary>What has become of its poses.</summary>
        public TrackingCounters Counters
        {
            get
            {
                TrackingCounters counters;
                return Check(flounce_pose_track_get_counters(this, Sized(&counters)), counters);
            }
        }

        /// <summary>Takes a pose, with its time on any clock; s.</summary>
        public void Add(double time, in Frame frame) => frame.Lend(
            (self: this, time),
            static (raw, state) => Check(flounce_pose_track_add(state.self, state.time, raw)));

        /// <summary>
        /// The frame as it was the delay before <paramref name="time"/>. The next sample writes
        /// over its spans.
        /// </summary>
        public Frame Sample(double time)
        {
            using var lease = new Lease(this);
            RawFrame raw;
            Check(flounce_pose_track_sample(this, time, Sized(&raw)));
            sampled.Keep(&raw);
            return sampled.Frame;
        }

        /// <summary>Forgets every pose, so that a jump is not smoothed into fast motion.</summary>
        public void Clear() => Check(flounce_pose_track_clear(this));

        /// <summary>Above the default of 1 noise is filtered harder, and at 0 not at all.</summary>
        public void SetSmoothing(float smoothing) =>
            Check(flounce_pose_track_set_smoothing(this, smoothing));

        private protected override void Destroy(IntPtr made) => flounce_pose_track_destroy(made);
    }
}
