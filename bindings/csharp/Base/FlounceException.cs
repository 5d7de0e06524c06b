using System;
using System.Collections.Generic;

namespace Flounce
{
    /// <summary>Why a call failed.</summary>
    public enum Status
    {
        /// <summary>It did not.</summary>
        Ok,

        /// <summary>Something that is needed is null.</summary>
        NullArgument,

        /// <summary>There is no such bone, mesh, clip or part.</summary>
        BadIndex,

        /// <summary>A span is too short for the output.</summary>
        ShortBuffer,

        /// <summary>A struct's size is not set, which is a fault of the binding.</summary>
        BadSize,

        /// <summary>A value, a file or a rig has a mistake.</summary>
        BadInput,

        /// <summary>Nothing has that name.</summary>
        NotFound,

        /// <summary>It needs a later native library, or one that reads files.</summary>
        Unsupported,

        /// <summary>Native memory ran out.</summary>
        OutOfMemory,

        /// <summary>A fault of the native library.</summary>
        InternalError,

        /// <summary>The work was stopped.</summary>
        Cancelled,
    }

    /// <summary>The native library refused a call, and changed nothing.</summary>
    public sealed class FlounceException : Exception
    {
        internal FlounceException(Status status, string message, IReadOnlyList<Diagnostic> found)
            : base(message) => (Status, Diagnostics) = (status, found);

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }

        /// <summary>Each error and warning, with its place.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
    }
}
