using System;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    /// <summary>The host's FlounceReadFile.</summary>
    internal sealed unsafe class FileReader
    {
        // The field keeps the delegate, and so its entry point, alive.
        private static readonly ReadCallback Callback = OnRead;
        public static readonly IntPtr Entry = Marshal.GetFunctionPointerForDelegate(Callback);

        private readonly NativeCall call;
        private readonly Func<string, byte[]?> read;

        public FileReader(NativeCall call, Func<string, byte[]?> read) =>
            (this.call, this.read) = (call, read);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte* ReadCallback(IntPtr user, IntPtr name, nint* count);

        [MonoPInvokeCallback(typeof(ReadCallback))]
        private static byte* OnRead(IntPtr user, IntPtr name, nint* count)
        {
            var self = NativeCall.Target<FileReader>(user);
            try
            {
                byte[]? bytes = self.read(Api.Text(name));
                *count = bytes?.Length ?? 0;
                // Null means that there is no such file, so an empty one needs an address.
                return self.call.Pin(bytes is { Length: 0 } ? new byte[1] : bytes);
            }
            catch (Exception exception)
            {
                self.call.Fail(exception);
                return null;
            }
        }
    }
}
