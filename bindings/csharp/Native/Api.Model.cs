using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct RawBone
    {
        public uint Size;
        public int Parent;
        public IntPtr Name;
        public BoneTransform Rest;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawMesh
    {
        public uint Size;
        public int Node;
        public IntPtr Name;
        public IntPtr Material;
        public Vector3* Positions;
        public nint VertexCount;
        public Triangle* Triangles;
        public nint TriangleCount;
        public SkinBone* Skin;
        public nint SkinCount;
        public Influence* Influences;
        public nint InfluencesPerVertex;
        public Vector3* Normals;
        public Vector2* Uvs;
        public Vector4* Colors;
        public int* FileVertices;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawMorph
    {
        public uint Size;
        public float RestWeight;
        public IntPtr Name;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawMorphTarget
    {
        public uint Size;
        public int Morph;
        public nint Mesh;
        public Vector3* Positions;
        public Vector3* Normals;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawSparseMorphTarget
    {
        public uint Size;
        public int Morph;
        public nint Mesh;
        public VertexOffset* Positions;
        public nint PositionCount;
        public VertexOffset* Normals;
        public nint NormalCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawModelDefinition
    {
        public uint Size;
        public int Flags;
        public RawBone* Bones;
        public nint BoneCount;
        public RawMesh* Meshes;
        public nint MeshCount;
        public RawMorph* Morphs;
        public nint MorphCount;
        public RawMorphTarget* MorphTargets;
        public nint MorphTargetCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawMemoryFile
    {
        public uint Size;
        public int Flags;
        public IntPtr Name;
        public byte* Bytes;
        public nint ByteCount;
        public IntPtr ReadFile;
        public IntPtr User;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawClipInfo
    {
        public uint Size;
        public int TrackCount;
        public IntPtr Name;
        public double Duration;
    }

    // The functions of flounce/c/model.h.
    internal static unsafe partial class Api
    {
        [DllImport(LibraryName)]
        public static extern Status flounce_model_create(
            RawModelDefinition* definition, out IntPtr model);

        [DllImport(LibraryName)]
        public static extern Status flounce_model_load(
            [MarshalAs(Utf8)] string file, float metresPerUnit, out IntPtr model);

        [DllImport(LibraryName)]
        public static extern Status flounce_model_load_memory(
            RawMemoryFile* file, float metresPerUnit, out IntPtr model);

        [DllImport(LibraryName)]
        public static extern Status flounce_model_load_assimp_scene(
            IntPtr scene, float metresPerUnit, out IntPtr model);

        [DllImport(LibraryName)]
        public static extern void flounce_model_destroy(IntPtr model);

        [DllImport(LibraryName)]
        public static extern Status flounce_model_get_bones(
            Model model, RawBone* bones, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_model_get_rest_pose(
            Model model, BoneTransform* pose, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_model_get_meshes(
            Model model, RawMesh* meshes, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_model_get_morphs(
            Model model, RawMorph* morphs, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_model_get_sparse_morph_targets(
            Model model, RawSparseMorphTarget* targets, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_model_get_morph_targets(
            Model model, RawMorphTarget* targets, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_model_get_embedded_rig(
            Model model, byte* json, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_model_find_bone(
            Model model, [MarshalAs(Utf8)] string name, out int bone);

        [DllImport(LibraryName)]
        public static extern Status flounce_model_get_clips(
            Model model, RawClipInfo* clips, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_clip_create(Model model, int index, out IntPtr clip);

        [DllImport(LibraryName)]
        public static extern Status flounce_clip_load(
            Model model, [MarshalAs(Utf8)] string file, int index, out IntPtr clip);

        [DllImport(LibraryName)]
        public static extern Status flounce_clip_load_memory(
            Model model, RawMemoryFile* file, int index, out IntPtr clip);

        [DllImport(LibraryName)]
        public static extern void flounce_clip_destroy(IntPtr clip);

        [DllImport(LibraryName)]
        public static extern Status flounce_clip_get_info(Clip clip, RawClipInfo* info);

        [DllImport(LibraryName)]
        public static extern Status flounce_clip_sample(
            Clip clip, double seconds, BoneTransform* pose, nint poseCapacity, float* morphWeights,
            nint morphCapacity);

        [DllImport(LibraryName)]
        public static extern Status flounce_clip_apply_physics_switches(
            Clip clip, double seconds, Character character);
    }
}
