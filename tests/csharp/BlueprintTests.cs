namespace Flounce.Tests;

internal static class BlueprintTests
{
    public static void ARigIsExtendedAndReadBack()
    {
        using var pendulum = Figures.Pendulum();
        using var extended = pendulum.Blueprint.Extend(
            """{"version": 1, "bodies": [{"name": "柱", "bone": "Hook", "mass": 0}]}""");
        using var again = Blueprint.Compile(extended.Model, extended.GetRig());
        pendulum.SetBlueprint(again);
        Equal("柱", pendulum.GetPartName(pendulum.Find(PartKind.Body, "柱")));
        Equal(4, pendulum.Blueprint.GetParts().Length);
    }

    public static void OutfitsAreWorn()
    {
        using var belle = Blueprint.Load(Figures.Belle, Figures.BelleRig);
        using var wig = Outfit.Load("samples/belle/twintails.glb");
        using var wool = Model.Load("samples/belle/scarf.glb");
        using var scarf = Outfit.Create(wool, File.ReadAllText("samples/belle/scarf.rig.json"));
        using var dressed = belle.Dress(new Wear(wig), new Wear(scarf) { Name = "襟巻" });
        WornOutfit[] worn = dressed.GetOutfits();
        Same(["twintails", "襟巻"], worn.Select(outfit => outfit.Name));
        Equal(belle.Model.GetMeshes().Length, worn[0].FirstMesh);
        Equal(wool.GetBones().Length, worn[1].Bones.Length);
        True(dressed.GetParts().Any(part => part.Name.StartsWith("襟巻:")));
    }

    public static void ATransferTellsWhatWentWhere()
    {
        using var source = Blueprint.Load(Figures.Belle, Figures.BelleRig);
        using var target = Model.Load("samples/belle/belle.glb");
        using var carried = source.Transfer(target);
        Equal(PartKind.Strand, carried.FindPart(PartKind.Strand, "hair").Kind);
        True(carried.Warnings.Count > 0);
        True(carried.Warnings.All(warning => warning.Severity == Severity.Warning));
    }
}
