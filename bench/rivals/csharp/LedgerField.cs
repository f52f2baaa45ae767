using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using Rules;

namespace Rivals;

/// <summary>The battle on Ledger, through its generated C#.</summary>
[SuppressMessage("Design", "CA1001", Justification = "Each battle disposes of the world before it, and the last ends with the program.")]
internal struct LedgerField(Table table) : IField
{
    private readonly Archetype[] archetypes = [.. table.Archetypes.Select((_, row) => Enum.Parse<Archetype>($"Fighter{row}"))];
    private readonly Ability[] abilities = [.. table.Abilities.Select((it, row) => Enum.Parse<Ability>($"{it.Kind}{row}"))];
    private readonly List<Entity> fighters = [];
    private World world = new();

    /// <summary>The seconds that one of the cheapest calls takes.</summary>
    public static double TimeOneCall()
    {
        const int Calls = 2_000_000;
        using World world = new();
        Entity fighter = world.Make(default(Archetype));
        double best = double.MaxValue;
        for (int round = 0; round < 20; round++)
        {
            long start = Stopwatch.GetTimestamp();
            for (int call = 0; call < Calls; call++)
            {
                world.IsAlive(fighter);
            }

            best = Math.Min(best, Stopwatch.GetElapsedTime(start).TotalSeconds / Calls);
        }

        return best;
    }

    public void Reset(ulong seed)
    {
        world.Dispose();
        world = new World((long)seed);
        fighters.Clear();
    }

    public readonly void Make(int archetype, int team) => fighters.Add(world.Make(archetypes[archetype], team));

    public readonly bool IsAlive(int fighter) => world.IsAlive(fighters[fighter]);

    public readonly bool Act(int fighter, int ability, int target) => world.Act(fighters[fighter], abilities[ability], fighters[target]).IsAccepted;

    public readonly void Advance(int ticks) => world.AdvanceTicks(ticks);

    public readonly (long Health, long Shield, long Mana) Pools(int fighter) =>
        (Read(fighter, Pool.Health), Read(fighter, Pool.Shield), Read(fighter, Pool.Mana));

    private readonly long Read(int fighter, Pool pool) => world.Pool(fighters[fighter], pool).ToInt64();
}
