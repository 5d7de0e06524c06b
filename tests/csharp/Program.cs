using System.Reflection;

namespace Flounce.Tests;

/// <summary>
/// Runs each public method of each class whose name ends in Tests, from the checkout's top folder.
/// An argument picks those whose names contain it.
/// </summary>
internal static class Program
{
    private static int Main(string[] arguments)
    {
        const BindingFlags PublicStatic = BindingFlags.Public | BindingFlags.Static;
        var tests =
            from suite in typeof(Program).Assembly.GetTypes()
            where suite.Name.EndsWith("Tests")
            from method in suite.GetMethods(PublicStatic)
            let name = $"{suite.Name}.{method.Name}"
            where arguments.All(name.Contains)
            select (name, method);
        var (passed, failed) = (0, 0);
        foreach (var (name, method) in tests)
        {
            try
            {
                method.Invoke(null, null);
                Console.WriteLine($"ok    {name}");
                ++passed;
            }
            catch (TargetInvocationException thrown) when (thrown.InnerException is Skipped skip)
            {
                Console.WriteLine($"skip  {name}: {skip.Message}");
            }
            catch (TargetInvocationException thrown)
            {
                Console.WriteLine($"FAIL  {name}: {thrown.InnerException}");
                ++failed;
            }
        }
        Console.WriteLine($"{passed} passed, {failed} failed");
        return failed == 0 && passed > 0 ? 0 : 1;
    }
}

internal sealed class Skipped(string why) : Exception(why);
