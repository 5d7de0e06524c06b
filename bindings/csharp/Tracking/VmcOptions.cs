using Flounce.Native;

namespace Flounce
{
    /// <summary>What a sender's bone rotations are measured from. No message says.</summary>
    public enum VmcBones
    {
        /// <summary>Whichever of the others its bones fit better.</summary>
        Detected,

        /// <summary>The T-pose.</summary>
        Normalized,

        /// <summary>The axes of the avatar's own bones.</summary>
        Own,
    }

    /// <summary>How a tracker's packets are read.</summary>
    public struct VmcOptions
    {
        /// <summary>What its rotations are measured from.</summary>
        public VmcBones Bones;

        /// <summary>The least that poses play late, up to 1 s; or null for 2/30 s.</summary>
        public double? Delay;

        /// <summary>As for a <see cref="PoseTrack"/>; or null for 1.</summary>
        public float? Smoothing;

        internal readonly unsafe RawVmcOptions ToRaw(NativeCall call) => new()
        {
            Bones = Bones,
            Delay = Delay is double delay ? call.Pin(new[] { delay }) : null,
            Smoothing = Smoothing is float smoothing ? call.Pin(new[] { smoothing }) : null,
        };
    }
}
