using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawFrame
    {
        public uint Size;
        public Vector3 Wind;
        public WorldTransform Root;
        public BoneTransform* Pose;
        public nint BoneCount;
        public float* MorphWeights;
        public nint MorphCount;
        public WorldTransform* Props;
        public nint PropCount;
        public double* Time;
    }

    // The functions of flounce/c/character.h.
    internal static unsafe partial class Api
    {
        [DllImport(LibraryName)]
        public static extern Status flounce_character_create(
            Blueprint blueprint, out IntPtr character);

        [DllImport(LibraryName)]
        public static extern void flounce_character_destroy(IntPtr character);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_blueprint(
            Character character, out IntPtr blueprint);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_blueprint(
            Character character, Blueprint blueprint);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_update(
            Character character, RawFrame* frame, double seconds);

        [DllImport(LibraryName)]
        public static extern Status flounce_update_all(
            IntPtr* characters, RawFrame* frames, nint count, double seconds, IntPtr parallelFor,
            IntPtr hostContext);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_local_pose(
            Character character, BoneTransform* bones, nint capacity, out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_model_pose(
            Character character, BoneTransform* bones, nint capacity, out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_model_matrices(
            Character character, Matrix4x4* bones, nint capacity, out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_skinning_matrices(
            Character character, SkinBone* skin, nint skinCount, Matrix4x4* matrices, nint capacity,
            out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_morph_weights(
            Character character, float* weights, nint capacity, out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_root(
            Character character, out WorldTransform root);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_vertex_offsets(
            Character character, int mesh, Vector3* positions, Vector3* normals, nint capacity,
            out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_sparse_offsets(
            Character character, int mesh, Vector3* positions, Vector3* normals, nint capacity,
            out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_vertices(
            Character character, int mesh, Vector3* positions, Vector3* normals, nint capacity,
            out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_cloth_vertices(
            Character character, int cloth, Vector3* positions, Vector3* normals, nint capacity,
            out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_snapshot(
            Character character, byte* bytes, nint capacity, out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_restore(
            Character character, byte* bytes, nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_pose_track_create(double delay, out IntPtr track);

        [DllImport(LibraryName)]
        public static extern void flounce_pose_track_destroy(IntPtr track);

        [DllImport(LibraryName)]
        public static extern Status flounce_pose_track_add(
            PoseTrack track, double time, RawFrame* frame);

        [DllImport(LibraryName)]
        public static extern Status flounce_pose_track_clear(PoseTrack track);

        [DllImport(LibraryName)]
        public static extern Status flounce_pose_track_sample(
            PoseTrack track, double time, RawFrame* frame);

        [DllImport(LibraryName)]
        public static extern Status flounce_pose_track_set_smoothing(
            PoseTrack track, float smoothing);

        [DllImport(LibraryName)]
        public static extern Status flounce_pose_track_get_counters(
            PoseTrack track, TrackingCounters* counters);
    }
}
