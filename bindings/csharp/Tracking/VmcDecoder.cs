using System;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>
    /// Turns a VMC tracker's packets into poses, for a host with its own socket and clock. It is
    /// for one thread at a time.
    /// </summary>
    public sealed unsafe class VmcDecoder : FlounceHandle
    {
        /// <summary>It is tied to no model.</summary>
        public VmcDecoder(VmcOptions options = default)
            : base(Create(options, out IntPtr made), made) { }

        /// <summary>What it has been sent.</summary>
        public VmcStatus Status
        {
            get
            {
                VmcStatus status;
                return Check(flounce_vmc_decoder_get_status(this, Sized(&status)), status);
            }
        }

        /// <summary>
        /// Takes one UDP datagram and the time at which it came; s. Bad bytes are only counted.
        /// </summary>
        public void Receive(ReadOnlySpan<byte> datagram, double time)
        {
            fixed (byte* bytes = &First(datagram))
            {
                Check(flounce_vmc_decoder_receive(this, bytes, datagram.Length, time));
            }
        }

        /// <summary>
        /// Sets what the tracker had sent the delay before <paramref name="time"/>, and leaves the
        /// rest alone.
        /// </summary>
        public void Apply(double time, Humanoid humanoid) =>
            Check(flounce_vmc_decoder_apply(this, time, humanoid));

        private protected override void Destroy(IntPtr made) => flounce_vmc_decoder_destroy(made);

        private static Status Create(VmcOptions options, out IntPtr made)
        {
            using var call = new NativeCall();
            RawVmcOptions raw = options.ToRaw(call);
            return flounce_vmc_decoder_create(Sized(&raw), out made);
        }
    }
}
