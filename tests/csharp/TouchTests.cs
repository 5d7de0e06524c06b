namespace Flounce.Tests;

internal static class TouchTests
{
    private static readonly Prop Ball =
        new() { Name = "球", Type = ShapeType.Sphere, Radius = 0.1F };

    public static void APropOfASetPushesTheBobAside()
    {
        using var pendulum = Figures.Pendulum();
        using var props = new PropSet();
        pendulum.SetProps(props);
        var place = new Vector3(-0.1F, -Figures.Arm, 0);
        PropHandle ball = props.Add(Ball with { Radius = 0.01F }, new(new Point(5, 0, 0)));
        props.Change(ball, Ball);
        props.Teleport(ball, new(place - Vector3.UnitX * 0.12F));
        for (int frame = 0; frame < 180; ++frame)
        {
            props.Move(ball, new(place - Vector3.UnitX * 0.001F * Math.Max(120 - frame, 0)));
            pendulum.Update(default, Figures.Step);
        }
        Near(Ball.Radius + Figures.Radius, Vector3.Distance(place, pendulum.Tip()), 0.003);
        Contact contact = pendulum.Contacts().Single();
        Equal((pendulum.Bob(), new Part(PartKind.Prop, ball.Index)), (contact.Part, contact.Other));
        Equal(("球", Library.NoIndex), (pendulum.GetPartName(contact.Other), contact.Character));
        Near(Vector3.Normalize(pendulum.Tip() - place), contact.Normal, 0.01);
        props.Remove(ball);
        Refuses(Status.NotFound, () => props.Move(ball, default));
    }

    public static void AFramePlacesAListOfProps()
    {
        using var pendulum = Figures.Pendulum();
        Vector3[] corners = [Vector3.Zero, Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ];
        using var props = new Props(Ball, new Prop { Type = ShapeType.Hull, Points = corners });
        pendulum.SetProps(props);
        var place = new Vector3(0, 0, 3);
        pendulum.Update(new() { Props = [new(-place), new(place)] }, 0);
        var faces = new DebugTriangle[pendulum.GetDebugTriangles(default)];
        pendulum.GetDebugTriangles(faces);
        DebugTriangle[] hull = [.. faces.Where(face => face.Part == new Part(PartKind.Prop, 1))];
        Equal(4, hull.Length);
        True(hull.All(face => corners.Contains(face.C.ToVector3() - place)));
    }

    public static void AHandHoldsAStrandAndLeavesItPosed()
    {
        using var model = Model.Create(Figures.PendulumBones);
        using var blueprint = Blueprint.Compile(model,
            """{"version": 1, "strands": [{"name": "cord", "roots": ["Hook"]}]}""");
        using var character = new Character(blueprint);
        Part cord = character.Find(PartKind.Strand, "cord");
        var target = new Vector3(0.3F, -0.4F, 0);
        character.Update(default, 0);
        character.Grab(cord, character.Tip(), hand: 3);
        character.Drag(target, hand: 3);
        character.Wait(1);
        var joints = new StrandJoint[4];
        character.GetStrandJoints(cord.Index, joints);
        Near(target, joints[0].Tip.ToVector3(), 1e-3);
        Near(Math.Asin(0.3 / 0.5), joints[0].Angle, 2e-3);

        (bool, bool) Holding()
        {
            character.Wait(0);
            StrandState state = character.GetStrandState(cord.Index);
            return (state.IsHeld, state.IsPosed);
        }
        Equal((true, false), Holding());
        character.LeavePosed(hand: 3);
        Equal((false, true), Holding());
        character.Unpose(cord);
        character.Grab(cord, target);
        character.Release();
        Equal((false, false), Holding());
    }
}
