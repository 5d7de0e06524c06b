namespace Flounce.Tests;

internal static class BadInputTests
{
    public static void ARigsMistakeHasItsPlace()
    {
        using var model = Model.Create(Figures.PendulumBones);
        string rig = Figures.PendulumRig.Replace("振り子", "振子");
        var refusal = Refuses(Status.BadInput, () => Blueprint.Compile(model, rig, "揺れ.json"));
        Diagnostic found = refusal.Diagnostics[0];
        Equal((Severity.Error, "揺れ.json", 4L, "bodies[1].bone"),
            (found.Severity, found.File, found.Line, found.Path));
        True(found.Message.Contains("振子") && refusal.Message.Contains(found.ToString()));
    }

    public static void ACharacterRefusesAndCarriesOn()
    {
        using var pendulum = Figures.Pendulum();
        pendulum.Update(default, 0);
        byte[] before = pendulum.Snapshot();
        Refuses(Status.BadInput, () => pendulum.Update(new() { Pose = new BoneTransform[3] }, 1));
        Refuses(Status.ShortBuffer, () => pendulum.GetLocalPose(new BoneTransform[1]));
        Refuses(Status.BadIndex, () => pendulum.GetBodyState(-1));
        Refuses(Status.BadIndex, () => pendulum.Drag(default, Character.MaxHands));
        Refuses(Status.NotFound, () => pendulum.Find(PartKind.Strand, "hair"));
        Refuses(Status.BadInput, () => pendulum.SetParameter(pendulum.Bob(), "mass", -1));
        Refuses(Status.BadInput, () => pendulum.Scale = new(float.NaN));
        Refuses(Status.Unsupported, () => pendulum.Solver = (Solver)9);
        Refuses(Status.BadInput, () => pendulum.Restore(before.AsSpan(1)));
        Refuses(Status.BadInput, () => pendulum.Attach(pendulum, 0));
        Refuses(Status.BadInput, () => new Humanoid(pendulum.Blueprint.Model));
        Same(before, pendulum.Snapshot());
    }

    public static unsafe void NullIsAnException()
    {
        using var pendulum = Figures.Pendulum();
        Throws<ArgumentNullException>(() => new Character(null!));
        Throws<ArgumentNullException>(() => new Crowd().Add(null!, default));
        Throws<ArgumentNullException>(() => pendulum.Blueprint.Dress(new Wear(null!)));
        Refuses(Status.NullArgument, () => pendulum.Find(PartKind.Body, null!));
        Refuses(Status.NullArgument, () => Model.Load((string)null!));
        Refuses(Status.NullArgument, () => Model.FromAssimpScene(null));
        Refuses(Status.NullArgument, () => new RigJob().Fit());
        GC.Collect(); // Half-made handles must be safe to finalize.
        GC.WaitForPendingFinalizers();
    }

    public static void ShortArraysNeverReachC()
    {
        Action<ModelMesh>[] faults =
        [
            mesh => mesh.Normals = new Vector3[2],
            mesh => mesh.Uvs = new Vector2[2],
            mesh => mesh.Colors = new Vector4[2],
            mesh => mesh.FileVertices = new int[2],
            mesh => mesh.Influences = new Influence[2],
            mesh => mesh.Influences = new Influence[4],
        ];
        foreach (Action<ModelMesh> spoil in faults)
        {
            ModelMesh mesh = ModelTests.Sail;
            spoil(mesh);
            Throws<ArgumentException>(() => Model.Create(Figures.PendulumBones, [mesh]));
        }
        Model Morphed(MorphTarget target) =>
            Model.Create(Figures.PendulumBones, [ModelTests.Sail], [new("a")], [target]);
        Throws<ArgumentException>(() => Morphed(new(0, 0, new Vector3[2])));
        Throws<ArgumentException>(() => Morphed(new(0, 0, new Vector3[3], new Vector3[2])));
        Throws<ArgumentException>(() => Morphed(new(0, 1, new Vector3[3])));
        Refuses(Status.NullArgument, () => Morphed(new(0, 0, [])));

        using var mascot = Figures.Load(Figures.Mascot);
        Refuses(
            Status.ShortBuffer, () => mascot.GetVertices(0, new Vector3[10_000], new Vector3[1]));
    }

    public static void BrokenFilesAreRefused()
    {
        byte[] whole = File.ReadAllBytes(Figures.Mascot);
        Refuses(Status.BadInput, () => Model.Load(new MemoryFile("a.glb", [.. whole.Take(999)])));
        Refuses(Status.BadInput, () => Model.Load(new MemoryFile("a.glb", [])));
    }

    public static void ACrowdTakesEachCharacterOnce()
    {
        using var pendulum = Figures.Pendulum();
        var crowd = new Crowd();
        crowd.Add(pendulum, default);
        crowd.Add(pendulum, default);
        Refuses(Status.BadInput, () => crowd.Update(Figures.Step));
    }
}
