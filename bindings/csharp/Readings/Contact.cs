using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce
{
    /// <summary>A touch in the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Contact
    {
        private readonly uint size;

        /// <summary>From <see cref="Other"/> toward <see cref="Part"/>.</summary>
        public readonly Vector3 Normal;

        /// <summary>
        /// A body, a strand, a tissue or a cloth. A kinematic body only senses props.
        /// </summary>
        public readonly Part Part;

        /// <summary>A body or a prop.</summary>
        public readonly Part Other;

        /// <summary>In the world.</summary>
        public readonly Point Position;

        /// <summary>Overlap, or 0; m.</summary>
        public readonly float Depth;

        /// <summary>Along the normal; N·s at scale 1.</summary>
        public readonly float Impulse;

        /// <summary>
        /// Where <see cref="Other"/> is a collider of another character, its index in the crowd;
        /// else <see cref="Library.NoIndex"/>.
        /// </summary>
        public readonly int Character;

        /// <summary>Likewise, that character's body.</summary>
        public readonly int Body;
    }
}
