using System;
using System.Runtime.InteropServices;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>
    /// Names a prop of a set. Once that is removed, it is <see cref="Status.NotFound"/>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PropHandle
    {
        /// <summary>As a <see cref="Part"/> has it, in contacts and debug shapes.</summary>
        public readonly int Index;

        /// <summary>Tells it from other props that have had that index.</summary>
        public readonly int Generation;
    }

    /// <summary>
    /// Props that come, go, move and change while characters run. Change it only between updates.
    /// </summary>
    public sealed unsafe class PropSet : FlounceHandle
    {
        private readonly NativeCall reusedCall = new(); // So that a change makes no garbage.

        /// <summary>It starts empty.</summary>
        public PropSet() : base(flounce_prop_set_create(out IntPtr made), made) { }

        /// <summary>Puts a prop in the world.</summary>
        public PropHandle Add(in Prop prop, in WorldTransform place = default)
        {
            using var call = reusedCall;
            RawProp raw = prop.ToRaw(call);
            return Check(flounce_prop_set_add(this, Sized(&raw), place, out var added), added);
        }

        /// <summary>It sweeps there in the next update.</summary>
        public void Move(PropHandle prop, in WorldTransform place) =>
            Check(flounce_prop_set_move(this, prop, place));

        /// <summary>It is there at once, and hits nothing on the way.</summary>
        public void Teleport(PropHandle prop, in WorldTransform place) =>
            Check(flounce_prop_set_teleport(this, prop, place));

        /// <summary>Gives it another shape, size, name or groups.</summary>
        public void Change(PropHandle prop, in Prop changed)
        {
            using var call = reusedCall;
            RawProp raw = changed.ToRaw(call);
            Check(flounce_prop_set_change(this, prop, Sized(&raw)));
        }

        /// <summary>Takes it out of the world.</summary>
        public void Remove(PropHandle prop) => Check(flounce_prop_set_remove(this, prop));

        private protected override void Destroy(IntPtr made) => flounce_prop_set_destroy(made);
    }
}
