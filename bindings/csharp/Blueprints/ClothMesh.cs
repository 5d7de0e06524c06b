using System.Numerics;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>What never changes of a cloth's vertices.</summary>
    public sealed unsafe class ClothMesh
    {
        internal ClothMesh(RawClothMesh raw, ClothPiece[] pieces)
        {
            RestPositions = Copy(raw.RestPositions, raw.VertexCount);
            Uvs = Copy(raw.Uvs, raw.VertexCount);
            Colors = Copy(raw.Colors, raw.VertexCount);
            Pinned = Copy(raw.Pinned, raw.PinnedCount);
            Pieces = pieces;
        }

        /// <summary>In model space; m.</summary>
        public Vector3[] RestPositions { get; }

        /// <summary>A grid's run from 0 to 1.</summary>
        public Vector2[] Uvs { get; }

        /// <summary>Linear RGBA.</summary>
        public Vector4[] Colors { get; }

        /// <summary>Vertices, rising.</summary>
        public int[] Pinned { get; }

        /// <summary>What to draw.</summary>
        public ClothPiece[] Pieces { get; }
    }

    /// <summary>
    /// The part of a cloth that is drawn, on both sides, in place of one of the model's meshes.
    /// </summary>
    public sealed unsafe class ClothPiece
    {
        internal ClothPiece(RawClothPiece raw)
        {
            (Mesh, FirstVertex, VertexCount) = (raw.Mesh, raw.FirstVertex, raw.VertexCount);
            Triangles = Copy(raw.Triangles, raw.TriangleCount);
        }

        /// <summary><see cref="Library.NoIndex"/> for a grid.</summary>
        public int Mesh { get; }

        /// <summary>Into the cloth's vertices.</summary>
        public int FirstVertex { get; }

        /// <summary>The mesh's own come first, and then those that subdividing made.</summary>
        public int VertexCount { get; }

        /// <summary>Counted from <see cref="FirstVertex"/>.</summary>
        public Triangle[] Triangles { get; }
    }
}
