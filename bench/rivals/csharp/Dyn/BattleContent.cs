using static Rivals.Dyn.Phase;
using static Rivals.Dyn.Roles;

namespace Rivals.Dyn;

/// <summary>The battle's table, as the engine's data and closures.</summary>
internal static class BattleContent
{
    public const int Health = 0, Shield = 1, Mana = 2;

    private const int MaxHealth = 0, Power = 1, Armor = 2, MaxShield = 3, MaxMana = 4;
    private const byte Amplify = 1, Mitigate = 2, Absorb = 3;
    private const ulong Attack = 1, Critical = 2, Buff = 4, Debuff = 8, FirstElement = 16;
    private const int Second = 60;

    public static Content From(Table table)
    {
        var unbounded = new Bounds(double.MinValue, double.MaxValue);
        return new Content(
            Stats: [unbounded, unbounded, unbounded with { Least = 0 }, unbounded, unbounded],
            Pools: [new(MaxHealth, Whole: true), new(MaxShield, Whole: true), new(MaxMana, Whole: true)],
            Damage: [Shield, Health],
            Array.ConvertAll(table.Effects, EffectOf),
            Array.ConvertAll(table.Abilities, AbilityOf),
            Array.ConvertAll(table.Archetypes, ArchetypeOf));
    }

    private static Archetype ArchetypeOf(ArchetypeRow row) =>
        new([.. row.Bases, 200, 100], [row.Bases[MaxHealth], 0, 100], row.Effects, row.Abilities);

    private static Effect EffectOf(EffectRow row)
    {
        var (flat, share, link) = (row.Flat, row.Share, row.Link);
        ulong element = FirstElement << row.Element;
        var buff = new Effect { Tags = Buff, Lasts = row.Seconds * Second };
        var debuff = buff with { Tags = Debuff | element };
        return row.Kind switch
        {
            EffectKind.Blight => debuff with
            {
                MostStacks = 3,
                PerSource = true,
                Keep = KeepFromPower(0, share),
                Every = new(Second, (engine, self) =>
                    engine.Deal(self.Source, self.Holder, self.Kept * self.Stacks, Debuff | element)),
            },
            EffectKind.Sunder => debuff with
            {
                MostStacks = 5,
                Modifiers = [new(Armor, Operator.Add, self => -flat * self.Stacks)],
            },
            EffectKind.Expose => debuff with
            {
                Rules = [new(Before, Kind.Damage, ToHolder, Scale(1.25)) { Having = element, Stage = Amplify }],
            },
            EffectKind.Stun => debuff with { Rules = [new(Before, Kind.Activate, ByHolder, Prevent())] },
            EffectKind.Renew => buff with
            {
                Every = new(Second, (engine, self) => engine.Heal(self.Source, self.Holder, flat, Buff)),
            },
            EffectKind.Might => buff with { Modifiers = [new(Power, Operator.Increase, _ => share)] },
            EffectKind.Ward => buff with
            {
                Charges = 3,
                Rules =
                [
                    new(Before, Kind.Damage, ToHolder, Scale(0.5)) { Having = element, Stage = Mitigate },
                    Rule.Counting(Kind.Damage, ToHolder) with { Having = element },
                ],
            },
            EffectKind.Bubble => buff with
            {
                Keep = KeepFromPower(flat, 1),
                Rules = [new(Before, Kind.Damage, ToHolder, Soak()) { Stage = Absorb }],
            },
            EffectKind.Rally => new() { Modifiers = [new(Power, Operator.Add, _ => flat)] },
            EffectKind.Dread => new() { Modifiers = [new(Armor, Operator.Add, _ => -flat)] },
            EffectKind.Armored => Passive(new(Before, Kind.Damage, ToHolder, Blunt()) { Having = Attack, Stage = Mitigate }),
            EffectKind.Meditation => new()
            {
                Every = new(2 * Second, (engine, self) => engine.Gain(self.Source, self.Holder, Mana, flat, 0)),
            },
            EffectKind.Keen => Passive(new(Before, Kind.Damage, ByHolder, Sharpen(share)) { Having = Attack, Stage = Amplify }),
            EffectKind.Venom => Passive(new(After, Kind.Damage, ByHolder, Poison(share, link)) { Having = Attack }),
            EffectKind.Thorns => new()
            {
                Tags = element,
                Rules = [new(After, Kind.Damage, ToHolder, Prick(flat, element)) { Having = Attack, Without = Critical }],
            },
            EffectKind.Leech => Passive(new(After, Kind.Damage, ByHolder, Drain(share)) { Having = Attack }),
            EffectKind.Banner => new() { Aura = new(link, Group.Team) },
            EffectKind.Menace => new() { Aura = new(link, Group.Enemies) },
            EffectKind.Vengeance => Passive(new(After, Kind.Death, ToAlly, Avenge(link))),
            EffectKind.Defiance => Passive(new(Before, Kind.Death, ToHolder, Defy(flat))),
            EffectKind.Thrift => Passive(new(Before, Kind.Cost, ByHolder, Scale(1 - share)) { Name = Mana, Having = element }),
            _ => throw new ArgumentOutOfRangeException(nameof(row)),
        };
    }

    private static Effect Passive(Rule rule) => new() { Rules = [rule] };

    private static Block KeepFromPower(double flat, double share) =>
        (engine, self) => self.Kept = flat + Math.Floor(engine.Stat(self.Source, Power) * share);

    // Each body is a lambda, since a delegate to a static method is slower to call.
    private static RuleBody Scale(double factor) =>
        (Engine _, Instance _, ref Happening happening) => happening.Amount *= factor;

    private static RuleBody Prevent() =>
        (Engine _, Instance _, ref Happening happening) => happening.Prevented = true;

    private static RuleBody Soak() => (Engine engine, Instance self, ref Happening damage) =>
    {
        double soaked = Math.Min(Math.Ceiling(damage.Amount), self.Kept);
        damage.Amount -= soaked;
        self.Kept -= soaked;
        if (self.Kept <= 0)
        {
            engine.Remove(damage.Target, self);
        }
    };

    private static RuleBody Blunt() =>
        (Engine engine, Instance _, ref Happening damage) => damage.Amount -= engine.Stat(damage.Target, Armor);

    private static RuleBody Sharpen(double chance) => (Engine engine, Instance _, ref Happening damage) =>
    {
        if (engine.Chance(chance))
        {
            damage.Amount *= 1.5;
            damage.Tags |= Critical;
        }
    };

    private static RuleBody Poison(double chance, int effect) => (Engine engine, Instance _, ref Happening damage) =>
    {
        if (engine.Chance(chance))
        {
            engine.Apply(damage.Actor, damage.Target, effect);
        }
    };

    private static RuleBody Prick(double amount, ulong tags) =>
        (Engine engine, Instance _, ref Happening damage) => engine.Deal(damage.Target, damage.Actor, amount, tags);

    private static RuleBody Drain(double share) =>
        (Engine engine, Instance self, ref Happening damage) => engine.Heal(self.Holder, self.Holder, damage.Amount * share, 0);

    private static RuleBody Avenge(int effect) =>
        (Engine engine, Instance self, ref Happening _) => engine.Apply(self.Holder, self.Holder, effect);

    private static RuleBody Defy(double health) => (Engine engine, Instance self, ref Happening death) =>
    {
        if (self.Kept == 0)
        {
            self.Kept = 1;
            engine.Heal(self.Holder, self.Holder, health, 0);
            death.Prevented = true;
        }
    };

    private static Ability AbilityOf(AbilityRow row)
    {
        ulong tags = (FirstElement << row.Element) | (row.Aim == Aim.Enemy ? Attack : 0);
        return new Ability(tags, row.Aim, new Cost(Mana, row.Cost), row.Cooldown * Second, BodyOf(row.Kind, row.Flat, row.Link, tags));
    }

    private static AbilityBody BodyOf(AbilityKind kind, double flat, int link, ulong tags) => kind switch
    {
        AbilityKind.Strike => (engine, actor, target) => engine.Deal(actor, target, flat + engine.Stat(actor, Power), tags),
        AbilityKind.Afflict => Afflict(flat, link, tags),
        AbilityKind.Execute => Execute(flat, tags),
        AbilityKind.Nova => Nova(flat, tags),
        AbilityKind.Bless => (engine, actor, target) => engine.Apply(actor, target, link),
        AbilityKind.Mend => (engine, actor, target) => engine.Heal(actor, target, flat + engine.Stat(actor, Power), tags),
        AbilityKind.Barrier => (engine, actor, target) =>
            engine.Gain(actor, target, Shield, flat + engine.Stat(actor, Power), tags),
        _ => throw new ArgumentOutOfRangeException(nameof(kind)),
    };

    private static AbilityBody Afflict(double amount, int effect, ulong tags) => (engine, actor, target) =>
    {
        engine.Deal(actor, target, amount, tags);
        engine.Apply(actor, target, effect);
    };

    private static AbilityBody Execute(double flat, ulong tags) => (engine, actor, target) =>
    {
        bool wounded = target.Pools[Health] * 2 < engine.Stat(target, MaxHealth);
        double amount = flat + engine.Stat(actor, Power);
        engine.Deal(actor, target, wounded ? 2 * amount : amount, tags);
    };

    private static AbilityBody Nova(double amount, ulong tags) => (engine, actor, _) =>
    {
        foreach (var foe in engine.Entities)
        {
            if (foe.Alive && !actor.SharesTeam(foe) && engine.Chance(0.25))
            {
                engine.Deal(actor, foe, amount, tags);
            }
        }
    };
}
