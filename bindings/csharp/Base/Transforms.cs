using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce
{
    /// <summary>
    /// A position in the world, in doubles so that it stays exact far from the origin; m.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Point
    {
        /// <summary>A coordinate; m.</summary>
        public double X, Y, Z;

        /// <summary>From its coordinates.</summary>
        public Point(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <summary>Widens a position, and loses nothing.</summary>
        public static implicit operator Point(Vector3 from) => new(from.X, from.Y, from.Z);

        /// <summary>Rounds it to floats.</summary>
        public readonly Vector3 ToVector3() => new((float)X, (float)Y, (float)Z);

        /// <inheritdoc/>
        public override readonly string ToString() => $"<{X}, {Y}, {Z}>";
    }

    /// <summary>A bone in its parent, or in the model: scaled, then turned, then moved.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct BoneTransform
    {
        /// <summary>In metres.</summary>
        public Vector3 Position;

        /// <summary>A unit quaternion.</summary>
        public Quaternion Rotation;

        /// <summary>Along the bone's own axes.</summary>
        public Vector3 Scale;

        /// <summary>The rotation defaults to none, and the scale to 1.</summary>
        public BoneTransform(Vector3 position, Quaternion? rotation = null, Vector3? scale = null)
        {
            Position = position;
            Rotation = rotation ?? Quaternion.Identity;
            Scale = scale ?? Vector3.One;
        }

        /// <summary>Changes nothing.</summary>
        public static BoneTransform Identity => new(Vector3.Zero);
    }

    /// <summary>A place in the world. The default is the origin, unturned.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct WorldTransform
    {
        /// <summary>In metres.</summary>
        public Point Position;

        /// <summary>A unit quaternion. All zeros is no rotation too.</summary>
        public Quaternion Rotation;

        /// <summary>The rotation defaults to none.</summary>
        public WorldTransform(Point position, Quaternion? rotation = null) =>
            (Position, Rotation) = (position, rotation ?? Quaternion.Identity);
    }
}
