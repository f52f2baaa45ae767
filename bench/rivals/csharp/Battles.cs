namespace Rivals;

/// <summary>A series of battles, of which no two are alike.</summary>
internal interface IBattles
{
    /// <summary>Sums up every battle so far.</summary>
    long Checksum { get; }

    /// <summary>Fights the next battle.</summary>
    void Run();
}

/// <summary>The game's side of the workload. The field is a struct, so that calls to it are direct.</summary>
internal sealed class Battles<TField>(Table table, TField field) : IBattles
    where TField : struct, IField
{
    // Constants, as in Rust, so that no turn pays for a division.
    private const int Team = 20;
    private const int Slots = 4;

    private readonly Table table = table is { Team: Team, Slots: Slots }
        ? table
        : throw new ArgumentException("The table is for battles of another size.", nameof(table));

    private readonly int[][] abilitiesOf = new int[2 * Team][];
    private ulong choices = 1;

    public long Checksum { get; private set; }

    public void Run()
    {
        field.Reset(Choose());
        for (int fighter = 0; fighter < 2 * Team; fighter++)
        {
            int archetype = (int)Choose() % table.Archetypes.Length;
            field.Make(archetype, fighter < Team ? 1 : 2);
            abilitiesOf[fighter] = table.Archetypes[archetype].Abilities;
        }

        Fight();
        for (int fighter = 0; fighter < 2 * Team; fighter++)
        {
            var (health, shield, mana) = field.Pools(fighter);
            Add(health);
            Add(shield);
            Add(mana);
        }
    }

    private void Fight()
    {
        int turns = 0, done = 0;
        while (true)
        {
            uint choice = Choose();
            int side = (int)(choice % 2);
            int fighter = Living(side, (int)(choice / 8 % Team));
            if (fighter < 0)
            {
                break;
            }

            int ability = abilitiesOf[fighter][choice / 2 % Slots];
            int start = (int)(choice / 256 % Team);
            int target = table.Abilities[ability].Aim switch
            {
                Aim.Enemy => Living(1 - side, start),
                Aim.Ally => Living(side, start),
                _ => fighter,
            };
            if (target < 0)
            {
                break;
            }

            done += field.Act(fighter, ability, target) ? 1 : 0;
            turns++;
            field.Advance(table.TicksATurn);
        }

        Add(turns);
        Add(done);
    }

    /// <summary>The first living fighter of a side, looking round it from <paramref name="start"/>, or -1.</summary>
    private int Living(int side, int start)
    {
        for (int place = start; place < start + Team; place++)
        {
            int fighter = side * Team + (place < Team ? place : place - Team);
            if (field.IsAlive(fighter))
            {
                return fighter;
            }
        }

        return -1;
    }

    /// <summary>The players' whims: a Lehmer generator.</summary>
    private uint Choose() => (uint)(choices = choices * 48_271 % 2_147_483_647);

    private void Add(long value) => Checksum = (Checksum * 31 + value) % 1_000_000_007;
}
