using System.Numerics;

namespace Rivals.Dyn;

/// <summary>PCG32 on stream 15.</summary>
internal struct Dice(ulong seed)
{
    private const ulong Multiplier = 6_364_136_223_846_793_005;
    private const ulong Increment = 31;

    private ulong state = (seed + Increment) * Multiplier + Increment;

    public bool Chance(double probability)
    {
        ulong old = state;
        state = old * Multiplier + Increment;
        uint roll = BitOperations.RotateRight((uint)(((old >> 18) ^ old) >> 27), (int)(old >> 59));
        return roll < probability * 4_294_967_296.0;
    }
}
