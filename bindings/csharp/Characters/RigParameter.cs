using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>One field of a part, as the rig reference describes it.</summary>
    public sealed class RigParameter
    {
        internal RigParameter(RawParameterInfo raw)
        {
            (Path, Form) = (Text(raw.Path), Text(raw.Form));
            (Unit, Help) = (Text(raw.Unit), Text(raw.Help));
            (IsInUse, Min, Max) = (raw.InUse != 0, raw.Min, raw.Max);
        }

        /// <summary>Such as <c>angular.stiffness</c>.</summary>
        public string Path { get; }

        /// <summary>What it holds, such as "a number or [x, y, z]".</summary>
        public string Form { get; }

        /// <summary>Empty for none.</summary>
        public string Unit { get; }

        /// <summary>What it does.</summary>
        public string Help { get; }

        /// <summary>
        /// False where the part's type, or another field, leaves it without effect.
        /// </summary>
        public bool IsInUse { get; }

        /// <summary>The least of each of its numbers.</summary>
        public double Min { get; }

        /// <summary>The greatest.</summary>
        public double Max { get; }
    }
}
