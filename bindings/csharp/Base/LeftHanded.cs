using System;
using System.Numerics;

namespace Flounce
{
    /// <summary>
    /// Converts between Flounce's axes and left-handed ones with Y up, such as Unity's. It mirrors
    /// X, so the same call serves both ways. Spans are converted in place. Scales stay as they are.
    /// </summary>
    public static class LeftHanded
    {
        /// <summary>A position, an offset, a normal, a velocity or an impulse.</summary>
        public static Vector3 Convert(Vector3 vector) => new(-vector.X, vector.Y, vector.Z);

        /// <summary>An angular velocity, or another axis of rotation.</summary>
        public static Vector3 ConvertAxial(Vector3 axis) => new(axis.X, -axis.Y, -axis.Z);

        /// <summary>A position in the world.</summary>
        public static Point Convert(Point point) => new(-point.X, point.Y, point.Z);

        /// <summary>A rotation.</summary>
        public static Quaternion Convert(Quaternion turn) => new(turn.X, -turn.Y, -turn.Z, turn.W);

        /// <summary>A bone's transform.</summary>
        public static BoneTransform Convert(BoneTransform bone) =>
            new(Convert(bone.Position), Convert(bone.Rotation), bone.Scale);

        /// <summary>A root, or a prop's place.</summary>
        public static WorldTransform Convert(WorldTransform place) =>
            new(Convert(place.Position), Convert(place.Rotation));

        /// <summary>C·M·C, where C mirrors X.</summary>
        public static Matrix4x4 Convert(Matrix4x4 matrix)
        {
            (matrix.M12, matrix.M13, matrix.M14) = (-matrix.M12, -matrix.M13, -matrix.M14);
            (matrix.M21, matrix.M31, matrix.M41) = (-matrix.M21, -matrix.M31, -matrix.M41);
            return matrix;
        }

        /// <summary>An entry of a skin, with its inverse bind.</summary>
        public static SkinBone Convert(SkinBone entry) =>
            new(entry.Bone, Convert(entry.InverseBind));

        /// <summary>Reverses the winding, so that the mirrored face still looks outward.</summary>
        public static Triangle Convert(Triangle face) => new(face.A, face.C, face.B);

        /// <inheritdoc cref="Convert(Vector3)"/>
        public static void Convert(Span<Vector3> vectors) => Each(vectors, item => Convert(item));

        /// <inheritdoc cref="Convert(Point)"/>
        public static void Convert(Span<Point> points) => Each(points, item => Convert(item));

        /// <inheritdoc cref="Convert(Quaternion)"/>
        public static void Convert(Span<Quaternion> turns) => Each(turns, item => Convert(item));

        /// <inheritdoc cref="Convert(BoneTransform)"/>
        public static void Convert(Span<BoneTransform> pose) => Each(pose, item => Convert(item));

        /// <inheritdoc cref="Convert(WorldTransform)"/>
        public static void Convert(Span<WorldTransform> places) =>
            Each(places, item => Convert(item));

        /// <inheritdoc cref="Convert(Matrix4x4)"/>
        public static void Convert(Span<Matrix4x4> matrices) =>
            Each(matrices, item => Convert(item));

        /// <inheritdoc cref="Convert(SkinBone)"/>
        public static void Convert(Span<SkinBone> skin) => Each(skin, item => Convert(item));

        /// <inheritdoc cref="Convert(Triangle)"/>
        public static void Convert(Span<Triangle> faces) => Each(faces, item => Convert(item));

        // The compiler keeps a lambda that captures nothing. In C# 9 a method group is garbage.
        private static void Each<T>(Span<T> items, Func<T, T> convert)
        {
            foreach (ref T item in items)
            {
                item = convert(item);
            }
        }
    }
}
