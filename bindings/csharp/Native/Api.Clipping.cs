using System;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    // The functions of flounce/c/clipping.h.
    internal static unsafe partial class Api
    {
        [DllImport(LibraryName)]
        public static extern Status flounce_clipping_gauge_create(
            Blueprint blueprint, out IntPtr gauge);

        [DllImport(LibraryName)]
        public static extern void flounce_clipping_gauge_destroy(IntPtr gauge);

        [DllImport(LibraryName)]
        public static extern Status flounce_clipping_gauge_measure(
            ClippingGauge gauge, Character character, out Cut* cuts, out nint count);
    }
}
