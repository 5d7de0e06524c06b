using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct RawPartInfo
    {
        public uint Size;
        public int Bone;
        public Part Part;
        public IntPtr Name;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawClothMesh
    {
        public uint Size;
        public int VertexCount;
        public Vector3* RestPositions;
        public Vector2* Uvs;
        public Vector4* Colors;
        public int* Pinned;
        public nint PinnedCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawClothPiece
    {
        public uint Size;
        public int Mesh;
        public int FirstVertex;
        public int VertexCount;
        public Triangle* Triangles;
        public nint TriangleCount;
    }

    // The functions of flounce/c/blueprint.h.
    internal static unsafe partial class Api
    {
        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_load(
            [MarshalAs(Utf8)] string? modelFile, [MarshalAs(Utf8)] string? rigFile,
            out IntPtr blueprint);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_compile_file(
            Model model, [MarshalAs(Utf8)] string? rigFile, out IntPtr blueprint);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_compile_text(
            Model model, byte* text, nint length, [MarshalAs(Utf8)] string? rigFile,
            out IntPtr blueprint);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_compile_embedded(
            Model model, out IntPtr blueprint);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_extend(
            Blueprint original, byte* text, nint length, [MarshalAs(Utf8)] string? rigFile,
            out IntPtr blueprint);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_get_rig(
            Blueprint blueprint, byte* json, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern void flounce_blueprint_destroy(IntPtr blueprint);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_get_model(
            Blueprint blueprint, out IntPtr model);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_get_parts(
            Blueprint blueprint, PartKind kind, RawPartInfo* parts, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_find_part(
            Blueprint blueprint, PartKind kind, [MarshalAs(Utf8)] string name, out Part part);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_get_soft_meshes(
            Blueprint blueprint, int* meshes, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_get_soft_vertices(
            Blueprint blueprint, int mesh, int* vertices, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_get_cloth_mesh(
            Blueprint blueprint, int cloth, RawClothMesh* mesh);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_get_cloth_pieces(
            Blueprint blueprint, int cloth, RawClothPiece* pieces, nint capacity, nint* count);
    }
}
