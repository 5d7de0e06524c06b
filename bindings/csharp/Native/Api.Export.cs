using System;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawJob
    {
        public uint Size;
        public int Flags;
        public IntPtr ModelFile;
        public RawMemoryFile* Model;
        public IntPtr RigFile;
        public IntPtr RigText;
        public nint RigLength;
        public IntPtr* Clips;
        public nint ClipCount;
        public IntPtr Progress;
        public IntPtr ParallelFor;
        public IntPtr User;
        public RawMemoryFile* ClipFiles;
        public nint ClipFileCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawFittedRigInfo
    {
        public uint Size;
        public int FindingCount;
        public IntPtr Text;
        public nint Length;
        public IntPtr* Findings;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawTerm
    {
        public IntPtr Name;
        public IntPtr Value;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawExportOptions
    {
        public uint Size;
        public int Flags;
        public IntPtr Title;
        public IntPtr* Authors;
        public nint AuthorCount;
        public RawTerm* Terms;
        public nint TermCount;
        public IntPtr* AllowedFolders;
        public nint AllowedFolderCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawVrmInfo
    {
        public uint Size;
        public int Version;
        public byte* Bytes;
        public nint ByteCount;
        public nint SpringCount;
        public nint ColliderCount;
        public Deviation Deviation;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawVrmLoss
    {
        public uint Size;
        public int PartCount;
        public IntPtr What;
        public IntPtr* Parts;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawPartDeviation
    {
        public uint Size;
        public PartKind Kind;
        public IntPtr Name;
        public Deviation Deviation;
    }

    // The functions of flounce/c/export.h.
    internal static unsafe partial class Api
    {
        [DllImport(LibraryName)]
        public static extern Status flounce_autorig(RawJob* job, FitOptions flags, out IntPtr rig);

        [DllImport(LibraryName)]
        public static extern Status flounce_fit(RawJob* job, FitOptions flags, out IntPtr rig);

        [DllImport(LibraryName)]
        public static extern void flounce_fitted_rig_destroy(IntPtr rig);

        [DllImport(LibraryName)]
        public static extern Status flounce_fitted_rig_get_info(
            FittedRig.Handle rig, RawFittedRigInfo* info);

        [DllImport(LibraryName)]
        public static extern Status flounce_vrm_export(
            RawJob* job, RawExportOptions* options, out IntPtr vrm);

        [DllImport(LibraryName)]
        public static extern void flounce_vrm_destroy(IntPtr vrm);

        [DllImport(LibraryName)]
        public static extern Status flounce_vrm_get_info(Vrm vrm, RawVrmInfo* info);

        [DllImport(LibraryName)]
        public static extern Status flounce_vrm_get_losses(
            Vrm vrm, RawVrmLoss* losses, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_vrm_get_parts(
            Vrm vrm, RawPartDeviation* parts, nint capacity, nint* count);

        [DllImport(LibraryName)]
        public static extern Status flounce_vrm_write(
            Vrm vrm, [MarshalAs(Utf8)] string file, [MarshalAs(Bool)] bool force);
    }
}
