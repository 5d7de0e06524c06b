using System.Text;

namespace Flounce.Tests;

internal static class JobTests
{
    private static RigJob Bow => new()
    {
        ModelFile = Figures.Belle,
        RigFile = Figures.BelleRig,
        Clips = { "builtin:bow" },
    };

    public static void AutoRigFindsHairInMemory()
    {
        var file = new MemoryFile("belle.glb", File.ReadAllBytes("samples/belle/belle.glb"));
        FittedRig rig =
            new RigJob { Model = file }.AutoRig(FitOptions.Untried | FitOptions.NoCloth);
        using var model = Model.Load(file);
        using var blueprint = Blueprint.Compile(model, rig.Json);
        True(blueprint.GetParts(PartKind.Strand).Length > 0 && rig.Findings.Count > 0);
        Equal(0, blueprint.GetParts(PartKind.Cloth).Length);
    }

    public static void AnExportLoadsAgain()
    {
        var fractions = new List<double>();
        int loops = 0;
        RigJob job = Bow;
        job.ModelFile = "samples/belle/belle.glb";
        job.RigJson = File.ReadAllText(Figures.BelleRig);
        job.Progress = new Watcher(fractions.Add);
        job.ParallelFor = (count, task) =>
        {
            Interlocked.Increment(ref loops);
            Parallel.For(0, count, task);
        };
        using Vrm vrm = job.Export(
            new() { Authors = { "作者" }, Terms = { ["commercialUsage"] = "personalProfit" } });
        True(loops > 0 && fractions.Count > 0 && fractions.All(each => each is >= 0 and <= 1));
        True(vrm.Version == 1 && vrm.SpringCount > 0 && vrm.ColliderCount > 0);
        True(vrm.Deviation.Mean > 0 && vrm.Deviation.Mean < vrm.Deviation.Worst);
        True(vrm.GetParts().Any(part => part is { Name: "hair", Kind: PartKind.Strand }));
        True(vrm.GetLosses().Any(loss => loss.Parts.Contains("skirt")));

        using var scratch = new Scratch();
        File.WriteAllText(scratch["出力.vrm"], "precious");
        Refuses(Status.BadInput, () => vrm.Write(scratch["出力.vrm"]));
        vrm.Write(scratch["出力.vrm"], force: true);
        True(vrm.GetBytes().SequenceEqual(File.ReadAllBytes(scratch["出力.vrm"])));
        string text = Encoding.UTF8.GetString(vrm.GetBytes());
        True(text.Contains("作者") && text.Contains("personalProfit"));
        using var loaded = Blueprint.Load(scratch["出力.vrm"]);
        True(loaded.GetParts(PartKind.Strand).Length > 0);
    }

    public static void ATokenStopsTheWork()
    {
        using var source = new CancellationTokenSource();
        var fractions = new List<double>();
        RigJob job = Bow;
        job.Progress = new Watcher(fraction =>
        {
            fractions.Add(fraction);
            source.Cancel();
        });
        var stopped = Throws<OperationCanceledException>(() => job.Fit(cancellation: source.Token));
        Equal(source.Token, stopped.CancellationToken);
        True(fractions.Max() < 0.5);
    }

    public static void AnExceptionInProgressStopsTheWork()
    {
        RigJob job = Bow;
        job.Progress = new Watcher(_ => throw new TimeoutException());
        Throws<TimeoutException>(() => job.Export());
    }

    public static void AJobReadsClipsFromMemory()
    {
        RigJob job = Bow;
        job.ClipFiles.Add(new MemoryFile("壊れた.vmd", [1, 2, 3]));
        True(Refuses(Status.BadInput, () => job.Export()).Message.Contains("壊れた.vmd"));
    }

    /// <summary>Unlike Progress, it is called at once, on the worker's thread.</summary>
    private sealed class Watcher(Action<double> watch) : IProgress<double>
    {
        public void Report(double value) => watch(value);
    }
}
