using System;
using Flounce.Native;

namespace Flounce
{
    /// <summary>A file that the host has read. Loading one never touches the disk.</summary>
    public sealed unsafe class MemoryFile
    {
        private readonly string name;
        private readonly byte[] bytes;
        private readonly Func<string, byte[]?>? readFile;

        /// <summary>
        /// The name is for messages, and its ending tells formats apart that have no signature.
        /// <paramref name="readFile"/> gives the bytes of a buffer or an image that the file names,
        /// or null if there is none. Such a name may lead anywhere.
        /// </summary>
        public MemoryFile(string name, byte[] bytes, Func<string, byte[]?>? readFile = null)
        {
            (this.name, this.readFile) = (name, readFile);
            this.bytes = bytes ?? throw new ArgumentNullException(nameof(bytes));
        }

        internal RawMemoryFile ToRaw(NativeCall call) => new()
        {
            Name = call.Text(name),
            Bytes = call.Pin(bytes),
            ByteCount = bytes.Length,
            ReadFile = readFile == null ? IntPtr.Zero : FileReader.Entry,
            User = readFile == null ? IntPtr.Zero : call.Context(new FileReader(call, readFile)),
        };

        internal RawMemoryFile* Pin(NativeCall call) => Api.Sized(call.Pin(new[] { ToRaw(call) }));
    }
}
