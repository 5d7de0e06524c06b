using System.Runtime.InteropServices;

namespace Flounce
{
    /// <summary>A joint of a tissue at the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct SoftJoint
    {
        private readonly uint size;

        /// <summary>0 in the region's middle, 1 at its edge.</summary>
        public readonly float Rim;

        /// <summary>In the world.</summary>
        public readonly Point Position;

        /// <summary>Where morphs and skinning would put it.</summary>
        public readonly Point Target;

        /// <summary>In units of the depth range; inward is positive.</summary>
        public readonly float Depth;

        /// <summary>In units of the distortion range; stretching is positive.</summary>
        public readonly float Distortion;

        /// <summary>
        /// The live value of the tissue's field of this name, in the rig's units at scale 1.
        /// </summary>
        public readonly float Spring, Damper, Mass, DistanceLimit, PressureMultiplier,
            ColliderRadius, ColliderDepth, ColliderFriction;
    }
}
