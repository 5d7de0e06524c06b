namespace Flounce.Tests;

internal static class ClippingTests
{
    public static void AKneeCutsASkirtThatHasNoPhysics()
    {
        using var belle = Figures.Load(Figures.Belle, Figures.BelleRig);
        using var humanoid = new Humanoid(belle.Blueprint.Model);
        using var gauge = new ClippingGauge(belle.Blueprint);
        belle.SetWeight(Part.Whole, 0);
        belle.Update(default, 0);
        Equal(0, gauge.Measure(belle).Length);

        humanoid.SetRotation("leftUpperLeg", Quaternion.CreateFromAxisAngle(Vector3.UnitX, -1.2F));
        belle.Update(humanoid.Pose(), Figures.Step);
        Cut[] cuts = gauge.Measure(belle).ToArray();
        True(cuts.Length > 0);
        // They ring the raised leg, which is in front of the hips.
        float front = belle.ModelPose()[humanoid.GetRoles()["hips"]].Position.Z;
        True(cuts.Average(cut => cut.Start.X) > 0 && cuts.Average(cut => cut.End.Z) > front);

        GarbageTests.ExpectNone(_ => gauge.Measure(belle));
        using var stranger = Figures.Pendulum();
        Refuses(Status.BadInput, () => gauge.Measure(stranger));
    }
}
