using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce
{
    /// <summary>Three vertices, anticlockwise from outside.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Triangle
    {
        /// <summary>A vertex's index.</summary>
        public int A, B, C;

        /// <summary>From its vertices.</summary>
        public Triangle(int a, int b, int c) => (A, B, C) = (a, b, c);
    }

    /// <summary>A bone that moves a mesh.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SkinBone
    {
        /// <summary>Among the model's bones.</summary>
        public int Bone;

        /// <summary>Takes the mesh's bind space to the bone's.</summary>
        public Matrix4x4 InverseBind;

        /// <summary>From its fields.</summary>
        public SkinBone(int bone, Matrix4x4 inverseBind) =>
            (Bone, InverseBind) = (bone, inverseBind);
    }

    /// <summary>One bone's share of a vertex.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Influence
    {
        /// <summary>Into the mesh's skin.</summary>
        public int SkinBone;

        /// <summary>A vertex's weights are made to add up to 1.</summary>
        public float Weight;

        /// <summary>From its fields.</summary>
        public Influence(int skinBone, float weight) => (SkinBone, Weight) = (skinBone, weight);
    }

    /// <summary>What a morph adds to one vertex.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct VertexOffset
    {
        /// <summary>In the mesh.</summary>
        public readonly int Vertex;

        /// <summary>In bind space.</summary>
        public readonly Vector3 Offset;
    }
}
