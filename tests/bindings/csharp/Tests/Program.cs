// Usage: Tests FOLDER, where FOLDER holds a recorded run.
using System.Reflection;
using Tests;

foreach (MethodInfo test in typeof(Guide).GetMethods(BindingFlags.Public | BindingFlags.Static))
{
    test.CreateDelegate<Action>()();
    Console.WriteLine($"ok {test.Name}");
}

using var replay = new Replay();
replay.Run(args[0]);
