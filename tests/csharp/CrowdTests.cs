namespace Flounce.Tests;

internal static class CrowdTests
{
    public static void ACrowdMovesAsItsMembersDoAlone()
    {
        int loops = 0;
        ParallelFor?[] ways =
        [
            null,
            (count, task) => Parallel.For(0, count, task),
            (count, task) => ++loops, // It does nothing.
            (count, task) => Parallel.For(0, 2 * count, index => task(index / 2)),
            (count, task) => Task.Run(() => Parallel.For(0, count, task)), // It does not wait.
        ];
        foreach (ParallelFor? way in ways)
        {
            var crowd = new Crowd(way);
            Character[] members = [.. Enumerable.Range(0, 5).Select(_ => Figures.Pendulum())];
            Character[] loners = [.. members.Select(_ => Figures.Pendulum())];
            for (int frame = 0; frame < 30; ++frame)
            {
                for (int index = 0; index < members.Length; ++index)
                {
                    BoneTransform[] pose = [new(new(0, 0, 0.001F * frame * index))];
                    var input = new Frame { Pose = pose, Root = Figures.Sway(frame + index) };
                    loners[index].Update(input, Figures.Step);
                    crowd.Add(members[index], input);
                    pose[0] = default;
                }
                crowd.Update(Figures.Step);
            }
            Same(loners.SelectMany(Figures.ModelPose), members.SelectMany(Figures.ModelPose));
        }
        True(loops >= 30);
    }

    public static void AnExceptionInTheLoopComesOutAfterTheUpdate()
    {
        using Character first = Figures.Pendulum(), second = Figures.Pendulum();
        Crowd crowd = null!;
        crowd = new Crowd((count, task) => crowd.Update(0));
        crowd.Add(first, default);
        crowd.Add(second, new() { Root = Figures.Sway(5) });
        Throws<InvalidOperationException>(() => crowd.Update(Figures.Step));
        Equal(Figures.Sway(5), second.Root);
        crowd.Update(Figures.Step);
    }

    public static void AnAccessoryRidesItsWearer()
    {
        using Character wearer = Figures.Pendulum(), charm = Figures.Pendulum();
        charm.Attach(wearer, bone: 1);
        var crowd = new Crowd();
        crowd.Add(charm, default);
        crowd.Add(wearer, new() { Root = new(new Point(1, 2, 3)) });
        crowd.Update(0);
        Near(new Vector3(1, 2 - Figures.Arm, 3), charm.Root.Position.ToVector3(), 1e-6);
        charm.Detach();
        charm.Update(default, 0);
        Equal((null, default(Point)), (charm.Wearer, charm.Root.Position));
    }

    public static void NeighboursFeelOneAnother()
    {
        using Character left = Figures.Load(Figures.Mascot), right = new(left.Blueprint);
        int ContactsWithRight(Crowd crowd)
        {
            for (int frame = 0; frame < 5; ++frame)
            {
                crowd.Add(left, default);
                crowd.Add(right, new() { Root = new(new Point(0.25, 0, 0)) });
                crowd.Update(Figures.Step);
            }
            return left.Contacts().Count(contact => contact.Character == 1);
        }
        Equal(0, ContactsWithRight(new Crowd()));
        True(ContactsWithRight(new Crowd { SharesColliders = true }) > 0);
    }
}
