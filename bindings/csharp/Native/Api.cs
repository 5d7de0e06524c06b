using System;
using System.Runtime.InteropServices;

namespace Flounce.Native
{
    /// <summary>A C function that writes a list, with its other arguments bound.</summary>
    internal unsafe delegate Status Lister<T>(T* items, nint capacity, nint* count)
        where T : unmanaged;

    /// <summary>
    /// The C API, and its rules for errors, structs and lists. A uint32_t index is an int here, so
    /// FLOUNCE_NO_INDEX is -1, and a size_t is an nint.
    /// </summary>
    internal static unsafe partial class Api
    {
        private const string LibraryName = "flounce";
        private const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;
        private const UnmanagedType Bool = UnmanagedType.U1;

        public static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new FlounceException(
                    status, Text(flounce_last_error()), Library.GetLastDiagnostics());
            }
        }

        /// <summary>Gives what the call wrote to <paramref name="result"/>.</summary>
        public static T Check<T>(Status status, in T result)
        {
            Check(status);
            return result;
        }

        /// <summary>Sets the size of a struct that may grow, or of a list's first item.</summary>
        public static T* Sized<T>(T* first) where T : unmanaged
        {
            if (first != null)
            {
                *(int*)first = sizeof(T);
            }
            return first;
        }

        /// <summary>
        /// What to pin of a span. Debian's Mono lacks the method that fixed would call on it.
        /// </summary>
        public static ref T First<T>(ReadOnlySpan<T> items) =>
            ref MemoryMarshal.GetReference(items);

        public static string Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8) ?? "";

        public static string[] Texts(IntPtr* utf8, nint count) =>
            Array.ConvertAll(Copy(utf8, count), Text);

        /// <summary>A null list is empty, whatever its count.</summary>
        public static T[] Copy<T>(T* items, nint count) where T : unmanaged =>
            items == null ? Array.Empty<T>() : new Span<T>(items, checked((int)count)).ToArray();

        public static T[] ReadList<T>(Lister<T> list) where T : unmanaged
        {
            nint count;
            Check(list(null, 0, &count));
            var items = new T[count];
            fixed (T* first = items)
            {
                Check(list(first, items.Length, &count));
            }
            return items;
        }

        /// <summary>The count of a text includes its final zero.</summary>
        public static string ReadText(Lister<byte> list) =>
            System.Text.Encoding.UTF8.GetString(ReadList(list).AsSpan()[..^1]);
    }
}
