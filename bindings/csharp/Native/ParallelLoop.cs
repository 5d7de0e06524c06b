using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Flounce.Native
{
    /// <summary>
    /// Runs each native task exactly once, and none after the loop's end, even if the host's
    /// parallel-for throws, repeats an index or returns early.
    /// </summary>
    internal sealed class ParallelLoop
    {
        private const int Waiting = 1;

        private readonly Action<int> runOne;
        private int[] states = Array.Empty<int>();
        private int unfinished;
        private NativeTask? task;
        private IntPtr taskEntry;
        private IntPtr taskContext;

        public ParallelLoop() => runOne = RunOne;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void NativeTask(nint index, IntPtr context);

        public void Run(ParallelFor parallelFor, int count, IntPtr entry, IntPtr context)
        {
            if (entry != taskEntry)
            {
                task = Marshal.GetDelegateForFunctionPointer<NativeTask>(entry);
            }
            (taskEntry, taskContext, unfinished) = (entry, context, count);
            Buffers.Reserve(ref states, count);
            for (int index = 0; index < count; ++index)
            {
                // A straggler of the last loop may take it at once, and must see the new task.
                Volatile.Write(ref states[index], Waiting);
            }
            try
            {
                parallelFor(count, runOne);
            }
            finally
            {
                Finish(count);
            }
        }

        private void RunOne(int index)
        {
            if (Interlocked.Exchange(ref states[index], 0) == Waiting)
            {
                task!(index, taskContext);
                Interlocked.Decrement(ref unfinished);
            }
        }

        private void Finish(int count)
        {
            for (int index = 0; index < count; ++index)
            {
                RunOne(index);
            }
            var wait = new SpinWait();
            while (Volatile.Read(ref unfinished) > 0)
            {
                wait.SpinOnce();
            }
        }
    }
}
