using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>A part of a blueprint, with its name.</summary>
    public sealed class PartInfo
    {
        internal PartInfo(RawPartInfo raw) =>
            (Part, Name, Bone) = (raw.Part, Text(raw.Name), raw.Bone);

        /// <summary>Its kind and index.</summary>
        public Part Part { get; }

        /// <summary>As in the rig.</summary>
        public string Name { get; }

        /// <summary>A body's bone; else <see cref="Library.NoIndex"/>.</summary>
        public int Bone { get; }
    }
}
