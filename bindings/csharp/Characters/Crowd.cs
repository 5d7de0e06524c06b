using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>
    /// Updates many characters at once, wearers before their accessories. In each frame, add them
    /// with their frames and then update. It owns none of them, and is for one thread at a time.
    /// </summary>
    [SuppressMessage("Design", "CA1001", Justification = "Its call holds nothing between updates.")]
    public sealed unsafe class Crowd
    {
        private readonly List<Character> characters = new();
        private readonly List<FrameCopy> frames = new();
        private readonly NativeCall call = new();
        private readonly Workers workers;
        private IntPtr[] handles = Array.Empty<IntPtr>();
        private RawFrame[] rawFrames = Array.Empty<RawFrame>();
        private bool isUpdating;

        /// <summary>
        /// With no <paramref name="parallelFor"/> it works on the calling thread. The result is the
        /// same. That function must not use the characters itself.
        /// </summary>
        public Crowd(ParallelFor? parallelFor = null) =>
            workers = new Workers(call) { ParallelFor = parallelFor };

        /// <summary>
        /// Whether each one meets the kinematic bodies of those near it as props. A contact's
        /// <see cref="Contact.Character"/> counts them as they were added.
        /// </summary>
        public bool SharesColliders { get; set; }

        /// <summary>Puts a character in the next update. The frame is copied.</summary>
        public void Add(Character character, in Frame frame)
        {
            RequireIdle();
            if (frames.Count == characters.Count)
            {
                frames.Add(new FrameCopy());
            }
            frames[characters.Count].Keep(frame);
            characters.Add(character ?? throw new ArgumentNullException(nameof(character)));
        }

        /// <summary>Updates those that were added, and forgets them, even if it fails.</summary>
        public void Update(double seconds)
        {
            RequireIdle();
            isUpdating = true;
            try
            {
                UpdateAll(characters.Count, seconds);
            }
            finally
            {
                call.Dispose();
                characters.Clear();
                isUpdating = false;
            }
        }

        private void UpdateAll(int count, double seconds)
        {
            Buffers.Reserve(ref handles, count);
            Buffers.Reserve(ref rawFrames, count);
            for (int index = 0; index < count; ++index)
            {
                handles[index] = call.Hold(characters[index]);
                rawFrames[index] = frames[index].Pin(call);
            }
            IntPtr* members = call.Pin(handles);
            if (SharesColliders)
            {
                Check(flounce_share_colliders(members, count));
            }
            call.Check(flounce_update_all(
                members, Sized(call.Pin(rawFrames)), count, seconds, workers.ParallelForEntry,
                call.Context(workers)));
        }

        private void RequireIdle()
        {
            if (isUpdating)
            {
                throw new InvalidOperationException("The crowd is in the middle of an update.");
            }
        }
    }
}
