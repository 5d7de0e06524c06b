using System.Runtime.InteropServices;

namespace Flounce
{
    /// <summary>What a tracker has sent since the start.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct VmcStatus
    {
        private readonly uint size, hasHeard;
        private readonly double lastHeard;

        /// <summary>Datagrams.</summary>
        public readonly long Packets;

        /// <summary>Messages for the root, a bone or the face.</summary>
        public readonly long Used;

        /// <summary>Messages for anything else.</summary>
        public readonly long Ignored;

        /// <summary>Broken packets and messages, impossible values, and spikes.</summary>
        public readonly long Bad;

        /// <summary>Dropouts, of the bone that has had most.</summary>
        public readonly long Gaps;

        /// <summary>When the last message that was used came, if one has; s.</summary>
        public double? LastHeard => hasHeard != 0 ? lastHeard : null;
    }
}
