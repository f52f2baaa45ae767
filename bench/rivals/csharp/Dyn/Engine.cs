using System.Runtime.CompilerServices;

namespace Rivals.Dyn;

/// <summary>A general engine whose effects are data and closures. This part holds its entities and stats.</summary>
internal sealed partial class Engine
{
    private readonly Content content;
    private readonly int lifePool;
    private Entity[] entities = [];
    private int entityCount;
    private Dice dice;

    public Engine(Content content)
    {
        this.content = content;
        lifePool = content.Damage[^1];
        ((Span<Buffer<int>>)watchers).Fill(new());
    }

    public ReadOnlySpan<Entity> Entities => new(entities, 0, entityCount);

    /// <summary>Empties the world but keeps its buffers. Timers of ended instances lapse by themselves.</summary>
    public void Reset(ulong seed)
    {
        foreach (var entity in Entities)
        {
            foreach (var instance in entity.Instances.Span)
            {
                instance.Live = false;
                free.Add(instance);
            }
        }

        entityCount = 0;
        auras.Clear();
        listening = default;
        foreach (ref var holders in watchers)
        {
            holders.Clear();
        }

        dice = new Dice(seed);
    }

    public Entity Make(int archetype, int team)
    {
        if (entityCount == entities.Length)
        {
            Array.Resize(ref entities, Math.Max(16, 2 * entityCount));
        }

        var entity = entities[entityCount] ??= new Entity(entityCount, content);
        entityCount++;
        entity.Become(content.Archetypes[archetype], team);
        for (int index = 0; index < auras.Count; index++)
        {
            GiveAura(auras[index], entity);
        }

        foreach (int effect in entity.Archetype.Has)
        {
            Start(effect, entity, entity, Origin.Archetype, content.Effects[effect].Lasts);
        }

        var make = Begin(0, entity, entity, 0, 0);
        Conclude(Kind.Make, ref make);
        return entity;
    }

    public bool Chance(double probability) => dice.Chance(probability);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public double Stat(Entity entity, int stat)
    {
        double value = entity.Stats[stat];
        return double.IsNaN(value) ? WorkOut(entity, stat) : value;
    }

    private double WorkOut(Entity entity, int stat)
    {
        double sum = entity.Archetype.Bases[stat], factor = 1;
        foreach (var instance in entity.Instances.Span)
        {
            foreach (var modifier in instance.Effect.Modifiers)
            {
                if (modifier.Stat != stat)
                {
                    continue;
                }

                if (modifier.Operator == Operator.Add)
                {
                    sum += modifier.Value(instance);
                }
                else
                {
                    factor += modifier.Value(instance);
                }
            }
        }

        var (least, most) = content.Stats[stat];
        return entity.Stats[stat] = Min(Max(sum * Max(factor, 0), least), most);
    }

    // Those of Math also order NaN and -0, which takes time.
    private static double Min(double one, double other) => one < other ? one : other;

    private static double Max(double one, double other) => one > other ? one : other;
}
