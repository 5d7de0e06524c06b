using System.Reflection;

namespace Flounce.Tests;

internal static class DisposalTests
{
    public static void WhatIsLeftWorksInAnyOrder()
    {
        foreach (int[] order in Orders([0, 1, 2, 3, 4]))
        {
            var model = Model.Create(Figures.PendulumBones);
            var blueprint = Blueprint.Compile(model, Figures.PendulumRig);
            Character wearer = new(blueprint), charm = new(blueprint);
            var props = new PropSet();
            props.Add(new() { Type = ShapeType.Plane }, new(new Point(0, -9, 0)));
            wearer.SetProps(props);
            charm.Attach(wearer, 1);
            List<(IDisposable Handle, Action Use)> all =
            [
                (model, () => Equal(1, model.FindBone("振り子"))),
                (blueprint, () => Equal("振り子", blueprint.Model.GetBones()[1].Name)),
                (wearer, () => wearer.Wait(0.05)),
                (charm, () => charm.Wait(0.05)),
                (props, () => props.Add(default)),
            ];
            for (int gone = 1; gone <= order.Length; ++gone)
            {
                all[order[gone - 1]].Handle.Dispose();
                Action[] uses = Array.ConvertAll(order, index => all[index].Use);
                Array.ForEach([.. uses.Skip(gone)], use => use());
                Array.ForEach([.. uses.Take(gone)], use => Throws<ObjectDisposedException>(use));
            }
        }
    }

    public static void EveryMethodOfEveryHandleRefusesAfterwards()
    {
        var belle = Figures.Load(Figures.Belle);
        Model model = belle.Blueprint.Model;
        FlounceHandle[] handles =
        [
            belle,
            belle.Blueprint,
            model,
            new Humanoid(model),
            Clip.Load(model, "builtin:bow"),
            new PropSet(),
            new PoseTrack(0.1),
            new VmcDecoder(),
            new VmcListener("127.0.0.1:0"),
        ];
        Array.ForEach(handles, handle => handle.Dispose());
        Array.ForEach(handles, handle => handle.Dispose());
        object? Argument(Type type) =>
            type.IsByRef ? Argument(type.GetElementType()!)
            : type.IsArray ? Array.CreateInstance(type.GetElementType()!, 0)
            : type == typeof(string) ? ""
            : type == typeof(Props) ? new Props()
            : type.IsValueType ? Activator.CreateInstance(type)
            : handles.Single(type.IsInstanceOfType);
        static bool IsSpan(Type type) => (type.GetElementType() ?? type).IsByRefLike;
        var calls =
            from handle in handles
            from method in handle.GetType()
                .GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly)
            let types = method.GetParameters().Select(each => each.ParameterType)
            // Reflection cannot pass spans, and a wearer is not native.
            where !types.Append(method.ReturnType).Any(IsSpan) && method.Name != "get_Wearer"
            select (Action)(() => method.Invoke(handle, [.. types.Select(Argument)]));
        True(calls.Count() > 90);
        foreach (Action call in calls)
        {
            Exception? thrown = Throws<TargetInvocationException>(call).InnerException;
            True(thrown is ObjectDisposedException, $"no {thrown}");
        }
    }

    public static void WhatIsBorrowedGoesWithItsOwner()
    {
        using var pendulum = Figures.Pendulum();
        pendulum.Blueprint.Model.Dispose();
        pendulum.Blueprint.Dispose();
        Blueprint blueprint = pendulum.Blueprint;
        Model model = blueprint.Model;
        Equal(2, model.GetBones().Length);
        pendulum.SetBlueprint(blueprint);
        Throws<ObjectDisposedException>(() => blueprint.GetRig());
        Throws<ObjectDisposedException>(() => model.GetBones());
        Throws<ObjectDisposedException>(() => new Character(blueprint));
        Equal(2, pendulum.Blueprint.Model.GetBones().Length);
    }

    public static void TheCollectorLeavesWhatIsInUse()
    {
        static (Model, Character) Orphans()
        {
            var charm = Figures.Pendulum();
            charm.Attach(Figures.Pendulum(), 0);
            return (Figures.Pendulum().Blueprint.Model, charm);
        }
        var (model, charm) = Orphans();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Equal("振り子", model.GetBones()[1].Name);
        charm.Wearer!.Update(new() { Root = Figures.Sway(5) }, 0);
        charm.Update(default, 0);
        Equal(Figures.Sway(5), charm.Root);
    }

    public static void AFrameOutlivesItsTrack()
    {
        var track = new PoseTrack(0);
        track.Add(0, new() { Pose = [new(Vector3.One)] });
        Frame frame = track.Sample(0);
        track.Dispose();
        Equal(new BoneTransform(Vector3.One), frame.Pose.ToArray().Single());
    }

    public static void ACrowdPutsOffDisposalUntilItHasFinished()
    {
        Character first = Figures.Pendulum(), second = Figures.Pendulum();
        var crowd = new Crowd((count, task) => first.Dispose());
        void Play()
        {
            crowd.Add(second, default);
            crowd.Add(first, default);
            crowd.Update(Figures.Step);
        }
        Play();
        True(first.IsClosed);
        Throws<ObjectDisposedException>(Play);
        second.Dispose();
        True(second.IsClosed, "the failed update to let go");
    }

    private static IEnumerable<int[]> Orders(int[] items) => items.Length == 0 ? [[]] :
        from first in items
        from rest in Orders([.. items.Except([first])])
        select rest.Prepend(first).ToArray();
}
