namespace Flounce.Tests;

/// <summary>The characters that the tests share.</summary>
internal static class Figures
{
    public const string Mascot = "samples/mascot/mascot.glb";
    public const string Belle = "samples/belle/belle.vrm";
    public const string BelleRig = "samples/belle/strands.rig.json";
    public const double Step = 1 / 60.0; // s.
    public const float Arm = 0.5F; // m.
    public const float Radius = 0.1F; // m.

    public const string PendulumRig = """
        {"version": 1,
         "bodies": [
           {"name": "hook", "bone": "Hook", "mass": 0},
           {"name": "錘", "bone": "振り子", "mass": 2, "linearDamping": 0, "angularDamping": 0,
            "shape": {"type": "sphere", "radius": 0.1}}],
         "constraints": [{"a": "hook", "b": "錘", "angular": {"lower": -45, "upper": 45}}]}
        """;

    public static Bone[] PendulumBones => [new("Hook"), new("振り子", 0, new(new(0, -Arm, 0)))];

    public static Character Pendulum()
    {
        using var model = Model.Create(PendulumBones);
        using var blueprint = Blueprint.Compile(model, PendulumRig);
        return new Character(blueprint);
    }

    public static Character Load(string model, string? rig = null)
    {
        using var blueprint = Blueprint.Load(model, rig);
        return new Character(blueprint);
    }

    public static Part Bob(this Character pendulum) => pendulum.Find(PartKind.Body, "錘");

    public static Part Find(this Character character, PartKind kind, string name) =>
        character.Blueprint.FindPart(kind, name);

    public static void Wait(this Character character, double seconds)
    {
        for (int frame = 0; frame <= seconds / Step; ++frame)
        {
            character.Update(default, Step);
        }
    }

    public static BoneTransform[] ModelPose(this Character character)
    {
        var pose = new BoneTransform[character.GetModelPose(default)];
        character.GetModelPose(pose);
        return pose;
    }

    public static Vector3 Tip(this Character character) => character.ModelPose()[^1].Position;

    public static Contact[] Contacts(this Character character)
    {
        var contacts = new Contact[1024];
        return contacts.AsSpan(0, character.GetContacts(contacts)).ToArray();
    }

    /// <summary>A root that sways from side to side.</summary>
    public static WorldTransform Sway(int frame) =>
        new(new Point(0.1 * Math.Sin(frame * 0.1), 0, 0));
}
