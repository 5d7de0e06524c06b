using System;
using System.Numerics;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>
    /// A model and a rig to be merged into a wearer's. It never changes, so any threads may share
    /// it.
    /// </summary>
    public sealed unsafe class Outfit : FlounceHandle
    {
        private Outfit(Status status, IntPtr made) : base(status, made) { }

        /// <summary>
        /// Loads a model and a rig. Either may be null, as for <see cref="Blueprint.Load"/>.
        /// </summary>
        public static Outfit Load(string? modelFile, string? rigFile = null) =>
            new(flounce_outfit_load(modelFile, rigFile, out IntPtr made), made);

        /// <summary>
        /// Makes one of any model and a rig's JSON, or with none the physics that the model
        /// carries.
        /// </summary>
        public static Outfit Create(Model model, string json = "", string? rigFile = null)
        {
            using var call = new NativeCall();
            var text = (byte*)call.Text(json, out nint length);
            return new(flounce_outfit_create(model, text, length, rigFile, out IntPtr made), made);
        }

        private protected override void Destroy(IntPtr made) => flounce_outfit_destroy(made);
    }

    /// <summary>An outfit, and how it is to be worn.</summary>
    public sealed class Wear
    {
        /// <summary>Wears it as it is.</summary>
        public Wear(Outfit outfit) => Outfit = outfit;

        /// <summary>What is worn.</summary>
        public Outfit Outfit { get; }

        /// <summary>In place of its own.</summary>
        public string? Name { get; set; }

        /// <summary>
        /// For one with no bones of the body, such as a hat: the wearer's that it sits on.
        /// </summary>
        public string? Bone { get; set; }

        /// <summary>Multiplies the size that is found for it.</summary>
        public float Scale { get; set; } = 1;

        /// <summary>Toward the wearer's left, top and front; m.</summary>
        public Vector3 Offset { get; set; }

        internal RawWear ToRaw(NativeCall call) => new()
        {
            Outfit = call.Hold(Outfit),
            Name = call.Text(Name),
            Bone = call.Text(Bone),
            Scale = Scale,
            Offset = Offset,
        };
    }

    /// <summary>Where the pieces of an outfit are in the model of a dressed blueprint.</summary>
    public sealed unsafe class WornOutfit
    {
        internal WornOutfit(RawWornOutfit raw)
        {
            (Name, FirstMesh, MeshCount) = (Text(raw.Name), raw.FirstMesh, (int)raw.MeshCount);
            Bones = Copy(raw.Bones, raw.BoneCount);
            Morphs = Copy(raw.Morphs, raw.MorphCount);
        }

        /// <summary>Its own bones, meshes and parts are called <c>NAME:...</c>.</summary>
        public string Name { get; }

        /// <summary>Its meshes follow in their own order.</summary>
        public int FirstMesh { get; }

        /// <summary>How many those are.</summary>
        public int MeshCount { get; }

        /// <summary>For each of its bones, the wearer's that it became, or a new one.</summary>
        public int[] Bones { get; }

        /// <summary>Likewise for its morphs.</summary>
        public int[] Morphs { get; }
    }
}
