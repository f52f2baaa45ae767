using System.Text.Json;
using System.Text.Json.Serialization;

namespace Rivals;

/// <summary>The battle's sizes and content, as the <c>battle_table</c> example of <c>workloads</c> prints them.</summary>
internal sealed record Table(
    int Team, int Slots, int TicksATurn, EffectRow[] Effects, AbilityRow[] Abilities, ArchetypeRow[] Archetypes)
{
    private static readonly JsonSerializerOptions Format = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower,
        Converters = { new JsonStringEnumConverter() },
    };

    public static Table Read(string path) =>
        JsonSerializer.Deserialize<Table>(File.ReadAllText(path), Format) ?? throw new JsonException("The table is null.");
}

internal sealed record EffectRow(EffectKind Kind, int Element, double Flat, double Share, int Seconds, int Link);

internal sealed record AbilityRow(AbilityKind Kind, Aim Aim, int Element, double Flat, double Cost, int Cooldown, int Link);

internal sealed record ArchetypeRow(double[] Bases, int[] Effects, int[] Abilities);

internal enum EffectKind
{
    Blight, Sunder, Expose, Stun, Renew, Might, Ward, Bubble, Rally, Dread, Armored,
    Meditation, Keen, Venom, Thorns, Leech, Banner, Menace, Vengeance, Defiance, Thrift,
}

internal enum AbilityKind { Strike, Afflict, Execute, Nova, Bless, Mend, Barrier }

internal enum Aim { Enemy, Ally, Own }
