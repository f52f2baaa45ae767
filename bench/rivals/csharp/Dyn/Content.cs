// What a game hands to the engine. Definitions name each other by position.
namespace Rivals.Dyn;

internal delegate void Block(Engine engine, Instance instance);

internal delegate void RuleBody(Engine engine, Instance instance, ref Happening happening);

internal delegate void AbilityBody(Engine engine, Entity actor, Entity target);

/// <param name="Damage">The pools that damage drains. The last is the life pool.</param>
internal sealed record Content(
    Bounds[] Stats, Pool[] Pools, int[] Damage, Effect[] Effects, Ability[] Abilities, Archetype[] Archetypes);

internal readonly record struct Bounds(double Least, double Most);

/// <param name="Max">The stat that is its max.</param>
internal readonly record struct Pool(int? Max, bool Whole);

internal sealed record Effect
{
    public ulong Tags { get; init; }

    /// <summary>In ticks, or 0 for ever.</summary>
    public int Lasts { get; init; }

    /// <summary>How many happenings it lasts, as counted by its <see cref="Rule.Counting"/>.</summary>
    public int Charges { get; init; }

    public int MostStacks { get; init; } = 1;

    public bool PerSource { get; init; }

    /// <summary>Works out the kept value, on each application.</summary>
    public Block? Keep { get; init; }

    public Modifier[] Modifiers { get; init; } = [];

    public Rule[] Rules { get; init; } = [];

    public Beat? Every { get; init; }

    public Aura? Aura { get; init; }
}

internal readonly record struct Modifier(int Stat, Operator Operator, Func<Instance, double> Value);

internal enum Operator { Add, Increase }

internal sealed record Beat(int Period, Block Block);

internal sealed record Aura(int Effect, Group Group);

internal enum Group { Team, Enemies }

/// <summary>Hears every happening of a kind, until its properties narrow it.</summary>
internal sealed record Rule(Phase Phase, Kind Kind, Roles Needs, RuleBody Body)
{
    public const int AnyName = -1;

    /// <summary>The pool, effect or ability that the happening must be about.</summary>
    public int Name { get; init; } = AnyName;

    public ulong Having { get; init; }

    public ulong Without { get; init; }

    public byte Stage { get; init; }

    public int Channel => Channels.Of(Kind, Phase);

    /// <summary>Whether it can hear a happening that its holder has no part in.</summary>
    public bool IsWide => (Needs & (Roles.ByHolder | Roles.ToHolder)) == 0;

    /// <summary>A rule that spends one of its effect's charges.</summary>
    public static Rule Counting(Kind kind, Roles needs) =>
        new(Phase.Count, kind, needs, (Engine engine, Instance instance, ref Happening _) => engine.SpendCharge(instance));
}

/// <summary>How a happening's actor and target stand to a rule's holder.</summary>
[Flags]
internal enum Roles : byte { None = 0, ByHolder = 1, ToHolder = 2, ByAlly = 4, ToAlly = 8 }

internal enum Phase { Before, After, Count }

internal enum Kind { Activate, Cost, Cooldown, Damage, Heal, Gain, Apply, Remove, Make, Death }

/// <summary>A channel is a pair of a <see cref="Kind"/> and a <see cref="Phase"/>.</summary>
internal static class Channels
{
    public const int Count = ((int)Kind.Death + 1) * 3;

    public static int Of(Kind kind, Phase phase) => (int)kind * 3 + (int)phase;
}

/// <param name="Cooldown">In ticks, or 0 for none.</param>
internal sealed record Ability(ulong Tags, Aim Aim, Cost? Cost, int Cooldown, AbilityBody Body);

internal sealed record Cost(int Pool, double Price);

/// <param name="Pools">What each pool starts at, or NaN if the entity lacks it.</param>
internal sealed record Archetype(double[] Bases, double[] Pools, int[] Has, int[] Grants);
