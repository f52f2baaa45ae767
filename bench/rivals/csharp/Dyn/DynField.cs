namespace Rivals.Dyn;

/// <summary>The battle on the general engine.</summary>
internal readonly struct DynField(Table table) : IField
{
    private readonly Engine engine = new(BattleContent.From(table));

    public void Reset(ulong seed) => engine.Reset(seed);

    public void Make(int archetype, int team) => engine.Make(archetype, team);

    public bool IsAlive(int fighter) => engine.Entities[fighter].Alive;

    public bool Act(int fighter, int ability, int target) =>
        engine.Act(engine.Entities[fighter], ability, engine.Entities[target]);

    public void Advance(int ticks) => engine.Advance(ticks);

    public (long Health, long Shield, long Mana) Pools(int fighter)
    {
        double[] pools = engine.Entities[fighter].Pools;
        return ((long)pools[BattleContent.Health], (long)pools[BattleContent.Shield], (long)pools[BattleContent.Mana]);
    }
}
