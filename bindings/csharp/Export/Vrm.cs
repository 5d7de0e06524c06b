using System;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>
    /// An exported file, in memory. It never changes, so any threads may share it.
    /// </summary>
    public sealed unsafe class Vrm : FlounceHandle
    {
        internal Vrm(Status status, IntPtr made, NativeCall call) : base(status, made, call) { }

        /// <summary>0 for VRM 0.x, and 1 for 1.0.</summary>
        public int Version => Info.Version;

        /// <summary>The springs that it has.</summary>
        public int SpringCount => (int)Info.SpringCount;

        /// <summary>The colliders that it has.</summary>
        public int ColliderCount => (int)Info.ColliderCount;

        /// <summary>How far its motion is from the rig's.</summary>
        public Deviation Deviation => Info.Deviation;

        private RawVrmInfo Info
        {
            get
            {
                RawVrmInfo info;
                return Check(flounce_vrm_get_info(this, Sized(&info)), info);
            }
        }

        /// <summary>A copy of the file.</summary>
        public byte[] GetBytes()
        {
            using var lease = new Lease(this);
            RawVrmInfo info = Info;
            return Copy(info.Bytes, info.ByteCount);
        }

        /// <summary>What it could not hold.</summary>
        public VrmLoss[] GetLosses() => Read<RawVrmLoss, VrmLoss>(
            (items, room, count) => flounce_vrm_get_losses(this, Sized(items), room, count),
            raw => new VrmLoss(raw));

        /// <summary>The deviation of each strand, cloth, or group of joined bodies.</summary>
        public PartDeviation[] GetParts() => Read<RawPartDeviation, PartDeviation>(
            (items, room, count) => flounce_vrm_get_parts(this, Sized(items), room, count),
            raw => new PartDeviation(raw));

        /// <summary>
        /// Writes the file whole or not at all. Without <paramref name="force"/>, it replaces only
        /// an earlier export that is none of the job's files.
        /// </summary>
        public void Write(string file, bool force = false) =>
            Check(flounce_vrm_write(this, file, force));

        private protected override void Destroy(IntPtr made) => flounce_vrm_destroy(made);
    }
}
