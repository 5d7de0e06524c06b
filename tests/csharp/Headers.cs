using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Flounce.Tests;

/// <summary>What the C headers declare, and what the binding calls it.</summary>
internal static class Headers
{
    public const string Folder = "runtime/include";

    private static readonly Assembly Binding = typeof(Character).Assembly;

    private static readonly string Code = Regex.Replace(
        string.Concat(Directory.GetFiles($"{Folder}/flounce/c").Select(File.ReadAllText)),
        "//.*", "");

    private static readonly Dictionary<string, Type[]> Renamed = new()
    {
        ["void"] = [typeof(void), typeof(byte)],
        ["bool"] = [typeof(bool)],
        ["char"] = [typeof(byte)],
        ["float"] = [typeof(float)],
        ["double"] = [typeof(double)],
        ["size_t"] = [typeof(nint)],
        ["uint16_t"] = [typeof(ushort)],
        ["int32_t"] = [typeof(int)],
        ["uint32_t"] = [typeof(int), typeof(uint), typeof(DetailOptions)],
        ["int64_t"] = [typeof(long)],
        ["uint64_t"] = [typeof(long)],
        ["FlounceVec2"] = [typeof(Vector2)],
        ["FlounceVec3"] = [typeof(Vector3)],
        ["FlounceVec4"] = [typeof(Vector4)],
        ["FlounceQuat"] = [typeof(Quaternion)],
        ["FlounceMat4"] = [typeof(Matrix4x4)],
        ["FlounceTransform"] = [typeof(BoneTransform)],
        ["FlounceOffset"] = [typeof(VertexOffset)],
        ["FlounceTeleport"] = [typeof(TeleportKind)],
        ["FlounceFitFlags"] = [typeof(FitOptions)],
        ["FlounceFittedRig"] = [Binding.GetType("Flounce.FittedRig+Handle")!],
        ["FlounceReadFile"] = [typeof(IntPtr)],
        ["FlounceProgress"] = [typeof(IntPtr)],
        ["FlounceParallelFor"] = [typeof(IntPtr)],
    };

    public static MethodInfo[] Imports => Binding.GetType("Flounce.Native.Api")!.GetMethods()
        .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToArray();

    public static IEnumerable<(string Result, string Name, Variable[] Parameters)> Functions =>
        from match in Find(@"(?m)^FLOUNCE_API ([\w *]+?)\s+(flounce_\w+)\(([^)]*)\);")
        select (match[1], match[2], Variables(match[3]));

    public static IEnumerable<(string Name, Variable[] Fields)> Structs =>
        from match in Find(@"typedef struct (\w+) {([^}]*)}")
        select (match[1], Variables(OneToALine(match[2])));

    public static IEnumerable<(string Name, int Value)> Constants =>
        from match in Find(@"FLOUNCE_(\w+)(?: =)? (\d+)")
        select (match[1], int.Parse(match[2]));

    /// <summary>The types that may stand for one of C's.</summary>
    public static Type[] TypesFor(string name)
    {
        string bare = name.Replace("Flounce", "");
        Type? namesake =
            Binding.GetType($"Flounce.Native.Raw{bare}") ?? Binding.GetType($"Flounce.{bare}");
        return Renamed.GetValueOrDefault(name) ?? (namesake == null ? [] : [namesake]);
    }

    public static bool Fits(Type type, string declared)
    {
        string name = Regex.Replace(declared, @"const|struct|\*|\s", "");
        int depth = declared.Count(letter => letter == '*');
        for (; type.HasElementType; type = type.GetElementType()!)
        {
            --depth;
        }
        return type == typeof(string) ? depth == 1 && name == "char"
            : type == typeof(IntPtr) && depth == 1 ? IsOpaque(name)
            : TypesFor(name).Contains(type) && depth == (IsHandle(type) ? 1 : 0);
    }

    private static bool IsHandle(Type type) => type.IsSubclassOf(typeof(SafeHandle));

    private static bool IsOpaque(string name) =>
        name is "void" or "char" or "aiScene" || TypesFor(name).Any(IsHandle);

    /// <summary>Writes out a list such as "float x, y".</summary>
    private static string OneToALine(string fields) =>
        Regex.Replace(fields, @"(?<=(\w+) \w+(?:, \w+)*),", "; $1");

    private static Variable[] Variables(string list) =>
    [
        .. from match in Regex.Matches(list, @"(\w[\w *]*)\s(\w+)(?:\[(\d+)\])?").Select(Groups)
           select new Variable(match[1], match[2], match[3] == "" ? 1 : int.Parse(match[3])),
    ];

    private static IEnumerable<string[]> Find(string pattern) =>
        Regex.Matches(Code, pattern).Select(Groups);

    private static string[] Groups(Match match) =>
        match.Groups.Cast<Group>().Select(group => group.Value).ToArray();
}

/// <summary>A parameter or a field, which may be an array of some length.</summary>
internal sealed class Variable(string type, string name, int length)
{
    public string Type => type;

    public string Name => name;

    public int Length => length;
}
