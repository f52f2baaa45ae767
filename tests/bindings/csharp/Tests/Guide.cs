using Rules;
using Rules.Archetypes;
using Rules.Choices;
using static Tests.Check;

namespace Tests;

/// <summary>What the embedding guide does in Rust, with its figures. Each public method is a test.</summary>
internal static class Guide
{
    public static void ActsAndSaysWhyNot()
    {
        using World world = Duel(out Id<Mage> mage, out Id<Troll> troll);
        That(world.Act(mage, Ability.Zap, troll, [Arguments.Level(2)]).IsAccepted);
        That(world.Get(troll).Health is var health && health >= 84 && health <= 92);
        Refusal refusal = world.Act(mage, Ability.Zap, troll).Refusal!.Value;
        Equal((refusal.Kind, refusal.Left.Seconds, $"{refusal}"), (RefusalKind.OnCooldown, 2, "on cooldown for 2s"));
        Equal(string.Join(' ', world.Abilities(mage, new ListBuffer()).ToArray()), "Zap Fireball Brace Mark");
        world.SetPool(mage, Pool.Mana, 12.5m);
        refusal = world.Readiness(mage, Ability.Fireball).Refusal!.Value;
        Equal<(Pool?, Num, Num)>((refusal.Pool, refusal.Price, refusal.Have), (Pool.Mana, 60, 12.5m));
        That(world.Act(mage, Ability.Mark, troll, [Arguments.Wait(Ticks.FromSeconds(5)), Arguments.Friend(troll)]).IsAccepted);
        Equal(world.Remaining(troll, Effect.Dazed).Seconds, 5);
        Throws<LedgerException>(() => world.Act(mage, Ability.Fireball, troll, [Arguments.Level(1)]), "no parameter Level");
    }

    public static void KeepsTimeAndShowsIt()
    {
        using World world = Duel(out Id<Mage> mage, out Id<Troll> troll);
        world.Act(mage, Ability.Zap, troll);
        world.Act(mage, Ability.Fireball, troll);
        for (int frame = 0; frame < 145; frame++)
        {
            world.AdvanceSeconds(1.0 / 144);
        }

        Equal((world.Now().Seconds, world.Cooldown(mage, Ability.Zap)?.Progress), (1, 0.5));
        Equal((world.Casting(mage)?.Ability, world.CastTargets(mage)[0]), (Ability.Fireball, troll));
        Equal((world.Times(mage, Ability.Fireball)?.Cast.Seconds, world.Cooldown(troll, Ability.Club)?.Left), (2, null));
    }

    public static void ReadsEffectsAndTheJournal()
    {
        using World world = Duel(out Id<Mage> mage, out Id<Troll> troll);
        world.SetJournal(true);
        InstanceId id = world.Apply(mage, Effect.Dazed, by: troll, lasting: Ticks.FromSeconds(9))!.Value;
        Instance held = world.Instances(mage)[0];
        Equal((held.Effect, held.Source, held.Time?.Full.Seconds, held.IsIdle), (Effect.Dazed, troll, 9, false));
        That(held.Tags.Has(Tag.Debuff) && !held.Tags.Has(Tag.Fire));
        Equal(world.Readiness(mage, Ability.Fireball).Refusal?.Reason, Reason.Dazed);
        Modifier line = world.Breakdown(mage, Stat.Power)[0];
        Equal<(Operator, Num, Num)>((line.Operation, line.Value, world.Get(mage).Power), (Operator.Reduce, 0.5m, 5));
        That(world.RemoveInstance(id) && world.Instance(id) is null);
        world.Deal(troll, 130, by: mage, tags: Tag.Fire);
        Entry[] entries = world.DrainJournal().ToArray();
        Equal(string.Join(' ', entries.Select(entry => entry.What)), "Apply Remove Damage Drain Death");
        Equal((entries[0].Effect, entries[0].Pool, entries[3].Pool, entries[3].Parent), (Effect.Dazed, null, Pool.Health, entries[2].Id));
        Equal<(Num, Num, bool)>((entries[2].Amount, entries[2].Excess, entries[2].Tags.Has(Tag.Fire)), (100, 30, true));
    }

    public static void PreviewsAndTranslates()
    {
        using World world = Duel(out Id<Mage> mage, out Id<Troll> troll);
        That(world.BeginPreview(troll, Ability.Club, mage).IsAccepted);
        Equal(world.Get(mage).Health, 90);
        world.EndPreview();
        Equal(world.Get(mage).Health, 100);
        Equal((world.AbilityName(Ability.Zap), world.AbilityDoc(Ability.Zap)), ("Zap", "A quick jolt."));
        Tooltip tip = world.Tooltips(mage, Ability.Zap)[0];
        Equal<(string, Num, Num)>((tip.Name, tip.Low.Number, tip.High.Number), ("Damage", 4, 8));
        Equal($"{world.AbilityLabel(Ability.Zap)}: {world.AbilityText(mage, Ability.Zap)}", "Jolt: Deals 4–8 damage.");
        world.Translate = (key, _) => key == "ability.Zap.text" ? "Verursacht {Damage} Schäden." : null;
        Equal((world.AbilityText(mage, Ability.Zap), world.Label(troll)), ("Verursacht 4–8 Schäden.", "Troll"));
    }

    public static void StopsAtQuestions()
    {
        using World world = Duel(out Id<Mage> mage, out _);
        Entity[] cards = [world.MakeInto(Archetype.Spark, Pile.Hand, mage), world.MakeInto(Archetype.Spark, Pile.Hand, mage)];
        Entity barter = world.MakeInto<Barter>(Pile.Hand, mage)!.Value;
        world.SetAsking(true);
        long before = world.Checksum();
        world.UseThing(mage, barter);
        Equal((world.Question()?.Name, world.PileOf(barter), world.Checksum()), ("card", Pile.Spent, before));
        That(world.QuestionOptions().SequenceEqual(cards));
        Throws<LedgerException>(() => world.AdvanceTicks(1), "a question waits");
        Throws<LedgerException>(() => world.Answer([barter]), "does not fit");
        world.CancelQuestion();
        Equal(world.PileOf(barter), Pile.Hand);
        world.UseThing(mage, barter);
        world.Answer([cards[1]]);
        That(world.Question() is null && world.Pile(mage, Pile.Hand).SequenceEqual([cards[0]]));
        world.Act(mage, Ability.Brace);
        world.AnswerMember(Array.IndexOf(world.QuestionMembers(), "Low"));
        Equal(world.Get(mage).Stance, Guard.Low);
    }

    public static void PlacesDrawsAndTrades()
    {
        using World world = Duel(out Id<Mage> mage, out _);
        Entity yeti = world.Make<Yeti>(bases: [new StatBase(Stat.Grit, 3)]), merchant = world.Make<Merchant>();
        world.PlaceAll([new Placement(yeti, Point.Of(0, 0)), new Placement(mage, Point.Of(1.5, 0))]);
        That(world.HasEffect(mage, Effect.Chilled) && world.Act(yeti, Ability.Shove, mage).IsAccepted);
        Equal<(Num?, Num?, Num)>((world.PositionOf(mage)?.X, world.Distance(mage, merchant), world.Stat(yeti, Stat.Grit)), (6.5m, null, 3));
        Equal(world.Odds(mage, Draw.Loot).ToArray().Single(odds => odds.Outcome == Outcome.Coin).Chance, 0.4);
        That(world.Trade(mage, merchant, Offer.Tonic).IsAccepted);
        Equal<(Num, long, Num?)>((world.Get(mage).Gold, world.Offers(merchant)[0].Uses, world.Trader(merchant)?.Xp), (40, 1, 4));
        Equal<(Num, Num, bool)>((world.FormulaDoubled(world.ConstantLowHealth()), world.TableBounty()[2], world.RoutineIsWeak(mage)), (60, 80, false));
    }

    public static void ReportsFaultsAndRefusesBadCalls()
    {
        using World world = Duel(out Id<Mage> mage, out Id<Troll> troll);
        world.SetBase(mage, Stat.Grit, 0);
        world.Act(troll, Ability.Club, mage);
        Fault fault = world.DrainFaults()[0];
        Equal((fault.Kind, fault.Declaration, fault.File), (FaultKind.DivisionByZero, "Club", "content/tour.ledger"));
        world.Leave(troll);
        long before = world.Checksum();
        Throws<LedgerException>(() => world.Pool(troll, Pool.Health), "is not in this world");
        Throws<LedgerException>(() => world.Deal(default(Id<Mage>), 1), "is not in this world");
        Throws<LedgerException>(() => world.Make((Archetype)(-1)), "out of range for the enum Archetype");
        Throws<LedgerException>(() => world.Deal(mage, 1, tags: (Tag)60), "out of range for the enum Tag");
        Throws<LedgerException>(() => world.LoadSave(world.Save().AsSpan(0, 40)), "cut off");
        Throws<LedgerException>(() => world.Tune([1, 2, 3]), "numbers");
        Throws<ArgumentNullException>(() => world.Fill(null!), "null");
        Throws<ArgumentException>(() => world.Fill("\ud800"), "Unicode");
        Throws<ArgumentException>(() => Point.Of(double.NaN, 0), "NaN");
        Equal(world.Checksum(), before);
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.AdvanceTicks(1), "World");
    }

    public static void KeepsItsSettingsThroughALoad()
    {
        using World world = Duel(out Id<Mage> mage, out _);
        world.SetJournal(true);
        world.SetJournalLimit(2);
        world.LoadSave(world.Save());
        world.Tune(world.Numbers());
        world.Deal(mage, 1);
        world.Deal(mage, 1);
        Equal((world.Journal().Length, world.JournalOverflow(), world.LoadReport().Length), (2, 2, 0));
    }

    public static void MakesNoGarbageInASteadyFrame()
    {
        using World world = Duel(out Id<Mage> mage, out Id<Troll> troll);
        world.SetJournal(true);
        ListBuffer buffer = new();
        long allocated = 0, seen = 0;
        for (int frame = 0; frame < 2000; frame++)
        {
            allocated = frame == 1000 ? GC.GetAllocatedBytesForCurrentThread() : allocated;
            world.Act(mage, Ability.Zap, troll, [Arguments.Level(1)]);
            world.BeginPreview(troll, Ability.Club, mage);
            seen += world.Get(mage).Health.ToInt64();
            world.EndPreview();
            world.Heal(troll, 10);
            world.Apply(troll, Effect.Burning);
            world.PlaceAll([new Placement(mage, Point.Of(frame, 0))]);
            world.AdvanceSeconds(1.0 / 60);
            seen += world.Tooltips(mage, Ability.Zap, into: buffer)[0].Name.Length + world.Instances(troll, buffer).Length;
            seen += world.DrainJournal(buffer)[0].Ability is null ? 0 : 1;
        }

        Equal(GC.GetAllocatedBytesForCurrentThread() - allocated, 0);
        That(seen > 2000 * 90);
    }

    private static World Duel(out Id<Mage> mage, out Id<Troll> troll)
    {
        World world = new(7);
        (mage, troll) = (world.Make<Mage>(team: 1), world.Make<Troll>(team: 2));
        return world;
    }
}
