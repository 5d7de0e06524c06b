using System;
using System.Collections.Generic;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>A rig that auto-rig or fitting made. It holds nothing native.</summary>
    public sealed unsafe class FittedRig
    {
        internal FittedRig(Status status, IntPtr made, NativeCall call)
        {
            using var handle = new Handle(status, made, call);
            RawFittedRigInfo raw;
            Check(flounce_fitted_rig_get_info(handle, Sized(&raw)));
            (Json, Warnings) = (Text(raw.Text), handle.Warnings);
            Findings = Texts(raw.Findings, raw.FindingCount);
        }

        /// <summary>For <see cref="Blueprint.Compile"/>. A new rig names no model.</summary>
        public string Json { get; }

        /// <summary>What was done, and given up; a sentence each, for people.</summary>
        public IReadOnlyList<string> Findings { get; }

        /// <inheritdoc cref="FlounceHandle.Warnings"/>
        public IReadOnlyList<Diagnostic> Warnings { get; }

        internal sealed class Handle : FlounceHandle
        {
            public Handle(Status status, IntPtr made, NativeCall call)
                : base(status, made, call) { }

            private protected override void Destroy(IntPtr made) =>
                flounce_fitted_rig_destroy(made);
        }
    }
}
