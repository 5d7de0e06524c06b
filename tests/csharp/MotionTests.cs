using System.Globalization;
using System.Text.RegularExpressions;

namespace Flounce.Tests;

internal static class MotionTests
{
    public static void APendulumKeepsTime()
    {
        using var pendulum = Figures.Pendulum();
        Near(1, Period(pendulum) / TextbookPeriod(gravity: 10), 0.005);
    }

    public static void AParameterChangesThePeriod()
    {
        using var pendulum = Figures.Pendulum();
        pendulum.SetParameter(Part.Whole, "gravity", [0, -2.5, 0]);
        Near(1, Period(pendulum) / TextbookPeriod(gravity: 2.5), 0.005);
    }

    public static void AnImpulseIsSharedWithTheSpin()
    {
        using var pendulum = Figures.Pendulum();
        pendulum.Update(default, 0);
        pendulum.AddImpulse(pendulum.Bob().Index, new(0.2F, 0, 0), new Point(0, -Figures.Arm, 0));
        pendulum.Update(default, Figures.Step);
        // v = J/m · L² / (L² + 2/5 r²)
        float speed = 0.2F / 2 * 0.25F / (0.25F + 0.4F * 0.01F);
        BodyState bob = pendulum.GetBodyState(pendulum.Bob().Index);
        Equal(1, bob.Bone);
        Near(new Vector3(speed, 0, 0), bob.LinearVelocity, 0.002);
        Near(new Vector3(0, 0, speed / Figures.Arm), bob.AngularVelocity, 0.004);
        Near(0, pendulum.GetConstraintState(0).Gap, 1e-4);
    }

    public static void TheMascotMovesAsOnTheCommandLine() => MatchTrace(Figures.Mascot, "dance");

    public static void ARealVrmMovesAsOnTheCommandLine() =>
        MatchTrace(Machine.RealModel("vrm/Godette.vrm"), "builtin:dance");

    public static void ARealPmxMovesAsOnTheCommandLine() => MatchTrace(
        Machine.RealModel("pmx/gene/Gene_light.pmx"), Machine.RealModel("pmx/gene/apology.vmd"),
        hasFloor: true);

    public static void ASnapshotReplaysToTheBit()
    {
        using var mascot = Figures.Load(Figures.Mascot);
        mascot.Update(default, 0);
        mascot.AddKick(new() { Velocity = Vector3.UnitX });
        byte[] saved = mascot.Snapshot();
        mascot.Wait(0.1);
        BoneTransform[] first = mascot.ModelPose();
        mascot.Restore(saved);
        True(!first.SequenceEqual(mascot.ModelPose()));
        mascot.Wait(0.1);
        Same(first, mascot.ModelPose());
    }

    public static void WindLeansAStrandDownwind()
    {
        using var model = Model.Create(Figures.PendulumBones);
        using var blueprint = Blueprint.Compile(model,
            """{"version": 1, "strands": [{"name": "cord", "roots": ["Hook"], "stiffness": 0}]}""");
        using Character byLayers = new(blueprint), byFrame = new(blueprint);
        using Character airless = new(blueprint);
        var wind = new Vector3(0, 0, 4);
        byLayers.SetWind([default, new(wind, height: -5), new(wind, height: -0.001)]);
        airless.SetMedium(default);
        for (int frame = 0; frame < 30; ++frame)
        {
            byLayers.Update(new() { Root = new(new Point(0, -1, 0)) }, Figures.Step);
            byFrame.Update(new() { Wind = wind }, Figures.Step);
            airless.Update(new() { Wind = wind }, Figures.Step);
        }
        True(byFrame.Tip().Z > 0.01);
        Near(byFrame.Tip(), byLayers.Tip(), 1e-4);
        Near(0, airless.Tip().Z, 1e-6);
    }

    private static double TextbookPeriod(double gravity) => 2 * Math.PI * Math.Sqrt(
        (Figures.Arm * Figures.Arm + 0.4 * Figures.Radius * Figures.Radius) /
        (gravity * Figures.Arm));

    /// <summary>The mean of five swings; s.</summary>
    private static double Period(Character pendulum)
    {
        pendulum.Update(default, 0);
        pendulum.AddKick(new() { Velocity = new(0.05F, 0, 0) });
        var (swings, before) = (0, 0F);
        for (int frame = 1; frame < 2000; ++frame)
        {
            pendulum.Update(default, Figures.Step);
            float x = pendulum.Tip().X;
            if (before < 0 && x >= 0 && ++swings == 5)
            {
                return (frame - x / (x - before)) * Figures.Step / swings;
            }
            before = x;
        }
        return double.NaN;
    }

    private static void MatchTrace(string file, string clipName, bool hasFloor = false)
    {
        string[] trace = Machine
            .Flounce("simulate", file, "--clip", clipName, "--duration=1", "--trace=-", "--quiet")
            .TrimEnd().Split('\n');
        Equal(61, trace.Length);
        using var character = Figures.Load(file);
        using var floor = new Props(hasFloor ? [new Prop { Type = ShapeType.Plane }] : []);
        character.SetProps(floor);
        Model model = character.Blueprint.Model;
        int own = Array.FindIndex(model.GetClips(), each => each.Name == clipName);
        using Clip clip = own >= 0 ? new Clip(model, own) : Clip.Load(model, clipName);
        BoneTransform[] pose = model.GetRestPose();
        var weights = new float[model.GetMorphs().Length];
        for (int frame = 0; frame < trace.Length; ++frame)
        {
            clip.Sample(frame / 60.0, pose, weights);
            clip.ApplyPhysicsSwitches(frame / 60.0, character);
            character.Update(new() { Pose = pose, MorphWeights = weights }, Figures.Step);
        }
        Vector3[] traced =
        [
            .. from match in Regex.Matches(trace[^1], @"""position"":\[([^]]*)\]")
               let xyz = Array.ConvertAll(
                   match.Groups[1].Value.Split(','),
                   number => float.Parse(number, CultureInfo.InvariantCulture))
               select new Vector3(xyz[0], xyz[1], xyz[2]),
        ];
        BoneTransform[] shown = character.ModelPose();
        Equal(traced.Length, shown.Length);
        for (int bone = 0; bone < shown.Length; ++bone)
        {
            Near(traced[bone], shown[bone].Position, 1e-5);
        }
    }
}
