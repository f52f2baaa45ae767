// What the engine keeps for each entity, instance and happening.
using System.Runtime.CompilerServices;

namespace Rivals.Dyn;

/// <summary>Used again after a reset, with its buffers.</summary>
internal sealed class Entity
{
    public readonly int Id;

    /// <summary>NaN for a pool that it lacks.</summary>
    public readonly double[] Pools;

    /// <summary>NaN where a modifier has changed since the last read.</summary>
    public readonly double[] Stats;

    public Archetype Archetype = null!;
    public int Team;
    public bool Alive;
    public bool Dying;

    /// <summary>Dead, with its effects ended: those of its archetype stay but do nothing.</summary>
    public bool Dormant;

    /// <summary>When each granted ability is ready.</summary>
    public int[] Ready = [];

    /// <summary>Oldest first.</summary>
    public Buffer<Instance> Instances = new();

    public ByChannel<Buffer<Listener>> Listeners;

    public Entity(int id, Content content)
    {
        Id = id;
        Pools = new double[content.Pools.Length];
        Stats = new double[content.Stats.Length];
        ((Span<Buffer<Listener>>)Listeners).Fill(new());
    }

    public void Become(Archetype archetype, int team)
    {
        (Archetype, Team, Alive, Dying, Dormant) = (archetype, team, true, false, false);
        archetype.Pools.CopyTo(Pools, 0);
        Array.Fill(Stats, double.NaN);
        Array.Resize(ref Ready, archetype.Grants.Length);
        Array.Clear(Ready);
        Instances.Clear();
        foreach (ref var listeners in Listeners)
        {
            listeners.Clear();
        }
    }

    /// <summary>Team 0 is none.</summary>
    public bool SharesTeam(Entity other) => this == other || (Team != 0 && Team == other.Team);
}

/// <summary>An effect on a holder. It is pooled, and the engine sets every field when it starts.</summary>
internal sealed class Instance
{
    public Effect Effect = null!;
    public Entity Holder = null!;
    public Entity Source = null!;
    public int EffectId;
    public Origin Origin;
    public bool Live;
    public long Age;
    public int Stacks;
    public int Charges;
    public double Kept;

    /// <summary>The tick of its next beat, or 0.</summary>
    public int Beats;

    /// <summary>The tick on which it runs out, or 0.</summary>
    public int Ends;

    /// <summary>A bit for each of its rules that is running.</summary>
    public uint Running;
}

internal enum Origin : byte { Applied, Archetype, Aura }

/// <summary>A rule of an instance. It copies what the queueing reads, and names the rule by position to stay small.</summary>
internal readonly record struct Listener(Instance Instance, byte Rule, Roles Needs, byte Stage);

internal ref struct Happening
{
    public Entity Actor;
    public Entity Target;
    public ulong Tags;
    public double Amount;
    public int Name;
    public bool Prevented;

    /// <summary>The age of the youngest instance that can hear it.</summary>
    public long Began;
}

[InlineArray(Channels.Count)]
internal struct ByChannel<T>
{
    private T first;
}
