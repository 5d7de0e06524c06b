using System;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>
    /// A VMC decoder on a UDP port, with a thread of its own. Any threads may share it.
    /// </summary>
    public sealed unsafe class VmcListener : FlounceHandle
    {
        /// <summary>
        /// Listens on <c>[ADDRESS:]PORT</c>. The address defaults to 127.0.0.1, and port 0 takes
        /// any that is free.
        /// </summary>
        public VmcListener(string endpoint, VmcOptions options = default)
            : base(Create(endpoint, options, out IntPtr made), made) { }

        /// <summary>The port that it has.</summary>
        public int Port => Check(flounce_vmc_listener_get_port(this, out ushort port), port);

        /// <summary>
        /// Since it was made, which is the clock of <see cref="VmcStatus.LastHeard"/>; s.
        /// </summary>
        public double Time => Check(flounce_vmc_listener_get_time(this, out double time), time);

        /// <summary>What it has been sent.</summary>
        public VmcStatus Status
        {
            get
            {
                VmcStatus status;
                return Check(flounce_vmc_listener_get_status(this, Sized(&status)), status);
            }
        }

        /// <summary>
        /// Sets what the tracker had sent the delay ago, and leaves the rest alone.
        /// </summary>
        public void Apply(Humanoid humanoid) => Check(flounce_vmc_listener_apply(this, humanoid));

        private protected override void Destroy(IntPtr made) => flounce_vmc_listener_destroy(made);

        private static Status Create(string endpoint, VmcOptions options, out IntPtr made)
        {
            using var call = new NativeCall();
            RawVmcOptions raw = options.ToRaw(call);
            return flounce_vmc_listener_create(endpoint, Sized(&raw), out made);
        }
    }
}
