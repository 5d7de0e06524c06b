using System;
using System.Collections.Generic;
using System.Threading;
using Flounce.Native;
using static Flounce.Native.Api;

namespace Flounce
{
    /// <summary>Limits on auto-rig and fitting.</summary>
    [Flags]
    public enum FitOptions
    {
        /// <summary>No limits.</summary>
        None = 0,

        /// <summary>Uses only what a VRM can hold, so that export loses nothing.</summary>
        ForVrm = 1,

        /// <summary>Moves bones alone, for a host that draws no cloth.</summary>
        NoCloth = 2,

        /// <summary>Leaves out the search for less clipping.</summary>
        Untried = 4,
    }

    /// <summary>
    /// A model and its rig, to be rigged, fitted or exported. Each takes seconds, and blocks.
    /// Cancelling is an <see cref="OperationCanceledException"/>.
    /// </summary>
    public sealed unsafe class RigJob
    {
        /// <summary>Without it or <see cref="Model"/>, the rig file names the model.</summary>
        public string? ModelFile { get; set; }

        /// <summary>
        /// In place of <see cref="ModelFile"/>. Nothing is then copied from the disk.
        /// </summary>
        public MemoryFile? Model { get; set; }

        /// <summary>
        /// With no rig, it is the <c>NAME.rig.json</c> beside a model file, or else the model's own
        /// physics.
        /// </summary>
        public string? RigFile { get; set; }

        /// <summary>
        /// In place of <see cref="RigFile"/>, which then only names it and its folder.
        /// </summary>
        public string? RigJson { get; set; }

        /// <summary>
        /// Files or <c>builtin:</c> names to try. With none, a humanoid is tried on all the
        /// built-in motions.
        /// </summary>
        public IList<string> Clips { get; } = new List<string>();

        /// <summary>Clips that the host has read, to be tried after those.</summary>
        public IList<MemoryFile> ClipFiles { get; } = new List<MemoryFile>();

        /// <summary>Shares out the work. With null it is all on the calling thread.</summary>
        public ParallelFor? ParallelFor { get; set; }

        /// <summary>Takes the fraction that is done, on one thread at a time.</summary>
        public IProgress<double>? Progress { get; set; }

        /// <summary>
        /// Rigs the model's hair, tails, ears and clothes anew, and fits them. Only a rig that the
        /// job gives is kept, and added to.
        /// </summary>
        public FittedRig AutoRig(
            FitOptions options = default, CancellationToken cancellation = default)
        {
            using var call = new NativeCall();
            RawJob job = ToRaw(call, cancellation);
            return new FittedRig(
                flounce_autorig(Sized(&job), options, out IntPtr made), made, call);
        }

        /// <summary>Adjusts the rig so that hair and clothes cut the body less.</summary>
        public FittedRig Fit(FitOptions options = default, CancellationToken cancellation = default)
        {
            using var call = new NativeCall();
            RawJob job = ToRaw(call, cancellation);
            return new FittedRig(flounce_fit(Sized(&job), options, out IntPtr made), made, call);
        }

        /// <summary>
        /// Writes the rig into the model as its spring bones, in memory. A VRM keeps all else, and
        /// any other humanoid becomes a VRM 1.0.
        /// </summary>
        public Vrm Export(ExportOptions? options = null, CancellationToken cancellation = default)
        {
            using var call = new NativeCall();
            RawJob job = ToRaw(call, cancellation);
            RawExportOptions meta = options?.ToRaw(call) ?? default;
            Status status = flounce_vrm_export(Sized(&job), Sized(&meta), out IntPtr made);
            return new Vrm(status, made, call);
        }

        private RawJob ToRaw(NativeCall call, CancellationToken cancellation)
        {
            cancellation.ThrowIfCancellationRequested();
            var workers = new Workers(call)
            {
                ParallelFor = ParallelFor,
                Progress = Progress,
                Cancellation = cancellation,
            };
            var job = new RawJob
            {
                ModelFile = call.Text(ModelFile),
                Model = Model == null ? null : Model.Pin(call),
                RigFile = call.Text(RigFile),
                Progress = Workers.ProgressEntry,
                ParallelFor = workers.ParallelForEntry,
                User = call.Context(workers),
            };
            job.RigText = call.Text(RigJson, out job.RigLength);
            job.Clips = call.Texts(Clips, out job.ClipCount);
            job.ClipFiles = call.List(ClipFiles, file => file.ToRaw(call), out job.ClipFileCount);
            return job;
        }
    }
}
