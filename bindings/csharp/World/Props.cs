using System;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>
    /// A list of colliders that never changes, for any number of characters and threads.
    /// </summary>
    public sealed unsafe class Props : FlounceHandle
    {
        /// <summary>Checks the shapes and builds their hulls.</summary>
        public Props(params Prop[] list) : base(Create(list, out IntPtr made), made) { }

        private protected override void Destroy(IntPtr made) => flounce_props_destroy(made);

        private static Status Create(Prop[] list, out IntPtr made)
        {
            using var call = new NativeCall();
            RawProp* props = call.List(list, prop => prop.ToRaw(call), out nint count);
            return flounce_props_create(props, count, out made);
        }
    }
}
