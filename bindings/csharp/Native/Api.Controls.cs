using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct RawParameterInfo
    {
        public uint Size;
        public int InUse;
        public IntPtr Path;
        public IntPtr Form;
        public IntPtr Unit;
        public IntPtr Help;
        public double Min;
        public double Max;
    }

    // The functions of flounce/c/controls.h.
    internal static unsafe partial class Api
    {
        [DllImport(LibraryName)]
        public static extern Status flounce_character_reset(Character character);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_teleport(
            Character character, TeleportKind kind);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_cut(Character character);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_warm_up(Character character, double seconds);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_paused(
            Character character, [MarshalAs(Bool)] bool paused);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_paused(
            Character character, [MarshalAs(Bool)] out bool paused);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_weight(
            Character character, Part part, float weight);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_weight(
            Character character, Part part, out float weight);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_kinematic(
            Character character, int body, [MarshalAs(Bool)] bool kinematic);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_scale(
            Character character, in Vector3 scale);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_scale(
            Character character, out Vector3 scale);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_bone_scale(
            Character character, int bone, in Vector3 scale);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_bone_scale(
            Character character, int bone, out Vector3 scale);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_solver(
            Character character, Solver solver);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_solver(
            Character character, out Solver solver);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_detail(
            Character character, Detail* detail);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_detail(
            Character character, Detail* detail);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_asleep(
            Character character, [MarshalAs(Bool)] out bool asleep);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_list_parameters(
            Character character, Part part, RawParameterInfo* parameters, nint capacity,
            nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_parameter(
            Character character, Part part, [MarshalAs(Utf8)] string path, double* numbers,
            nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_parameter(
            Character character, Part part, [MarshalAs(Utf8)] string path, double* numbers,
            nint capacity, out nint count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_set_parameter_json(
            Character character, Part part, [MarshalAs(Utf8)] string path,
            [MarshalAs(Utf8)] string json);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_get_parameter_json(
            Character character, Part part, [MarshalAs(Utf8)] string path, byte* json,
            nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_add_impulse(
            Character character, int body, in Vector3 impulse, in Point point);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_add_kick(Character character, Kick* kick);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_grab(
            Character character, Part part, in Point point);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_drag(Character character, in Point target);

        [DllImport(LibraryName)]
        public static extern Status flounce_character_release(Character character);
    }
}
