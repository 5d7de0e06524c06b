using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce
{
    /// <summary>A body as the solver left it at the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct BodyState
    {
        private readonly uint size;

        /// <summary>Or <see cref="Library.NoIndex"/>.</summary>
        public readonly int Bone;

        /// <summary>In the world.</summary>
        public readonly WorldTransform Transform;

        /// <summary>In m/s.</summary>
        public readonly Vector3 LinearVelocity;

        /// <summary>In rad/s.</summary>
        public readonly Vector3 AngularVelocity;
    }

    /// <summary>A constraint's two frames at the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ConstraintState
    {
        private readonly uint size;

        /// <summary>
        /// Between them; m. Where translation is locked, it is the solver's error.
        /// </summary>
        public readonly float Gap;

        /// <summary>In the world.</summary>
        public readonly WorldTransform FrameA, FrameB;
    }
}
