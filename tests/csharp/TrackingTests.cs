using System.Net;
using System.Net.Sockets;
using System.Text;

namespace Flounce.Tests;

internal static class TrackingTests
{
    private static readonly Quaternion Raised =
        Quaternion.CreateFromAxisAngle(Vector3.UnitZ, MathF.PI / 3);

    /// <summary>An OSC message that raises the left arm, in Unity's axes as VMC has them.</summary>
    public static byte[] Packet
    {
        get
        {
            Quaternion turn = LeftHanded.Convert(Raised);
            string[] words = ["/VMC/Ext/Bone/Pos", ",sfffffff", "LeftUpperArm"];
            float[] numbers = [0, 0, 0, turn.X, turn.Y, turn.Z, turn.W];
            return
            [
                .. words.SelectMany(word =>
                    Encoding.ASCII.GetBytes(word.PadRight(word.Length / 4 * 4 + 4, '\0'))),
                .. numbers.SelectMany(number => BitConverter.GetBytes(number).Reverse()),
            ];
        }
    }

    public static void ARoleIsTurned() =>
        ExpectRaisedArm(humanoid => humanoid.SetRotation("leftUpperArm", Raised));

    public static void ADecoderTurnsARole() => ExpectRaisedArm(humanoid =>
    {
        using var decoder = new VmcDecoder(
            new() { Bones = VmcBones.Normalized, Delay = 0.1, Smoothing = 0 });
        Equal(null, decoder.Status.LastHeard);
        for (int frame = 0; frame <= 60; ++frame)
        {
            decoder.Receive(Packet, frame / 30.0);
            decoder.Apply(frame / 30.0, humanoid);
        }
        decoder.Receive([1, 2, 3], 2);
        Equal((61L, 1L, 2.0), (decoder.Status.Used, decoder.Status.Bad, decoder.Status.LastHeard));
    });

    public static void AListenerHearsItsOwnPort()
    {
        using var listener = new VmcListener("127.0.0.1:0");
        using var sender = new UdpClient();
        sender.Send(Packet, Packet.Length, new IPEndPoint(IPAddress.Loopback, listener.Port));
        True(SpinWait.SpinUntil(() => listener.Status.Used == 1, TimeSpan.FromMinutes(1)));
        True(listener.Status.LastHeard <= listener.Time);
        Refuses(Status.BadInput, () => new VmcListener($"127.0.0.1:{listener.Port}"));
    }

    public static void AHumanoidKeepsTheRestOfTheAnimation()
    {
        using var model = Model.Load(Figures.Belle);
        using var humanoid = new Humanoid(model);
        humanoid.SetRoot(new(new Point(1, 0, 0)));
        humanoid.SetHipsOffset(new(0, -0.1F, 0));
        Frame posed = humanoid.Pose(
            new() { Wind = Vector3.UnitZ, Time = 7, Props = [Figures.Sway(3)] });
        Equal((Vector3.UnitZ, 7.0), (posed.Wind, posed.Time));
        Same([Figures.Sway(3)], posed.Props.ToArray());
        Equal(new Point(1, 0, 0), posed.Root.Position);
        int hips = humanoid.GetRoles()["hips"];
        float height = model.GetRestPose()[hips].Position.Y;
        Near(height - 0.1, posed.Pose.ToArray()[hips].Position.Y, 1e-6);
        humanoid.Clear();
        Equal(default, humanoid.Pose().Root.Position);
    }

    public static void AnExpressionSetsItsMorph()
    {
        using var model = Model.Load(Figures.Belle);
        using var humanoid = new Humanoid(model);
        string name = model.GetMorphs()[0].Name;
        True(humanoid.GetExpressions().Contains(name));
        humanoid.SetExpression(name, 0.75F);
        Equal(0.75F, humanoid.Pose().MorphWeights.ToArray()[0]);
    }

    public static void ATrackPlaysSteadyMotionLate()
    {
        using var track = new PoseTrack(delay: 0.1);
        track.SetSmoothing(0);
        for (int frame = 0; frame <= 30; ++frame)
        {
            track.Add(frame / 30.0, new() { Pose = [new(new(frame / 30F, 0, 0))] });
            track.Sample(frame / 30.0);
        }
        Near(1.01 - 0.1, track.Sample(1.01).Pose.ToArray()[0].Position.X, 1e-5);
        Equal(31, track.Counters.Samples);
        track.Clear();
        Equal(0, track.Sample(1.02).Pose.Length);
    }

    private static void ExpectRaisedArm(Action<Humanoid> raise)
    {
        using var belle = Figures.Load(Figures.Belle);
        using var humanoid = new Humanoid(belle.Blueprint.Model);
        raise(humanoid);
        belle.Update(humanoid.Pose(), 0);
        Vector3 At(string role) => belle.ModelPose()[humanoid.GetRoles()[role]].Position;
        Near(Vector3.Transform(Vector3.UnitX, Raised),
            Vector3.Normalize(At("leftLowerArm") - At("leftUpperArm")), 1e-3);
    }
}
