using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Flounce.Native
{
    /// <summary>
    /// Keeps in place all that one call's structs point to, and carries a callback's exception
    /// round the native code. Once disposed it can serve again, with no garbage.
    /// </summary>
    internal sealed unsafe class NativeCall : IDisposable
    {
        private readonly List<GCHandle> roots = new();
        private readonly List<IntPtr> texts = new();
        private readonly List<Lease> leases = new();
        private ExceptionDispatchInfo? fault;

        public bool HasFailed => Volatile.Read(ref fault) != null;

        /// <summary>An empty array is null.</summary>
        public T* Pin<T>(T[]? items) where T : unmanaged =>
            items is { Length: > 0 }
                ? (T*)Root(items, GCHandleType.Pinned).AddrOfPinnedObject()
                : null;

        /// <summary>Converts each item to a struct that begins with its size.</summary>
        public TRaw* List<T, TRaw>(IEnumerable<T> items, Func<T, TRaw> convert, out nint count)
            where TRaw : unmanaged
        {
            TRaw[] converted = items.Select(convert).ToArray();
            count = converted.Length;
            return Api.Sized(Pin(converted));
        }

        public IntPtr Text(string? text) => Text(text, out _);

        public IntPtr Text(string? text, out nint length)
        {
            length = Encoding.UTF8.GetByteCount(text ?? "");
            texts.Add(Marshal.StringToCoTaskMemUTF8(text));
            return texts[^1];
        }

        public IntPtr* Texts(IEnumerable<string> items, out nint count)
        {
            IntPtr[] pointers = items.Select(text => Text(text)).ToArray();
            count = pointers.Length;
            return Pin(pointers);
        }

        public IntPtr Hold(FlounceHandle handle)
        {
            leases.Add(new Lease(handle));
            return handle.DangerousGetHandle();
        }

        /// <summary>The user pointer by which a static callback finds its object.</summary>
        public IntPtr Context(object target) =>
            GCHandle.ToIntPtr(Root(target, GCHandleType.Normal));

        public static T Target<T>(IntPtr context) => (T)GCHandle.FromIntPtr(context).Target;

        /// <summary>Keeps the first exception, from any thread.</summary>
        public void Fail(Exception exception) =>
            Interlocked.CompareExchange(ref fault, ExceptionDispatchInfo.Capture(exception), null);

        /// <summary>A callback's exception is the cause of whatever status follows.</summary>
        public void Check(Status status)
        {
            fault?.Throw();
            Api.Check(status);
        }

        public void Dispose()
        {
            roots.ForEach(root => root.Free());
            roots.Clear();
            texts.ForEach(text => Marshal.FreeCoTaskMem(text));
            texts.Clear();
            leases.ForEach(lease => lease.Dispose());
            leases.Clear();
            fault = null;
        }

        private GCHandle Root(object target, GCHandleType type)
        {
            var root = GCHandle.Alloc(target, type);
            lock (roots) // Callbacks pin too, on any thread.
            {
                roots.Add(root);
            }
            return root;
        }
    }
}
