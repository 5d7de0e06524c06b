using System.Runtime.InteropServices;

namespace Flounce
{
    /// <summary>What a debug shape shows.</summary>
    public enum LineKind
    {
        /// <summary>A bone of the skeleton.</summary>
        Bone,

        /// <summary>A body that the animation moves.</summary>
        KinematicBody,

        /// <summary>A body that physics moves.</summary>
        DynamicBody,

        /// <summary>A collider of the world.</summary>
        Prop,

        /// <summary>From each body's centre to its frame.</summary>
        Constraint,

        /// <summary>The X axis of a constraint's frame.</summary>
        AxisX,

        /// <summary>Its Y axis.</summary>
        AxisY,

        /// <summary>Its Z axis.</summary>
        AxisZ,

        /// <summary>Cones, angular ranges and the box of a linear limit.</summary>
        Limit,

        /// <summary>Its bones, and a ring of its radius at each tip.</summary>
        Strand,

        /// <summary>Between neighbouring chains.</summary>
        StrandLink,

        /// <summary>A joint of a tissue.</summary>
        SoftJoint,

        /// <summary>A touch.</summary>
        Contact,
    }

    /// <summary>A line to draw.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct DebugLine
    {
        private readonly uint size;

        /// <summary>What it shows.</summary>
        public readonly LineKind Kind;

        /// <summary>An end, in the world.</summary>
        public readonly Point Start, End;

        /// <summary>Whose it is; of no kind for a bone.</summary>
        public readonly Part Part;
    }

    /// <summary>
    /// A face of a body's or a prop's shape, anticlockwise from outside unless mirrored.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct DebugTriangle
    {
        private readonly uint size;

        /// <summary>What it shows.</summary>
        public readonly LineKind Kind;

        /// <summary>A corner, in the world.</summary>
        public readonly Point A, B, C;

        /// <summary>Whose it is.</summary>
        public readonly Part Part;
    }
}
