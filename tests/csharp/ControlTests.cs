using System.Text.RegularExpressions;

namespace Flounce.Tests;

internal static class ControlTests
{
    public static void WhatIsSetIsRead()
    {
        using var pendulum = Figures.Pendulum();
        var detail = new Detail { Rate = 0.5F, Flags = DetailOptions.NoCloth };
        Equal(false, pendulum.IsPaused);
        (pendulum.IsPaused, pendulum.Solver, pendulum.Detail) = (true, Solver.Wide, detail);
        (pendulum.Scale, pendulum.ColliderGroups) = (new(1, 2, 3), (Groups)int.MinValue);
        pendulum.SetWeight(pendulum.Bob(), 0.25F);
        pendulum.SetBoneScale(1, new(2));
        pendulum.SetPropMask(Part.Whole, ~Groups.Characters);
        var far = new WorldTransform(new Point(1e9 + 0.125, 0, 0));
        pendulum.Update(new() { Root = far }, 0);

        Equal((true, Solver.Wide), (pendulum.IsPaused, pendulum.Solver));
        Equal((detail.Rate, detail.Flags), (pendulum.Detail.Rate, pendulum.Detail.Flags));
        Equal(new Vector3(1, 2, 3), pendulum.Scale);
        Equal((Groups)int.MinValue, pendulum.ColliderGroups);
        Equal((0.25F, 1F), (pendulum.GetWeight(pendulum.Bob()), pendulum.GetWeight(Part.Whole)));
        Equal(new Vector3(2), pendulum.GetBoneScale(1));
        Equal(~Groups.Characters, pendulum.GetPropMask(Part.Whole));
        Equal(far, pendulum.Root);
    }

    public static void ParametersAreNumbersOrJson()
    {
        using var mascot = Figures.Load(Figures.Mascot);
        Part tail = mascot.Find(PartKind.Strand, "tail");
        var numbers = new double[2];
        mascot.SetParameter(tail, "stiffness", [2, 0.5]);
        Equal("[2,0.5]", Regex.Replace(mascot.GetParameterJson(tail, "stiffness"), @"\s|\.0", ""));
        mascot.SetParameterJson(tail, "stiffness", "[3, 0.25]");
        Equal(2, mascot.GetParameter(tail, "stiffness", numbers));
        Same([3, 0.25], numbers);
        RigParameter drag = mascot.ListParameters(tail).Single(field => field.Path == "drag");
        Equal((true, 0.0, 1.0), (drag.IsInUse, drag.Min, drag.Max));
    }

    public static void EachWayOfStoppingLeavesThePendulumHanging()
    {
        Action<Character>[] ways =
        [
            pendulum => pendulum.Reset(),
            pendulum => pendulum.Teleport(TeleportKind.Reset),
            pendulum => pendulum.SetWeight(Part.Whole, 0),
            pendulum => pendulum.SetKinematic(pendulum.Bob().Index, true),
        ];
        foreach (Action<Character> stop in ways)
        {
            using var pendulum = Figures.Pendulum();
            pendulum.Update(default, 0);
            pendulum.AddKick(new() { Velocity = Vector3.UnitX });
            stop(pendulum);
            pendulum.Wait(0.3);
            Near(new Vector3(0, -Figures.Arm, 0), pendulum.Tip(), 1e-3);
        }
    }

    public static void CountersCount()
    {
        using var pendulum = Figures.Pendulum();
        pendulum.WarmUp(1);
        pendulum.Update(default, 0);
        True(pendulum.Counters.Steps >= 60);
        pendulum.Update(default, 5);
        pendulum.Update(new() { Wind = new(float.NaN) }, Figures.Step);
        Equal((1L, 1L), (pendulum.Counters.CappedUpdates, pendulum.Counters.BadInputs));
        Equal(false, pendulum.IsAsleep);
        pendulum.Wait(2);
        Equal(true, pendulum.IsAsleep);
    }
}
