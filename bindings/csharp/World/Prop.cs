using System;
using System.Numerics;
using Flounce.Native;

namespace Flounce
{
    /// <summary>The form of a prop.</summary>
    public enum ShapeType
    {
        /// <summary>It touches nothing.</summary>
        Empty,

        /// <summary>Has a radius.</summary>
        Sphere,

        /// <summary>Has lengths.</summary>
        Box,

        /// <summary>Has a radius and a height.</summary>
        Capsule,

        /// <summary>Has a radius and a height.</summary>
        Cylinder,

        /// <summary>Has points.</summary>
        Hull,

        /// <summary>It faces +Y. The ground is one.</summary>
        Plane,

        /// <summary>The convex hull of two spheres.</summary>
        TaperedCapsule,
    }

    /// <summary>
    /// One bit for each of 32 collision groups. The other bits' meaning is the host's.
    /// </summary>
    [Flags]
    public enum Groups
    {
        /// <summary>No group.</summary>
        None = 0,

        /// <summary>Props are in it by default.</summary>
        World = 1,

        /// <summary>Other characters' colliders are in it by default.</summary>
        Characters = 2,

        /// <summary>Every group.</summary>
        All = ~0,
    }

    /// <summary>
    /// A kinematic shape of the world, in metres whatever a character's scale. Each type reads only
    /// its own fields.
    /// </summary>
    public struct Prop
    {
        /// <summary>What contacts call it.</summary>
        public string? Name;

        /// <summary>Its form.</summary>
        public ShapeType Type;

        /// <summary>Of a sphere, a capsule or a cylinder. A tapered capsule's is at -Y.</summary>
        public float Radius;

        /// <summary>A tapered capsule's radius at +Y.</summary>
        public float EndRadius;

        /// <summary>Of a capsule or a cylinder: the straight part, along Y.</summary>
        public float Height;

        /// <summary>A box's full sides.</summary>
        public Vector3 Lengths;

        /// <summary>A hull is the convex hull of these.</summary>
        public Vector3[]? Points;

        /// <summary>A sphere or a capsule keeps soft parts in, and bodies ignore it.</summary>
        public bool Inside;

        /// <summary>None is <see cref="Groups.World"/>.</summary>
        public Groups Groups;

        internal readonly unsafe RawProp ToRaw(NativeCall call) => new()
        {
            Name = call.Text(Name),
            Type = Type,
            Radius = Radius,
            EndRadius = EndRadius,
            Height = Height,
            Lengths = Lengths,
            Points = call.Pin(Points),
            PointCount = Points?.Length ?? 0,
            Inside = Inside ? 1 : 0,
            Groups = Groups,
        };
    }
}
