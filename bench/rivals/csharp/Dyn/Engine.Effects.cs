// How instances start, stack and end, and the auras that give them.
namespace Rivals.Dyn;

internal sealed partial class Engine
{
    private Buffer<Instance> free = new();

    /// <summary>Instances that have ended but that a running block may still read.</summary>
    private Buffer<Instance> ended = new();

    private Buffer<Instance> auras = new();
    private long started;

    public void Apply(Entity source, Entity holder, int effectId)
    {
        var effect = content.Effects[effectId];
        var apply = Begin(effectId, source, holder, effect.Tags, effect.Lasts);
        if (!holder.Alive || !Propose(Kind.Apply, ref apply))
        {
            return;
        }

        int lasts = effect.Lasts > 0 ? (int)(apply.Amount + 0.5) : 0;
        if (effect.Lasts > 0 && lasts == 0)
        {
            return;
        }

        if (FindApplied(holder, effectId, effect.PerSource ? source : null) is { } held)
        {
            held.Source = source;
            held.Stacks = Math.Min(held.Stacks + 1, effect.MostStacks);
            Refresh(held, lasts);
        }
        else
        {
            Start(effectId, source, holder, Origin.Applied, lasts);
        }

        Conclude(Kind.Apply, ref apply);
    }

    public void Remove(Entity actor, Instance instance)
    {
        if (instance.Live)
        {
            Detach(instance);
            AnnounceRemoval(actor, instance);
        }
    }

    public void SpendCharge(Instance instance)
    {
        if (--instance.Charges == 0)
        {
            Remove(instance.Holder, instance);
        }
    }

    private void Start(int effectId, Entity source, Entity holder, Origin origin, int lasts)
    {
        if (depth == 0 && free.Count == 0)
        {
            (free, ended) = (ended, free);
        }

        var effect = content.Effects[effectId];
        var instance = free.Count > 0 ? free.Pop() : new Instance();
        (instance.Effect, instance.EffectId, instance.Origin) = (effect, effectId, origin);
        (instance.Holder, instance.Source) = (holder, source);
        (instance.Live, instance.Age, instance.Stacks, instance.Kept) = (true, ++started, 1, 0);
        (instance.Beats, instance.Ends, instance.Running) = (0, 0, 0);
        holder.Instances.Add(instance);
        Refresh(instance, lasts);
        Listen(instance);
        if (effect.Every is { } beat)
        {
            SetBeat(instance, beat.Period);
        }

        if (effect.Aura is not null)
        {
            auras.Add(instance);
            foreach (var entity in Entities)
            {
                GiveAura(instance, entity);
            }
        }
    }

    private void Refresh(Instance instance, int lasts)
    {
        instance.Charges = instance.Effect.Charges;
        instance.Effect.Keep?.Invoke(this, instance);
        if (lasts > 0)
        {
            SetEnding(instance, lasts);
        }

        ForgetStats(instance);
    }

    private void Detach(Instance instance)
    {
        instance.Live = false;
        ref var held = ref instance.Holder.Instances;
        held.RemoveAt(IndexOf(held.Span, instance));
        ForgetStats(instance);
        StopListening(instance);
        if (instance.Effect.Aura is not null && IndexOf(auras.Span, instance) is >= 0 and int place)
        {
            LapseAura(place);
        }

        ended.Add(instance);
    }

    private void AnnounceRemoval(Entity actor, Instance instance)
    {
        if (instance.Holder.Alive)
        {
            var remove = Begin(instance.EffectId, actor, instance.Holder, instance.Effect.Tags, 0);
            Conclude(Kind.Remove, ref remove);
        }
    }

    /// <summary>An instance that auras give uses its charges to count them.</summary>
    private void GiveAura(Instance giver, Entity entity)
    {
        var aura = giver.Effect.Aura!;
        if (!Reaches(aura, giver.Holder, entity))
        {
            return;
        }

        if (FindGiven(entity, aura.Effect) is { } given)
        {
            given.Charges++;
        }
        else
        {
            Start(aura.Effect, giver.Holder, entity, Origin.Aura, 0);
        }
    }

    private void LapseAura(int place)
    {
        var (aura, holder) = (auras[place].Effect.Aura!, auras[place].Holder);
        auras.RemoveAt(place);
        foreach (var entity in Entities)
        {
            if (Reaches(aura, holder, entity) && FindGiven(entity, aura.Effect) is { } given && --given.Charges < 0)
            {
                Detach(given);
            }
        }
    }

    private static bool Reaches(Aura aura, Entity holder, Entity entity) =>
        holder.SharesTeam(entity) == (aura.Group == Group.Team) && (entity.Alive || entity == holder);

    private static void ForgetStats(Instance instance)
    {
        foreach (var modifier in instance.Effect.Modifiers)
        {
            instance.Holder.Stats[modifier.Stat] = double.NaN;
        }
    }

    private static Instance? FindApplied(Entity holder, int effectId, Entity? source)
    {
        foreach (var held in holder.Instances.Span)
        {
            if (held.EffectId == effectId && held.Origin != Origin.Aura && (source is null || held.Source == source))
            {
                return held;
            }
        }

        return null;
    }

    private static Instance? FindGiven(Entity holder, int effectId)
    {
        foreach (var held in holder.Instances.Span)
        {
            if (held.EffectId == effectId && held.Origin == Origin.Aura)
            {
                return held;
            }
        }

        return null;
    }

    private static int IndexOf(ReadOnlySpan<Instance> instances, Instance instance)
    {
        int place = instances.Length - 1;
        while (place >= 0 && instances[place] != instance)
        {
            place--;
        }

        return place;
    }
}
