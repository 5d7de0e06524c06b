using System;
using System.Runtime.InteropServices;

namespace Flounce
{
    /// <summary>What a part is.</summary>
    public enum PartKind
    {
        /// <summary>No one part.</summary>
        None,

        /// <summary>A rigid body.</summary>
        Body,

        /// <summary>A joint between bodies.</summary>
        Constraint,

        /// <summary>Chains of swinging bones.</summary>
        Strand,

        /// <summary>Soft flesh.</summary>
        Tissue,

        /// <summary>A sheet of particles.</summary>
        Cloth,

        /// <summary>A collider of the world.</summary>
        Prop,
    }

    /// <summary>One part of a blueprint, or one of a character's props.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Part : IEquatable<Part>
    {
        /// <summary>What it is.</summary>
        public readonly PartKind Kind;

        /// <summary>Among the parts of its kind.</summary>
        public readonly int Index;

        /// <summary>
        /// From its kind and index. <see cref="Blueprint.FindPart"/> goes by name.
        /// </summary>
        public Part(PartKind kind, int index) => (Kind, Index) = (kind, index);

        /// <summary>No one part: where a method allows it, the whole character.</summary>
        public static Part Whole => default;

        /// <summary>Whether they are the same part.</summary>
        public static bool operator ==(Part left, Part right) => left.Equals(right);

        /// <summary>Whether they are different parts.</summary>
        public static bool operator !=(Part left, Part right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Part other) => Kind == other.Kind && Index == other.Index;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Part other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Kind, Index);

        /// <inheritdoc/>
        public override string ToString() => $"{Kind} {Index}";
    }
}
