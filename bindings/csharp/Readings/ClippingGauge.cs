using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>A line along which a loose triangle crosses one of the body's.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Cut
    {
        /// <summary>An end, in model space.</summary>
        public readonly Vector3 Start, End;
    }

    /// <summary>
    /// Finds where hair and clothes cut the body. It is for one thread at a time.
    /// </summary>
    public sealed unsafe class ClippingGauge : FlounceHandle
    {
        private Cut[] cuts = Array.Empty<Cut>();

        /// <summary>What the blueprint swings is loose.</summary>
        public ClippingGauge(Blueprint blueprint)
            : base(flounce_clipping_gauge_create(blueprint, out IntPtr made), made) { }

        /// <summary>
        /// Measures a character of any rig on the gauge's model, as last updated. Cuts that the
        /// model has at rest are left out. The next measure writes over the list.
        /// </summary>
        public ReadOnlySpan<Cut> Measure(Character character)
        {
            using var lease = new Lease(this);
            Check(flounce_clipping_gauge_measure(this, character, out Cut* found, out nint count));
            return Buffers.Keep(new ReadOnlySpan<Cut>(found, (int)count), ref cuts);
        }

        private protected override void Destroy(IntPtr made) =>
            flounce_clipping_gauge_destroy(made);
    }
}
