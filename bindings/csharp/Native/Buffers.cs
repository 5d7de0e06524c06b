using System;

namespace Flounce.Native
{
    /// <summary>Arrays that last between frames, and make garbage only as they grow.</summary>
    internal static class Buffers
    {
        public static void Reserve<T>(ref T[] buffer, int count)
        {
            if (buffer.Length < count)
            {
                Array.Resize(ref buffer, Math.Max(count, 2 * buffer.Length));
            }
        }

        public static ReadOnlySpan<T> Keep<T>(ReadOnlySpan<T> items, ref T[] buffer)
        {
            Reserve(ref buffer, items.Length);
            items.CopyTo(buffer);
            return buffer.AsSpan(0, items.Length);
        }
    }
}
