using System;
using System.Collections.Generic;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>The native library.</summary>
    public static unsafe class Library
    {
        /// <summary>
        /// Stands where there is nothing to point at, such as a root bone's parent.
        /// </summary>
        public const int NoIndex = -1;

        /// <summary>The level of the C API that this binding covers.</summary>
        public const int BoundApiLevel = 5;

        /// <summary>Its release, such as "0.1.0".</summary>
        public static string Version => Text(flounce_version());

        /// <summary>The level of the C API that it has.</summary>
        public static int ApiLevel => flounce_api_level();

        /// <summary>
        /// The warnings and errors of this thread's last call. Those of making something are also
        /// its <see cref="FlounceHandle.Warnings"/>.
        /// </summary>
        public static IReadOnlyList<Diagnostic> GetLastDiagnostics() => Array.ConvertAll(
            ReadList<RawDiagnostic>((items, room, count) =>
                flounce_last_diagnostics(Sized(items), room, count)),
            raw => new Diagnostic(raw));
    }
}
