using System.Runtime.InteropServices;

namespace Flounce
{
    /// <summary>Counts since a character was made.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Counters
    {
        private readonly uint size, unused;

        /// <summary>Fixed steps.</summary>
        public readonly long Steps;

        /// <summary>Updates too long to simulate whole.</summary>
        public readonly long CappedUpdates;

        /// <summary>Asked for or detected.</summary>
        public readonly long Teleports;

        /// <summary>Updates given a number that is not finite.</summary>
        public readonly long BadInputs;

        /// <summary>Times that a part was put back on the animated pose.</summary>
        public readonly long Recoveries;

        /// <summary>The last such part.</summary>
        public readonly Part LastRecovered;
    }

    /// <summary>The wall time that each layer took in the last update.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Timings
    {
        private readonly uint size;

        /// <summary>Simulating this layer; s.</summary>
        public readonly float Bodies, Strands, Tissue, Cloth;

        /// <summary>Writing the output pose; s.</summary>
        public readonly float Pose;

        /// <summary>Writing vertex offsets, cloth vertices and normals; s.</summary>
        public readonly float Skin;
    }
}
