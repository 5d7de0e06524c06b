namespace Flounce.Tests;

/// <summary>Once its buffers have grown, nothing that a frame calls allocates.</summary>
internal static class GarbageTests
{
    public static void TheMeasureSeesGarbage() =>
        True(BytesOf(frame => GC.KeepAlive(new int[frame])) > 0);

    public static void UpdatingAndReading()
    {
        using var mascot = Figures.Load(Figures.Mascot);
        Model model = mascot.Blueprint.Model;
        using var dance = new Clip(model, 3);
        BoneTransform[] pose = model.GetRestPose();
        SkinBone[] skin = model.GetMeshes()[0].Skin;
        var (weights, matrices) = (new float[2], new Matrix4x4[pose.Length]);
        var (positions, normals) = (new Vector3[10_000], new Vector3[10_000]);
        var (contacts, lines) = (new Contact[1000], new DebugLine[20_000]);
        var (joints, softJoints) = (new StrandJoint[100], new SoftJoint[1000]);
        var snapshot = new byte[1 << 20];
        ExpectNone(frame =>
        {
            dance.Sample(frame * Figures.Step % dance.Info.Duration, pose, weights);
            dance.ApplyPhysicsSwitches(frame * Figures.Step, mascot);
            mascot.Update(
                new() { Pose = pose, MorphWeights = weights, Time = frame }, Figures.Step);
            mascot.GetLocalPose(pose);
            mascot.GetModelPose(pose);
            mascot.GetModelMatrices(matrices);
            mascot.GetSkinningMatrices(skin, matrices);
            mascot.GetMorphWeights(weights);
            mascot.GetVertexOffsets(0, positions, normals);
            mascot.GetSparseOffsets(0, positions, normals);
            mascot.GetVertices(0, positions, normals);
            mascot.GetClothVertices(0, positions, normals);
            mascot.GetClothTargets(0, positions);
            mascot.GetContacts(contacts);
            mascot.GetDebugLines(lines);
            mascot.GetStrandJoints(0, joints);
            mascot.GetSoftJoints(0, softJoints);
            _ = (mascot.Root, mascot.Counters, mascot.Timings, mascot.IsAsleep);
            _ = (mascot.GetBodyState(0), mascot.GetConstraintState(0), mascot.GetStrandState(0));
            mascot.Restore(snapshot.AsSpan(0, mascot.Snapshot(snapshot)));
            LeftHanded.Convert(pose);
            LeftHanded.Convert(matrices);
            LeftHanded.Convert(positions);
        });
    }

    public static void SteeringAndGrabbing()
    {
        using var pendulum = Figures.Pendulum();
        using var props = new PropSet();
        var shape = new Prop { Name = "手", Type = ShapeType.Sphere, Radius = 0.1F };
        PropHandle hand = props.Add(shape);
        pendulum.SetProps(props);
        Part bob = pendulum.Bob();
        ExpectNone(frame =>
        {
            props.Move(hand, Figures.Sway(frame));
            props.Change(hand, shape with { Radius = 0.1F + 0.001F * frame });
            pendulum.Update(default, Figures.Step);
            pendulum.Grab(bob, new Vector3(0, -Figures.Arm, 0));
            pendulum.Drag(Figures.Sway(frame).Position);
            pendulum.Release();
            pendulum.AddKick(new() { Velocity = new(0.01F) });
            pendulum.SetParameter(bob, "mass", 1 + frame);
            pendulum.SetWeight(bob, 0.5F);
            pendulum.SetWind(stackalloc[] { new WindLayer(Vector3.UnitX) }, new() { Strength = 1 });
            pendulum.SetMedium(Medium.Water with { Surface = -1 });
            pendulum.Cut();
        });
    }

    public static void Tracking()
    {
        using var belle = Figures.Load(Figures.Belle);
        using var humanoid = new Humanoid(belle.Blueprint.Model);
        using var decoder = new VmcDecoder();
        using var listener = new VmcListener("127.0.0.1:0");
        using var track = new PoseTrack(0.1);
        byte[] packet = TrackingTests.Packet;
        string expression = humanoid.GetExpressions()[0];
        ExpectNone(frame =>
        {
            double time = frame * Figures.Step;
            decoder.Receive(packet, time);
            decoder.Apply(time, humanoid);
            listener.Apply(humanoid);
            humanoid.SetRotation("head", Quaternion.Identity);
            humanoid.SetExpression(expression, 0.5F);
            track.Add(time, humanoid.Pose());
            belle.Update(track.Sample(time), Figures.Step);
        });
    }

    public static void Crowds()
    {
        Character[] members = [Figures.Pendulum(), Figures.Pendulum(), Figures.Pendulum()];
        BoneTransform[] pose = members[0].Blueprint.Model.GetRestPose();
        var crowd = new Crowd((count, task) => task(count - 1)) { SharesColliders = true };
        ExpectNone(frame =>
        {
            foreach (Character member in members)
            {
                crowd.Add(member, new() { Pose = pose, Root = Figures.Sway(frame), Time = frame });
            }
            crowd.Update(Figures.Step);
        });
    }

    internal static void ExpectNone(Action<int> play) => Equal(0, BytesOf(play));

    /// <summary>What 60 frames allocate, after the first.</summary>
    private static long BytesOf(Action<int> play)
    {
        play(0);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int frame = 1; frame <= 60; ++frame)
        {
            play(frame);
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
