using System.Reflection;
using System.Runtime.InteropServices;

namespace Flounce.Tests;

/// <summary>Holds the binding to the C headers, so that it cannot fall behind them.</summary>
internal static class DriftTests
{
    public static void EveryFunctionIsDeclaredWithItsTypes()
    {
        var imports = Headers.Imports.ToDictionary(import => import.Name);
        True(imports.Count > 100);
        Same(Headers.Functions.Select(each => each.Name).OrderBy(name => name),
            imports.Keys.OrderBy(name => name));
        None(from function in Headers.Functions
             let import = imports[function.Name]
             let parameters = import.GetParameters()
             where !Headers.Fits(import.ReturnType, function.Result)
                 || parameters.Length != function.Parameters.Length
                 || parameters.Where((each, at) =>
                     !Headers.Fits(each.ParameterType, function.Parameters[at].Type)).Any()
             select function.Name);
    }

    public static void EveryFunctionIsInTheLibrary()
    {
        Equal(Library.BoundApiLevel, Library.ApiLevel);
        Array.ForEach(Headers.Imports, Marshal.Prelink);
    }

    public static void EveryStructHasTheCompilersLayout()
    {
        var layout = new List<(string InC, long InCSharp)>();
        foreach (var (name, variables) in Headers.Structs)
        {
            Type type = Headers.TypesFor(name).Single();
            layout.Add(($"sizeof({name})", Marshal.SizeOf(type)));
            var fields = new Queue<FieldInfo>(type
                .GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                .OrderBy(field => field.MetadataToken));
            foreach (Variable variable in variables)
            {
                for (int index = 0; index < variable.Length; ++index)
                {
                    FieldInfo field = fields.Dequeue();
                    string member = variable.Name + (variable.Length > 1 ? $"[{index}]" : "");
                    True(Headers.Fits(field.FieldType, variable.Type), $"{name}.{member}'s type");
                    True(variable.Length > 1 || Plain(member) == Plain(field.Name), member);
                    layout.Add(
                        ($"offsetof({name}, {member})", (long)Marshal.OffsetOf(type, field.Name)));
                }
            }
            Equal(0, fields.Count);
        }
        True(layout.Count > 300);
        Same(Evaluate(layout.Select(each => each.InC)),
            layout.Select(each => $"{each.InC} = {each.InCSharp}"));
    }

    public static void EveryConstantHasItsValue()
    {
        var known = new Dictionary<string, int>
        {
            ["apilevel"] = Library.BoundApiLevel,
            ["maxhands"] = Character.MaxHands,
            ["maxposes"] = Character.MaxPoses,
        };
        void Add<T>(string prefix) where T : Enum
        {
            foreach (T value in Enum.GetValues(typeof(T)))
            {
                known.Add(Plain(prefix + value), Convert.ToInt32(value));
            }
        }
        Add<Status>("");
        Add<PartKind>("part");
        Add<Severity>("severity");
        Add<TeleportKind>("teleport");
        Add<Solver>("solver");
        Add<DetailOptions>("detail");
        Add<FitOptions>("fit");
        Add<LineKind>("line");
        Add<ShapeType>("shape");
        Add<Groups>("group");
        Add<VmcBones>("vmcBones");
        True(Headers.Constants.Count() > 50);
        None(from constant in Headers.Constants
             where known.GetValueOrDefault(Plain(constant.Name), -1) != constant.Value
             select constant.Name);
    }

    public static void TheVersionIsTheLibrarys() =>
        Equal(Library.Version, typeof(Library).Assembly.GetName().Version!.ToString(3));

    private static string Plain(string name) => name.Replace("_", "").ToLowerInvariant();

    /// <summary>Has the C compiler print each expression with its value.</summary>
    private static string[] Evaluate(IEnumerable<string> expressions)
    {
        using var scratch = new Scratch();
        File.WriteAllLines(scratch["layout.c"],
        [
            "#include <flounce/flounce.h>",
            "#include <stdio.h>",
            "int main(void) {",
            .. expressions.Select(each => $"""printf("{each} = %zu\n", {each});"""),
            "}",
        ]);
        Machine.Run("cc", "-I", Headers.Folder, scratch["layout.c"], "-o", scratch["layout"]);
        return Machine.Run(scratch["layout"]).TrimEnd().Split('\n');
    }
}
