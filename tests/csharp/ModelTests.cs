using System.Runtime.InteropServices;
using System.Text;

namespace Flounce.Tests;

internal static class ModelTests
{
    public static ModelMesh Sail => new()
    {
        Name = "帆",
        Material = "canvas",
        Positions = [Vector3.Zero, Vector3.UnitX, Vector3.UnitY],
        Triangles = [new(0, 1, 2)],
        Uvs = [Vector2.Zero, Vector2.UnitX, Vector2.UnitY],
        Skin = [new(1, Matrix4x4.CreateTranslation(0, Figures.Arm, 0))],
        Influences = [new(0, 1), new(0, 1), new(0, 1)],
    };

    private static MorphTarget Billow => new(0, 0, [Vector3.Zero, Vector3.UnitZ, Vector3.Zero]);

    public static void ArraysComeBackAsTheyWentIn()
    {
        using var model = Model.Create(Figures.PendulumBones, [Sail], [new("風", 0.5F)], [Billow]);
        Same(Figures.PendulumBones.Select(bone => (bone.Name, bone.Parent, bone.Rest)),
            model.GetBones().Select(bone => (bone.Name, bone.Parent, bone.Rest)));
        Equal(1, model.FindBone("Hook/振り子"));
        ModelMesh mesh = model.GetMeshes().Single();
        Equal(("帆", "canvas", 1), (mesh.Name, mesh.Material, mesh.InfluencesPerVertex));
        Same(Sail.Positions, mesh.Positions);
        Same(Sail.Triangles, mesh.Triangles);
        Same(Sail.Uvs, mesh.Uvs);
        Same(Sail.Skin, mesh.Skin);
        Same([Vector3.UnitZ, Vector3.UnitZ, Vector3.UnitZ], mesh.Normals);
        Same([("風", 0.5F)], model.GetMorphs().Select(morph => (morph.Name, morph.RestWeight)));
        Same(Billow.Positions, model.GetMorphTargets().Single().Positions);
        VertexOffset moved = model.GetSparseMorphTargets().Single().Positions.Single();
        Equal((1, Vector3.UnitZ), (moved.Vertex, moved.Offset));
    }

    public static void MatricesAreThoseOfSystemNumerics()
    {
        using var model = Model.Create(Figures.PendulumBones, [Sail], [new("風")], [Billow]);
        using var blueprint = Blueprint.CompileEmbedded(model);
        using var character = new Character(blueprint);
        var hook = new BoneTransform(new(1, 2, 3), Quaternion.CreateFromYawPitchRoll(1, 2, 3));
        character.Update(new() { Pose = [hook], MorphWeights = [0.25F] }, 0);
        var expected = Vector3.Transform(new Vector3(1, 0, 0.25F), hook.Rotation) + hook.Position;

        var (matrices, vertices, weights) = (new Matrix4x4[2], new Vector3[3], new float[1]);
        Equal(1, character.GetSkinningMatrices(Sail.Skin, matrices));
        Near(expected, Vector3.Transform(new Vector3(1, 0, 0.25F), matrices[0]), 1e-5);
        Equal(2, character.GetModelMatrices(matrices));
        Near(hook.Position, matrices[0].Translation, 1e-6);
        Equal(3, character.GetVertices(0, vertices));
        Near(expected, vertices[1], 1e-5);
        Equal((1, 0.25F), (character.GetMorphWeights(weights), weights[0]));
    }

    public static void PathsMayBeJapanese()
    {
        using var scratch = new Scratch();
        File.Copy("samples/pendulum/hat.glb", scratch["帽子🎩.glb"]);
        File.Copy("samples/pendulum/pendulum.rig.json", scratch["揺れ.json"]);
        using var model = Model.Load(scratch["帽子🎩.glb"]);
        using var blueprint = Blueprint.CompileFile(model, scratch["揺れ.json"]);
        PartInfo tip = blueprint.GetParts(PartKind.Body).Single(part => part.Name == "tip");
        Equal(model.FindBone("Hat2"), tip.Bone);
        True(Refuses(Status.BadInput, () => Model.Load(scratch["無い.glb"])).Message.Contains("無い"));
    }

    public static void MemoryGivesWhatTheDiskDoes()
    {
        var file = new MemoryFile("belle.vrm", File.ReadAllBytes(Figures.Belle));
        using Model fromDisk = Model.Load(Figures.Belle), fromMemory = Model.Load(file);
        Same(fromDisk.GetRestPose(), fromMemory.GetRestPose());
        Equal(fromDisk.GetEmbeddedRig(), fromMemory.GetEmbeddedRig());

        using var mascot = Model.Load(Figures.Mascot);
        using var jump =
            Clip.Load(mascot, new MemoryFile("a.glb", File.ReadAllBytes(Figures.Mascot)), 2);
        Equal("jump", jump.Info.Name);
        Near(1.3, jump.Info.Duration, 1e-6);
    }

    public static void ACallbackReadsTheFilesThatAModelNames()
    {
        byte[] gltf = Encoding.UTF8.GetBytes("""
            {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
             "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
             "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
             "bufferViews": [{"buffer": 0, "byteLength": 36}],
             "buffers": [{"uri": "頂点.bin", "byteLength": 36}]}
            """);
        byte[] buffer = MemoryMarshal.AsBytes(Sail.Positions.AsSpan()).ToArray();
        Model Load(Func<string, byte[]?> read) => Model.Load(new MemoryFile("a.gltf", gltf, read));

        using Model model = Load(name => name == "頂点.bin" ? buffer : null);
        Same(Sail.Positions, model.GetMeshes().Single().Positions);
        Refuses(Status.BadInput, () => Load(_ => null));
        Refuses(Status.BadInput, () => Load(_ => []));
        Equal("gone", Throws<IOException>(() => Load(_ => throw new IOException("gone"))).Message);
    }

    public static void SoftVerticesAndClothAreWhole()
    {
        using var mascot = Figures.Load(Figures.Mascot);
        mascot.Update(default, 0);
        mascot.AddKick(new() { Velocity = Vector3.UnitY });
        mascot.Wait(0.05);

        int mesh = mascot.Blueprint.GetSoftMeshes().Single();
        int[] soft = mascot.Blueprint.GetSoftVertices(mesh);
        var all = new Vector3[mascot.GetVertexOffsets(mesh, default)];
        var sparse = new Vector3[soft.Length];
        mascot.GetVertexOffsets(mesh, all);
        mascot.GetSparseOffsets(mesh, sparse);
        True(sparse.Any(offset => offset != Vector3.Zero));
        Same(soft.Select(vertex => all[vertex]), sparse);
        Equal(16, mascot.GetSoftJoints(mascot.Find(PartKind.Tissue, "leftCheek").Index, default));

        ClothMesh cape = mascot.Blueprint.GetClothMesh(0);
        ModelMesh modelled = mascot.Blueprint.Model.GetMeshes()[cape.Pieces.Single().Mesh];
        Equal("Cape", modelled.Name);
        Same(modelled.Triangles, cape.Pieces[0].Triangles);
        int count = cape.RestPositions.Length;
        Vector3[] positions = new Vector3[count], normals = new Vector3[count];
        mascot.GetClothVertices(0, positions, normals);
        True(cape.Pinned.Length > 0);
        Array.ForEach(cape.Pinned, pin => Near(cape.RestPositions[pin], positions[pin], 1e-5));
        Array.ForEach(normals, normal => Near(1, normal.Length(), 1e-4));
    }
}
