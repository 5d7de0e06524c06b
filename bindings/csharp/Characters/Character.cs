using System;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>
    /// One running instance of a blueprint, for one thread at a time. A method that fills a span
    /// returns the number of items. An empty span asks for that number alone, and one that is too
    /// short is <see cref="Status.ShortBuffer"/>.
    /// </summary>
    public sealed unsafe partial class Character : FlounceHandle
    {
        private Blueprint? blueprint;

        /// <summary>It keeps what it needs of the blueprint.</summary>
        public Character(Blueprint blueprint)
            : base(flounce_character_create(blueprint, out IntPtr made), made) { }

        /// <summary>Its blueprint, which is disposed of with it, or when another is set.</summary>
        public Blueprint Blueprint
        {
            get
            {
                if (blueprint == null || blueprint.IsClosed)
                {
                    Check(flounce_character_get_blueprint(this, out IntPtr borrowed));
                    blueprint = new Blueprint(this, borrowed);
                }
                return blueprint;
            }
        }

        /// <summary>
        /// Changes to another compile of the rig. Parts that keep their names keep their motion.
        /// </summary>
        public void SetBlueprint(Blueprint next)
        {
            Check(flounce_character_set_blueprint(this, next));
            blueprint?.Dispose();
        }

        /// <summary>
        /// Advances in fixed steps, by 0.1 s at most, and refreshes the output. The first update,
        /// and the first after a reset, only places the rig.
        /// </summary>
        public void Update(in Frame frame, double seconds) => frame.Lend(
            (self: this, seconds),
            static (raw, state) => Check(flounce_character_update(state.self, raw, state.seconds)));

        /// <summary>
        /// Saves the motion, for rollback and scrubbing. The length may change. Parameters,
        /// weights, detail and the world are not in it.
        /// </summary>
        public int Snapshot(Span<byte> bytes)
        {
            fixed (byte* items = bytes)
            {
                return (int)Check(
                    flounce_character_snapshot(this, items, bytes.Length, out nint count), count);
            }
        }

        /// <summary>The same in a new array.</summary>
        public byte[] Snapshot()
        {
            var bytes = new byte[Snapshot(default)];
            Snapshot(bytes);
            return bytes;
        }

        /// <summary>
        /// Goes back to a snapshot of the same rig, model, solver, props and build.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            fixed (byte* bytes = &First(snapshot))
            {
                Check(flounce_character_restore(this, bytes, snapshot.Length));
            }
        }

        /// <inheritdoc/>
        protected override void Dispose(bool disposing)
        {
            if (disposing)
            {
                blueprint?.Dispose();
            }
            base.Dispose(disposing);
        }

        private protected override void Destroy(IntPtr made) => flounce_character_destroy(made);
    }
}
