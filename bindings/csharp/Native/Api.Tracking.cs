using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct RawRole
    {
        public uint Size;
        public int Bone;
        public IntPtr Name;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawVmcOptions
    {
        public uint Size;
        public VmcBones Bones;
        public double* Delay;
        public float* Smoothing;
    }

    // The functions of flounce/c/tracking.h.
    internal static unsafe partial class Api
    {
        [DllImport(LibraryName)]
        public static extern Status flounce_humanoid_create(Model model, out IntPtr humanoid);

        [DllImport(LibraryName)]
        public static extern void flounce_humanoid_destroy(IntPtr humanoid);

        [DllImport(LibraryName)]
        public static extern Status flounce_humanoid_get_roles(
            Humanoid humanoid, RawRole* roles, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_humanoid_get_expressions(
            Humanoid humanoid, IntPtr* names, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_humanoid_set_rotation(
            Humanoid humanoid, [MarshalAs(Utf8)] string role, in Quaternion rotation, float weight);

        [DllImport(LibraryName)]
        public static extern Status flounce_humanoid_set_hips_offset(
            Humanoid humanoid, in Vector3 offset, float weight);

        [DllImport(LibraryName)]
        public static extern Status flounce_humanoid_set_root(
            Humanoid humanoid, in WorldTransform root);

        [DllImport(LibraryName)]
        public static extern Status flounce_humanoid_set_expression(
            Humanoid humanoid, [MarshalAs(Utf8)] string name, float weight);

        [DllImport(LibraryName)]
        public static extern Status flounce_humanoid_clear(Humanoid humanoid);

        [DllImport(LibraryName)]
        public static extern Status flounce_humanoid_pose(
            Humanoid humanoid, RawFrame* animation, RawFrame* frame);

        [DllImport(LibraryName)]
        public static extern Status flounce_vmc_listener_create(
            [MarshalAs(Utf8)] string endpoint, RawVmcOptions* options, out IntPtr listener);

        [DllImport(LibraryName)]
        public static extern void flounce_vmc_listener_destroy(IntPtr listener);

        [DllImport(LibraryName)]
        public static extern Status flounce_vmc_listener_get_port(
            VmcListener listener, out ushort port);

        [DllImport(LibraryName)]
        public static extern Status flounce_vmc_listener_get_time(
            VmcListener listener, out double time);

        [DllImport(LibraryName)]
        public static extern Status flounce_vmc_listener_apply(
            VmcListener listener, Humanoid humanoid);

        [DllImport(LibraryName)]
        public static extern Status flounce_vmc_listener_get_status(
            VmcListener listener, VmcStatus* status);

        [DllImport(LibraryName)]
        public static extern Status flounce_vmc_decoder_create(
            RawVmcOptions* options, out IntPtr decoder);

        [DllImport(LibraryName)]
        public static extern void flounce_vmc_decoder_destroy(IntPtr decoder);

        [DllImport(LibraryName)]
        public static extern Status flounce_vmc_decoder_receive(
            VmcDecoder decoder, byte* bytes, nint count, double time);

        [DllImport(LibraryName)]
        public static extern Status flounce_vmc_decoder_apply(
            VmcDecoder decoder, double time, Humanoid humanoid);

        [DllImport(LibraryName)]
        public static extern Status flounce_vmc_decoder_get_status(
            VmcDecoder decoder, VmcStatus* status);
    }
}
