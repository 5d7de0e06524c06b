using System;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>What a clip is.</summary>
    public sealed class ClipInfo
    {
        internal ClipInfo(RawClipInfo raw) =>
            (Name, Duration, TrackCount) = (Text(raw.Name), raw.Duration, raw.TrackCount);

        /// <summary>As in its file.</summary>
        public string Name { get; }

        /// <summary>In seconds.</summary>
        public double Duration { get; }

        /// <summary>The bones and morphs that it animates.</summary>
        public int TrackCount { get; }
    }

    /// <summary>An animation of one model. It never changes, so any threads may share it.</summary>
    public sealed unsafe class Clip : FlounceHandle
    {
        private ClipInfo? info;

        /// <summary>Takes one of the clips in the model's own file.</summary>
        public Clip(Model model, int index)
            : base(flounce_clip_create(model, index, out IntPtr made), made) { }

        private Clip(Status status, IntPtr made, NativeCall? call = null)
            : base(status, made, call) { }

        /// <summary>Its name and duration.</summary>
        public ClipInfo Info => info ??= ReadInfo();

        /// <summary>
        /// Reads one clip of another file, for bones of the same names. A humanoid's is retargeted.
        /// </summary>
        public static Clip Load(Model model, string file, int index = 0) =>
            new(flounce_clip_load(model, file, index, out IntPtr made), made);

        /// <inheritdoc cref="Load(Model, string, int)"/>
        public static Clip Load(Model model, MemoryFile file, int index = 0)
        {
            using var call = new NativeCall();
            Status status = flounce_clip_load_memory(model, file.Pin(call), index, out IntPtr made);
            return new Clip(status, made, call);
        }

        /// <summary>
        /// Writes every bone and morph at a time, holding the ends. What the clip leaves alone is
        /// at rest.
        /// </summary>
        public void Sample(
            double seconds, Span<BoneTransform> pose, Span<float> morphWeights = default)
        {
            fixed (BoneTransform* bones = pose)
            fixed (float* weights = morphWeights)
            {
                Check(flounce_clip_sample(
                    this, seconds, bones, pose.Length, weights, morphWeights.Length));
            }
        }

        /// <summary>
        /// Switches a character's bodies as a VMD says. Call it before each update.
        /// </summary>
        public void ApplyPhysicsSwitches(double seconds, Character character) =>
            Check(flounce_clip_apply_physics_switches(this, seconds, character));

        private protected override void Destroy(IntPtr made) => flounce_clip_destroy(made);

        private ClipInfo ReadInfo()
        {
            using var lease = new Lease(this);
            RawClipInfo raw;
            return new ClipInfo(Check(flounce_clip_get_info(this, Sized(&raw)), raw));
        }
    }
}
