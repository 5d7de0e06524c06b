using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>How grave a diagnostic is.</summary>
    public enum Severity
    {
        /// <summary>The work went on.</summary>
        Warning,

        /// <summary>The work failed.</summary>
        Error,
    }

    /// <summary>One mistake or doubt, with its place and cause.</summary>
    public sealed class Diagnostic
    {
        private readonly string text;

        internal Diagnostic(RawDiagnostic raw)
        {
            (Severity, Line) = (raw.Severity, raw.Line);
            (File, Path, Message) = (Text(raw.File), Text(raw.Path), Text(raw.Message));
            text = Text(raw.Text);
        }

        /// <summary>How grave it is.</summary>
        public Severity Severity { get; }

        /// <summary>May be empty.</summary>
        public string File { get; }

        /// <summary>From 1; 0 where there is none.</summary>
        public long Line { get; }

        /// <summary>The JSON path, such as <c>bodies[1].bone</c>; may be empty.</summary>
        public string Path { get; }

        /// <summary>The cause.</summary>
        public string Message { get; }

        /// <summary>All of it on one line, safe for a terminal.</summary>
        public override string ToString() => text;
    }
}
