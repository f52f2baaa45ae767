using System.Globalization;
using Rules;

namespace Tests;

/// <summary>Makes the calls that Rust recorded, and checks what each gives.</summary>
internal sealed class Replay : IDisposable
{
    private readonly List<Entity> made = [];
    private World world = new(7);

    public void Run(string folder)
    {
        world.SetJournal(true);
        world.SetAsking(true);
        string[] lines = File.ReadAllLines(Path.Combine(folder, "run.txt"));
        foreach (string line in lines)
        {
            string[] words = line.Split(' ');
            long[] numbers = [.. words[1..].Select(word => long.Parse(word, CultureInfo.InvariantCulture))];
            long result;
            try
            {
                result = Call(words[0], (int)numbers[0], (int)numbers[1], (int)numbers[2], numbers[3] != 0);
            }
            catch (LedgerException)
            {
                result = -1;
            }

            Check.Equal(result, numbers[4], line);
        }

        File.WriteAllBytes(Path.Combine(folder, "csharp.save"), world.Save());
        using var loaded = new World();
        loaded.LoadSave(File.ReadAllBytes(Path.Combine(folder, "rust.save")));
        Check.Equal(loaded.Checksum(), world.Checksum());
        Console.WriteLine($"C#: {lines.Length} calls, checksum {world.Checksum()}");
    }

    public void Dispose() => world.Dispose();

    private static long Verdict(Result result) => (long?)result.Refusal?.Kind + 1 ?? 0;

    private static long Nothing(Action call)
    {
        call();
        return 0;
    }

    private long Call(string name, int a, int b, int c, bool d) => name switch
    {
        "make" => Nothing(() => made.Add(world.Make((Archetype)a, team: b))),
        "make_into" => Keep(world.MakeInto((Archetype)a, (Pile)b, made[c])),
        "act" => Verdict(world.Act(made[a], (Ability)b, Targets((Ability)b, c))),
        "zap" => Verdict(world.Act(made[a], Ability.Zap, made[b], [Arguments.Level(c)])),
        "use" => Verdict(world.UseThing(made[a], made[b], Targets(world.UseOf(made[b]) ?? Ability.Zap, c))),
        "answer" => Answer(a),
        "deal" => (d ? world.Deal(made[a], b, by: made[c], tags: Tag.Fire) : world.Deal(made[a], b)).Millionths,
        "apply" => world.Apply(made[a], (Effect)b) is null ? 0 : 1,
        "advance" => Nothing(() => world.AdvanceTicks(a)) + world.Now().Count.ToInt64(),
        "place" => Nothing(() => world.Place(made[a], Point.Of(b / 2.0, c))),
        "move" => world.MoveInto(made[a], (Pile)b, made[c]) ? 1 : 0,
        "draw" => world.Draw(made[a], Draw.Loot) == Outcome.Coin ? 1 : 0,
        "trade" => Verdict(world.Trade(made[a], made[b], Offer.Tonic)),
        "leave" => Nothing(() => world.Leave(made[a])),
        "pool" => world.Pool(made[a], (Pool)b).Millionths,
        "preview" => Preview(made[a], (Ability)b, made[c]),
        "near" => world.Near(made[a], Group.Enemies, b).Length,
        "journal" => world.DrainJournal().ToArray().Sum(entry => entry.Amount.ToInt64() + 1),
        "reload" => Nothing(() => world.LoadSave(world.Save())),
        "clone" => Nothing(Replace),
        "checksum" => world.Checksum(),
        _ => throw new InvalidDataException($"{name} is no call"),
    };

    private Entity[] Targets(Ability ability, int target) => world.Aim(ability).Side == Side.Own ? [] : [made[target]];

    private long Keep(Entity entity) => entity == Entity.Nobody ? 0 : Nothing(() => made.Add(entity)) + 1;

    private void Replace()
    {
        using World old = world;
        world = old.Clone();
    }

    private long Answer(int index)
    {
        Question question = world.Question()!.Value;
        if (question.IsChoice)
        {
            world.AnswerMember(index);
        }
        else
        {
            world.Answer(world.QuestionOptions().Slice(index, 1));
        }

        return question.Name.Length;
    }

    private long Preview(Entity actor, Ability ability, Entity target)
    {
        Result result = world.BeginPreview(actor, ability, target);
        long health = result.IsAccepted ? world.Pool(target, Pool.Health).Millionths : Verdict(result);
        world.EndPreview();
        return health;
    }
}
