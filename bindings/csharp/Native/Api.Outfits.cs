using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct RawWear
    {
        public uint Size;
        public int Flags;
        public IntPtr Outfit;
        public IntPtr Name;
        public IntPtr Bone;
        public float Scale;
        public Vector3 Offset;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawWornOutfit
    {
        public uint Size;
        public int FirstMesh;
        public nint MeshCount;
        public IntPtr Name;
        public int* Bones;
        public nint BoneCount;
        public int* Morphs;
        public nint MorphCount;
    }

    // The functions of flounce/c/outfits.h.
    internal static unsafe partial class Api
    {
        [DllImport(LibraryName)]
        public static extern Status flounce_outfit_load(
            [MarshalAs(Utf8)] string? modelFile, [MarshalAs(Utf8)] string? rigFile,
            out IntPtr outfit);

        [DllImport(LibraryName)]
        public static extern Status flounce_outfit_create(
            Model model, byte* text, nint length, [MarshalAs(Utf8)] string? rigFile,
            out IntPtr outfit);

        [DllImport(LibraryName)]
        public static extern void flounce_outfit_destroy(IntPtr outfit);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_dress(
            Blueprint wearer, RawWear* outfits, nint outfitCount, out IntPtr blueprint);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_get_outfits(
            Blueprint blueprint, RawWornOutfit* outfits, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_blueprint_transfer(
            Blueprint source, Model model, out IntPtr blueprint);
    }
}
