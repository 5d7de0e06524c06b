using Flounce.Native;

namespace Flounce
{
    /// <summary>Any node of a model.</summary>
    public sealed class Bone
    {
        /// <summary>
        /// With no parent it is a root, and with no rest transform it lies on its parent.
        /// </summary>
        public Bone(string name, int parent = Library.NoIndex, BoneTransform? rest = null) =>
            (Name, Parent, Rest) = (name, parent, rest ?? BoneTransform.Identity);

        /// <summary>Names may repeat.</summary>
        public string Name { get; }

        /// <summary>An earlier bone, or <see cref="Library.NoIndex"/>.</summary>
        public int Parent { get; }

        /// <summary>In the parent.</summary>
        public BoneTransform Rest { get; }

        internal RawBone ToRaw(NativeCall call) =>
            new() { Name = call.Text(Name), Parent = Parent, Rest = Rest };
    }
}
