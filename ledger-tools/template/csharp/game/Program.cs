using System;
using Rules;
using Rules.Archetypes;

using var world = new World(seed: 1);
Id<Mage> mage = world.Make<Mage>();
Id<Troll> troll = world.Make<Troll>();

for (int second = 0; second < 60 && world.IsAlive(troll); second++)
{
    // In a debug build, a number that is saved in the catalog changes the running game.
    if (world.FollowCatalog() == Tuning.Refused)
    {
        Console.Error.WriteLine(world.TuningProblem());
    }

    Result result = world.Act(mage, Ability.Firebolt, troll);
    string news = result.IsAccepted ? "Firebolt!" : $"The mage waits: {result}.";
    world.AdvanceSeconds(1);
    Console.WriteLine($"{second,2}s  {news} The troll has {world.Get(troll).Health} health.");
}

Console.WriteLine(world.IsAlive(troll) ? "The troll stands." : "The troll falls.");
