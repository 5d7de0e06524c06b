using System.Runtime.InteropServices;

namespace Flounce
{
    /// <summary>A swinging bone of a strand, as last shown.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct StrandJoint
    {
        private readonly uint size;

        /// <summary>Among the model's bones.</summary>
        public readonly int Bone;

        /// <summary>An end, in the world.</summary>
        public readonly Point Head, Tip;

        /// <summary>In metres.</summary>
        public readonly double Radius;

        /// <summary>From where the animation alone would point it; rad.</summary>
        public readonly float Angle;

        /// <summary>The fraction of its length that it has gained.</summary>
        public readonly float Stretch;

        private readonly uint isHeld, isPosed;

        /// <summary>A hand has hold of it, or of a bone below it.</summary>
        public bool IsHeld => isHeld != 0;

        /// <summary>Likewise for a grab that was left posed.</summary>
        public bool IsPosed => isPosed != 0;
    }

    /// <summary>The greatest, or any, of a strand's joints.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct StrandState
    {
        private readonly uint size;

        /// <inheritdoc cref="StrandJoint.Angle"/>
        public readonly float Angle;

        /// <inheritdoc cref="StrandJoint.Stretch"/>
        public readonly float Stretch;

        private readonly uint isHeld, isPosed;

        /// <summary>A hand has hold of it.</summary>
        public bool IsHeld => isHeld != 0;

        /// <summary>A grab of it was left posed.</summary>
        public bool IsPosed => isPosed != 0;
    }
}
