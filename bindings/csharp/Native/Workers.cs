using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Flounce.Native
{
    /// <summary>The host's FlounceParallelFor and FlounceProgress, which share a pointer.</summary>
    internal sealed class Workers
    {
        // The fields keep the delegates, and so their entry points, alive.
        private static readonly LoopCallback Looping = OnLoop;
        private static readonly ProgressCallback Reporting = OnProgress;
        private static readonly IntPtr Loop = Marshal.GetFunctionPointerForDelegate(Looping);
        public static readonly IntPtr ProgressEntry =
            Marshal.GetFunctionPointerForDelegate(Reporting);

        private readonly NativeCall call;
        private ParallelLoop? spare;

        public Workers(NativeCall call) => this.call = call;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void LoopCallback(nint count, IntPtr task, IntPtr context, IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte ProgressCallback(double fraction, IntPtr user);

        public ParallelFor? ParallelFor { get; set; }

        public IProgress<double>? Progress { get; set; }

        public CancellationToken Cancellation { get; set; }

        public IntPtr ParallelForEntry => ParallelFor == null ? IntPtr.Zero : Loop;

        [MonoPInvokeCallback(typeof(LoopCallback))]
        private static void OnLoop(nint count, IntPtr task, IntPtr context, IntPtr user)
        {
            var self = NativeCall.Target<Workers>(user);
            try
            {
                // A task may start a loop of its own, which finds no spare.
                ParallelLoop loop = Interlocked.Exchange(ref self.spare, null) ?? new();
                loop.Run(self.ParallelFor!, (int)count, task, context);
                self.spare = loop;
            }
            catch (Exception exception)
            {
                self.call.Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(ProgressCallback))]
        private static byte OnProgress(double fraction, IntPtr user)
        {
            var self = NativeCall.Target<Workers>(user);
            try
            {
                self.Progress?.Report(fraction);
                self.Cancellation.ThrowIfCancellationRequested();
            }
            catch (Exception exception)
            {
                self.call.Fail(exception);
            }
            return self.call.HasFailed ? (byte)0 : (byte)1;
        }
    }
}
