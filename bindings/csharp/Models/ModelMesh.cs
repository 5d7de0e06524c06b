using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>Triangles of one material. Only tissue and cloth need meshes.</summary>
    public sealed unsafe class ModelMesh
    {
        /// <summary>What a rig's <c>mesh</c> calls it.</summary>
        public string Name { get; set; } = "";

        /// <summary>What a rig's <c>material</c> calls it.</summary>
        public string? Material { get; set; }

        /// <summary>The bone that holds it, and that a vertex with no weight follows.</summary>
        public int Node { get; set; } = Library.NoIndex;

        /// <summary>In bind space; m.</summary>
        public Vector3[] Positions { get; set; } = Array.Empty<Vector3>();

        /// <summary>Its faces.</summary>
        public Triangle[] Triangles { get; set; } = Array.Empty<Triangle>();

        /// <summary>Empty for a rigid mesh.</summary>
        public SkinBone[] Skin { get; set; } = Array.Empty<SkinBone>();

        /// <summary>Vertex by vertex, the same number for each, padded with weights of 0.</summary>
        public Influence[] Influences { get; set; } = Array.Empty<Influence>();

        /// <summary>One for each vertex; with none they are computed.</summary>
        public Vector3[] Normals { get; set; } = Array.Empty<Vector3>();

        /// <summary>One for each vertex, from the image's top left; or none.</summary>
        public Vector2[] Uvs { get; set; } = Array.Empty<Vector2>();

        /// <summary>One for each vertex, in linear RGBA; or none.</summary>
        public Vector4[] Colors { get; set; } = Array.Empty<Vector4>();

        /// <summary>
        /// Each vertex's number in the model's file, where meshes share a list there; or none.
        /// </summary>
        public int[] FileVertices { get; set; } = Array.Empty<int>();

        /// <summary>How many of <see cref="Influences"/> each vertex has.</summary>
        public int InfluencesPerVertex => Influences.Length / Math.Max(Positions.Length, 1);

        internal static ModelMesh From(RawMesh raw) => new()
        {
            Name = Text(raw.Name),
            Material = Marshal.PtrToStringUTF8(raw.Material),
            Node = raw.Node,
            Positions = Copy(raw.Positions, raw.VertexCount),
            Triangles = Copy(raw.Triangles, raw.TriangleCount),
            Skin = Copy(raw.Skin, raw.SkinCount),
            Influences = Copy(raw.Influences, raw.VertexCount * raw.InfluencesPerVertex),
            Normals = Copy(raw.Normals, raw.VertexCount),
            Uvs = Copy(raw.Uvs, raw.VertexCount),
            Colors = Copy(raw.Colors, raw.VertexCount),
            FileVertices = Copy(raw.FileVertices, raw.VertexCount),
        };

        internal RawMesh ToRaw(NativeCall call) => new()
        {
            Name = call.Text(Name),
            Material = call.Text(Material),
            Node = Node,
            Positions = call.Pin(Positions),
            VertexCount = Positions.Length,
            Triangles = call.Pin(Triangles),
            TriangleCount = Triangles.Length,
            Skin = call.Pin(Skin),
            SkinCount = Skin.Length,
            Influences = call.Pin(
                PerVertex(Influences, nameof(Influences), Math.Max(InfluencesPerVertex, 1))),
            InfluencesPerVertex = InfluencesPerVertex,
            Normals = call.Pin(PerVertex(Normals, nameof(Normals))),
            Uvs = call.Pin(PerVertex(Uvs, nameof(Uvs))),
            Colors = call.Pin(PerVertex(Colors, nameof(Colors))),
            FileVertices = call.Pin(PerVertex(FileVertices, nameof(FileVertices))),
        };

        /// <summary>C takes these arrays with no count, and would read past a short one.</summary>
        internal T[] PerVertex<T>(T[] items, string what, int each = 1) =>
            items.Length == 0 || items.Length == each * Positions.Length
                ? items
                : throw new ArgumentException(
                    $"{what} has {items.Length} items, and {Name} {Positions.Length} vertices.");
    }
}
