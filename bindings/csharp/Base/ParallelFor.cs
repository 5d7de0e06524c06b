using System;

namespace Flounce
{
    /// <summary>
    /// Calls <paramref name="task"/> once for each index below <paramref name="count"/>, on any
    /// threads, and returns when all are done. What it leaves undone is done on the calling thread,
    /// and its exception is thrown after that.
    /// </summary>
    public delegate void ParallelFor(int count, Action<int> task);
}
