namespace Flounce.Tests;

internal static class Expect
{
    public static void True(bool holds, string what = "a condition")
    {
        if (!holds)
        {
            throw new Exception($"expected {what}");
        }
    }

    public static void Equal<T>(T expected, T actual) =>
        True(Equals(expected, actual), $"{expected}, and got {actual}");

    public static void Same<T>(IEnumerable<T> expected, IEnumerable<T> actual)
    {
        Equal(expected.Count(), actual.Count());
        foreach (var (wanted, got) in expected.Zip(actual, ValueTuple.Create))
        {
            Equal(wanted, got);
        }
    }

    public static void None(IEnumerable<string> faults) =>
        True(!faults.Any(), "none of:\n" + string.Join("\n", faults));

    public static void Near(double expected, double actual, double tolerance) =>
        True(Math.Abs(expected - actual) <= tolerance, $"{expected}, and got {actual}");

    public static void Near(Vector3 expected, Vector3 actual, double tolerance) =>
        True(Vector3.Distance(expected, actual) <= tolerance, $"{expected}, and got {actual}");

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception($"expected {typeof(T).Name}");
    }

    public static FlounceException Refuses(Status status, Action action)
    {
        var refusal = Throws<FlounceException>(action);
        Equal(status, refusal.Status);
        return refusal;
    }
}
