namespace Flounce.Tests;

internal static class LeftHandedTests
{
    private static readonly Matrix4x4 Mirror = Matrix4x4.CreateScale(-1, 1, 1);

    private static readonly BoneTransform Bone =
        new(new(1, 2, 3), Quaternion.CreateFromYawPitchRoll(0.3F, 0.5F, 0.7F), new(2, 3, 4));

    public static void AMatrixIsMirroredOnBothSides()
    {
        var matrix = new Matrix4x4(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
        Equal(Mirror * matrix * Mirror, LeftHanded.Convert(matrix));
        Equal(
            new SkinBone(7, Mirror * matrix * Mirror), LeftHanded.Convert(new SkinBone(7, matrix)));
    }

    public static void ATransformGoesAsItsMatrixDoes()
    {
        static Matrix4x4 MatrixOf(BoneTransform bone) => Matrix4x4.CreateScale(bone.Scale) *
            Matrix4x4.CreateFromQuaternion(bone.Rotation) *
            Matrix4x4.CreateTranslation(bone.Position);
        Equal(Mirror * MatrixOf(Bone) * Mirror, MatrixOf(LeftHanded.Convert(Bone)));
    }

    public static void AnAxisGoesAsACrossProductDoes()
    {
        Vector3 a = new(1, 2, 3), b = new(-4, 5, 7);
        Equal(Vector3.Cross(LeftHanded.Convert(a), LeftHanded.Convert(b)),
            LeftHanded.ConvertAxial(Vector3.Cross(a, b)));
    }

    public static void ATriangleStillFacesItsNormal()
    {
        static Vector3 Normal(Vector3[] at, Triangle face) =>
            Vector3.Cross(at[face.B] - at[face.A], at[face.C] - at[face.A]);
        Vector3[] corners = [new(1, 2, 3), new(-4, 5, 7), new(2, 0, 1)];
        Triangle[] faces = [new(0, 1, 2)];
        Vector3 normal = Normal(corners, faces[0]);
        LeftHanded.Convert(corners);
        LeftHanded.Convert(faces);
        Equal(Vector3.Transform(normal, Mirror), Normal(corners, faces[0]));
    }

    public static void SpansGoAsTheirItemsDo()
    {
        static void Compare<T>(T item, Func<T, T> one, Action<T[]> many)
        {
            T[] items = [item, one(item)];
            many(items);
            Same([one(item), item], items);
            True(!Equals(item, one(item)));
        }
        var matrix = Matrix4x4.CreateTranslation(1, 2, 3);
        var place = new WorldTransform(Bone.Position, Bone.Rotation);
        Compare(Bone, LeftHanded.Convert, all => LeftHanded.Convert(all));
        Compare(Bone.Rotation, LeftHanded.Convert, all => LeftHanded.Convert(all));
        Compare(place, LeftHanded.Convert, all => LeftHanded.Convert(all));
        Compare(place.Position, LeftHanded.Convert, all => LeftHanded.Convert(all));
        Compare(matrix, LeftHanded.Convert, all => LeftHanded.Convert(all));
        Compare(new SkinBone(1, matrix), LeftHanded.Convert, all => LeftHanded.Convert(all));
    }

    // Physics has no handedness, so numbers that go through the mirror and back must move as those
    // that do not.
    public static void AMirroredSimulationIsTheSame()
    {
        BoneTransform[] direct = Swing(convert: false), mirrored = Swing(convert: true);
        for (int bone = 0; bone < direct.Length; ++bone)
        {
            Near(direct[bone].Position, mirrored[bone].Position, 1e-5);
            Near(1, Math.Abs(Quaternion.Dot(direct[bone].Rotation, mirrored[bone].Rotation)), 1e-5);
        }
    }

    private static BoneTransform[] Swing(bool convert)
    {
        BoneTransform Pass(BoneTransform bone) => convert ? LeftHanded.Convert(bone) : bone;
        var link = new BoneTransform(new(0.1F, -0.2F, 0.05F), Bone.Rotation);
        using var model = Model.Create(
            Enumerable.Range(0, 5).Select(bone => new Bone($"B{bone}", bone - 1, Pass(link))));
        using var blueprint = Blueprint.Compile(model,
            """{"version": 1, "strands": [{"name": "tail", "roots": ["B1"], "stiffness": 0.2}]}""");
        using var character = new Character(blueprint);
        for (int frame = 0; frame < 60; ++frame)
        {
            var turn =
                Quaternion.CreateFromYawPitchRoll(0.03F * frame, 0.01F * frame, 0.02F * frame);
            var root = new WorldTransform(Figures.Sway(frame).Position, turn);
            character.Update(new()
            {
                Pose = [Pass(new(link.Position, turn))],
                Root = convert ? LeftHanded.Convert(root) : root,
            }, Figures.Step);
        }
        True(character.GetStrandState(0).Angle > 0.1);
        return Array.ConvertAll(character.ModelPose(), Pass);
    }
}
