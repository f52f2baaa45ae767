namespace Rivals;

/// <summary>What the battles need of an engine. Fighters are numbered as made, and content as in the table.</summary>
internal interface IField
{
    /// <summary>Starts again with an empty world.</summary>
    void Reset(ulong seed);

    /// <summary>Makes the next fighter.</summary>
    void Make(int archetype, int team);

    bool IsAlive(int fighter);

    /// <summary>Tries an act, and tells whether it was done.</summary>
    bool Act(int fighter, int ability, int target);

    void Advance(int ticks);

    (long Health, long Shield, long Mana) Pools(int fighter);
}
