// Acts, damage, healing, gains and death.
namespace Rivals.Dyn;

internal sealed partial class Engine
{
    /// <summary>Tries an act, and tells whether it was done.</summary>
    public bool Act(Entity actor, int abilityId, Entity target)
    {
        var ability = content.Abilities[abilityId];
        int slot = actor.Archetype.Grants.AsSpan().IndexOf(abilityId);
        if (slot < 0 || actor.Ready[slot] > now || !CanAim(actor, ability.Aim, target))
        {
            return false;
        }

        var activate = Begin(abilityId, actor, target, ability.Tags, 0);
        if (!Propose(Kind.Activate, ref activate) || (ability.Cost is { } cost && !Pay(actor, cost, ability.Tags)))
        {
            return false;
        }

        if (ability.Cooldown > 0)
        {
            var cooldown = Begin(abilityId, actor, actor, ability.Tags, ability.Cooldown);
            if (Propose(Kind.Cooldown, ref cooldown))
            {
                actor.Ready[slot] = now + (int)(cooldown.Amount + 0.5);
                Conclude(Kind.Cooldown, ref cooldown);
            }
        }

        ability.Body(this, actor, target);
        Conclude(Kind.Activate, ref activate);
        return true;
    }

    public void Deal(Entity actor, Entity target, double amount, ulong tags)
    {
        var damage = Begin(0, actor, target, tags, amount);
        if (!CanChange(target, lifePool) || !Propose(Kind.Damage, ref damage) || !target.Alive)
        {
            return;
        }

        double whole = Rounded(lifePool, damage.Amount), left = whole;
        foreach (int pool in content.Damage)
        {
            ref double held = ref target.Pools[pool];
            if (held > 0)
            {
                double taken = Min(left, held);
                held -= taken;
                left -= taken;
            }
        }

        damage.Amount = whole - left;
        Conclude(Kind.Damage, ref damage);
        if (target.Pools[lifePool] <= 0)
        {
            Kill(actor, target, damage.Tags);
        }
    }

    public void Heal(Entity actor, Entity target, double amount, ulong tags) =>
        Raise(Kind.Heal, lifePool, actor, target, amount, tags);

    public void Gain(Entity actor, Entity target, int pool, double amount, ulong tags) =>
        Raise(Kind.Gain, pool, actor, target, amount, tags);

    /// <summary>Tells whether the actor could afford it.</summary>
    private bool Pay(Entity actor, Cost cost, ulong tags)
    {
        var payment = Begin(cost.Pool, actor, actor, tags, cost.Price);
        if (!Propose(Kind.Cost, ref payment))
        {
            return true;
        }

        payment.Amount = Rounded(cost.Pool, payment.Amount);
        ref double held = ref actor.Pools[cost.Pool];
        if (held >= payment.Amount)
        {
            held -= payment.Amount;
            Conclude(Kind.Cost, ref payment);
            return true;
        }

        return false;
    }

    private void Raise(Kind kind, int pool, Entity actor, Entity target, double amount, ulong tags)
    {
        var rise = Begin(pool, actor, target, tags, amount);
        if (CanChange(target, pool) && Propose(kind, ref rise) && target.Alive)
        {
            double max = content.Pools[pool].Max is int stat ? Stat(target, stat) : double.PositiveInfinity;
            ref double held = ref target.Pools[pool];
            double raised = Max(Min(held + Rounded(pool, rise.Amount), max), 0);
            rise.Amount = raised - held;
            held = raised;
            Conclude(kind, ref rise);
        }
    }

    private void Kill(Entity actor, Entity target, ulong tags)
    {
        if (!target.Alive || target.Dying)
        {
            return;
        }

        target.Dying = true;
        var death = Begin(0, actor, target, tags, 0);
        if (Propose(Kind.Death, ref death))
        {
            target.Alive = false;
            LapseAurasOf(target);
            Conclude(Kind.Death, ref death);
            EndEffectsOf(target);
            target.Dormant = true;
        }

        target.Dying = false;
    }

    private void LapseAurasOf(Entity holder)
    {
        for (int place = auras.Count - 1; place >= 0; place--)
        {
            if (place < auras.Count && auras[place].Holder == holder)
            {
                LapseAura(place);
            }
        }
    }

    private void EndEffectsOf(Entity holder)
    {
        // An aura's end may take others with it, so the count is read anew.
        for (int place = holder.Instances.Count - 1; place >= 0; place--)
        {
            if (place < holder.Instances.Count && holder.Instances[place].Origin != Origin.Archetype)
            {
                Detach(holder.Instances[place]);
            }
        }
    }

    private double Rounded(int pool, double amount) => content.Pools[pool].Whole ? Math.Floor(amount) : amount;

    private static bool CanChange(Entity entity, int pool) => entity.Alive && !double.IsNaN(entity.Pools[pool]);

    private static bool CanAim(Entity actor, Aim aim, Entity target) =>
        actor.Alive && target.Alive && (aim == Aim.Own ? actor == target : actor.SharesTeam(target) == (aim == Aim.Ally));
}
