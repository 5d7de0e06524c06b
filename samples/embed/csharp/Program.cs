// A C# host. It times a pendulum of its own against the textbook, and plays an avatar if one is
// named. FOLDER is the one that holds Flounce's package:
//
//   dotnet restore --source FOLDER
//   dotnet run --no-restore [AVATAR]
using System;
using System.Numerics;
using Flounce;

const double Step = 1 / 120.0; // s.

try
{
    bool keepsTime = SwingPendulum();
    foreach (string file in args)
    {
        PlayAvatar(file);
    }
    return keepsTime ? 0 : 1;
}
catch (FlounceException refusal)
{
    Console.Error.WriteLine(refusal.Message);
    return 1;
}

static bool SwingPendulum()
{
    const string Rig = """
        {"version": 1,
         "bodies": [
           {"name": "hook", "bone": "Hook", "mass": 0},
           {"name": "bob", "bone": "Bob", "linearDamping": 0, "angularDamping": 0,
            "shape": {"type": "sphere", "radius": 0.1}}],
         "constraints": [{"a": "hook", "b": "bob", "angular": {"lower": -45, "upper": 45}}]}
        """;
    using var model = Model.Create([
        new Bone("Hook"),
        new Bone("Bob", parent: 0, new BoneTransform(new Vector3(0, -0.5F, 0))),
    ]);
    using var blueprint = Blueprint.Compile(model, Rig);
    using var pendulum = new Character(blueprint);
    pendulum.Update(default, 0); // The rest pose, at the origin.
    pendulum.AddKick(new Kick { Velocity = new Vector3(0.1F, 0, 0) });

    Span<Matrix4x4> bones = stackalloc Matrix4x4[2];
    var (swings, seconds) = (0, 0.0);
    for (; swings < 5 && seconds < 10; seconds += Step)
    {
        bool wasLeft = bones[1].Translation.X < 0;
        pendulum.Update(default, Step);
        pendulum.GetModelMatrices(bones);
        swings += wasLeft && bones[1].Translation.X >= 0 ? 1 : 0;
    }

    // A ball of radius r on an arm L swings in 2π √((L² + 2/5 r²) / (g L)).
    double expected = 2 * Math.PI * Math.Sqrt((0.5 * 0.5 + 0.4 * 0.1 * 0.1) / (10 * 0.5));
    double period = seconds / swings;
    Console.WriteLine(
        $"Flounce {Library.Version}: a swing takes {period:F3} s, and in theory {expected:F3} s");
    return Math.Abs(period / expected - 1) < 0.005;
}

static void PlayAvatar(string file)
{
    using var blueprint = Blueprint.Load(file); // With its own physics, or the rig beside it.
    foreach (Diagnostic warning in blueprint.Warnings)
    {
        Console.Error.WriteLine(warning);
    }
    Model model = blueprint.Model;
    using var clip = model.GetClips().Length > 0
        ? new Clip(model, 0)
        : Clip.Load(model, "builtin:dance");
    using var character = new Character(blueprint);
    BoneTransform[] animated = model.GetRestPose();
    var shown = new BoneTransform[animated.Length];

    float widest = 0; // rad.
    for (double time = 0; time < clip.Info.Duration; time += Step)
    {
        clip.Sample(time, animated);
        character.Update(new Frame { Pose = animated }, Step);
        character.GetLocalPose(shown); // A real host would draw this.
        for (int bone = 0; bone < shown.Length; ++bone)
        {
            float cosine = Math.Abs(Quaternion.Dot(animated[bone].Rotation, shown[bone].Rotation));
            widest = Math.Max(widest, 2 * MathF.Acos(Math.Min(cosine, 1)));
        }
    }
    Console.WriteLine(
        $"In {clip.Info.Name}, bones swing up to {float.RadiansToDegrees(widest):F0} degrees");
}
