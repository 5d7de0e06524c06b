using System.Collections.Generic;
using System.Runtime.InteropServices;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>
    /// How far the vertices that the rig swings are from there in the VRM, in the job's clips.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Deviation
    {
        /// <summary>In metres.</summary>
        public readonly double Mean, Worst;

        /// <summary>The mean for no physics at all, to compare with; m.</summary>
        public readonly double Swing;
    }

    /// <summary>The deviation of a strand, a cloth, or bodies that are joined together.</summary>
    public sealed class PartDeviation
    {
        internal PartDeviation(RawPartDeviation raw) =>
            (Kind, Name, Deviation) = (raw.Kind, Text(raw.Name), raw.Deviation);

        /// <summary>What it is.</summary>
        public PartKind Kind { get; }

        /// <summary>As in the rig.</summary>
        public string Name { get; }

        /// <summary>Of its own vertices.</summary>
        public Deviation Deviation { get; }
    }

    /// <summary>One kind of thing that a VRM could not hold.</summary>
    public sealed unsafe class VrmLoss
    {
        internal VrmLoss(RawVrmLoss raw) =>
            (What, Parts) = (Text(raw.What), Texts(raw.Parts, raw.PartCount));

        /// <summary>For people, with what became of it.</summary>
        public string What { get; }

        /// <summary>The names of those that it befell.</summary>
        public IReadOnlyList<string> Parts { get; }
    }
}
