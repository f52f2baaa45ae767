using System.Runtime.CompilerServices;

namespace Tests;

internal static class Check
{
    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string text = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"Expected {text}");
        }
    }

    public static void Equal<T>(T found, T expected, [CallerArgumentExpression(nameof(found))] string text = "")
        => That(EqualityComparer<T>.Default.Equals(found, expected), $"{text} to be {expected}, but it is {found}");

    public static void Throws<T>(Action call, string cause) where T : Exception
    {
        string message = "no exception";
        try
        {
            call();
        }
        catch (T exception)
        {
            message = exception.Message;
        }

        That(message.Contains(cause, StringComparison.Ordinal), $"'{cause}' in: {message}");
    }
}
