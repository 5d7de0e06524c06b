using System;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct RawDiagnostic
    {
        public uint Size;
        public Severity Severity;
        public long Line;
        public IntPtr File;
        public IntPtr Path;
        public IntPtr Message;
        public IntPtr Text;
    }

    // The functions of flounce/c/base.h.
    internal static unsafe partial class Api
    {
        [DllImport(LibraryName)]
        public static extern IntPtr flounce_version();

        [DllImport(LibraryName)]
        public static extern int flounce_api_level();

        [DllImport(LibraryName)]
        public static extern IntPtr flounce_last_error();

        [DllImport(LibraryName)]
        public static extern Status flounce_last_diagnostics(
            RawDiagnostic* diagnostics, nint capacity, nint* count);
    }
}
