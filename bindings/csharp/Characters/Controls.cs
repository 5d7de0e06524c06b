using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Flounce
{
    /// <summary>What becomes of the motion at a jump.</summary>
    public enum TeleportKind
    {
        /// <summary>It carries on as if there had been none.</summary>
        Keep,

        /// <summary>The rig starts again at rest.</summary>
        Reset,
    }

    /// <summary>What moves a rig's bodies. Every rig runs on each.</summary>
    public enum Solver
    {
        /// <summary>Contacts by Bullet's sequential impulse solver.</summary>
        Bullet,

        /// <summary>Contacts in SIMD lanes, which is faster.</summary>
        Wide,
    }

    /// <summary>A layer that is off fades to the animation, and then costs nothing.</summary>
    [Flags]
    public enum DetailOptions
    {
        /// <summary>Every layer is on.</summary>
        None = 0,

        /// <summary>Bodies are off.</summary>
        NoBodies = 1,

        /// <summary>Strands are off.</summary>
        NoStrands = 2,

        /// <summary>Tissue is off.</summary>
        NoTissue = 4,

        /// <summary>Cloth is off.</summary>
        NoCloth = 8,

        /// <summary>Every layer is off.</summary>
        Suspended = 16,

        /// <summary>It takes steps even at rest under a still pose.</summary>
        NoSleep = 32,
    }

    /// <summary>How much work a character is worth, as for one far away in a crowd.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Detail
    {
        private readonly uint size;

        /// <summary>Fraction of the rig's step rate, from 1/8 to 1; 0 is 1.</summary>
        public float Rate;

        /// <summary>What is switched off.</summary>
        public DetailOptions Flags;
    }

    /// <summary>
    /// A sudden change of velocity, as from a blast. Heavy and light parts gain the same.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Kick
    {
        private readonly uint size;

        /// <summary>At the centre, in world axes; m/s.</summary>
        public Vector3 Velocity;

        /// <summary>In the world.</summary>
        public Point Center;

        /// <summary>
        /// At distance d, 1 - (d / radius)² of the velocity is left; m. 0 is infinite.
        /// </summary>
        public double Radius;

        /// <summary>
        /// A dynamic body, a strand, a tissue or a cloth; by default all of them.
        /// </summary>
        public Part Part;
    }
}
