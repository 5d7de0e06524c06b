using System.Diagnostics;
using System.Text;

namespace Flounce.Tests;

/// <summary>Files and programs.</summary>
internal static class Machine
{
    /// <summary>Someone else's model, without which the test is skipped.</summary>
    public static string RealModel(string name)
    {
        string data = Environment.GetEnvironmentVariable("FLOUNCE_TEST_DATA") ?? "../shared";
        string file = Path.Combine(data, "models", name);
        return File.Exists(file) ? file : throw new Skipped($"there is no {file}");
    }

    public static string Run(string program, params string[] arguments)
    {
        var start = new ProcessStartInfo(program, $"\"{string.Join("\" \"", arguments)}\"")
        {
            RedirectStandardOutput = true,
            StandardOutputEncoding = Encoding.UTF8,
            UseShellExecute = false,
        };
        using var process = Process.Start(start)!;
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Equal(0, process.ExitCode);
        return output;
    }

    public static string Flounce(params string[] arguments) =>
        Run("build/release/bin/flounce", arguments);
}

internal sealed class Scratch : IDisposable
{
    private readonly DirectoryInfo folder =
        Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()));

    public string this[string name] => Path.Combine(folder.FullName, name);

    public void Dispose() => folder.Delete(recursive: true);
}
