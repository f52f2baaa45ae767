//! A large catalog in which no two definitions have one shape, so that none can share its code.

/// A definition takes one choice from each list. `#` is a number, `@` that of a nearby definition,
/// and `$` an amount.
type Lists = &'static [&'static [&'static str]];

const AMOUNTS: &[&str] =
    &["#", "# + Power", "Power * #%", "max(#, Armor)", "roll(1, #)", "(Power - Armor) / #"];

const EFFECT: Lists = &[
    &["", "lasts #s", "lasts # Damage to holder", "ends on Activate by holder", "permanent"],
    &["", "stacks #", "per source", "separate up to #", "again extend"],
    &["", "Power + #", "Discount increased #%", "Armor + # * stacks", "Armor - Power / #"],
    &[
        "every #s",
        "on start",
        "on expire",
        "on end",
        "before Damage to holder having Fire",
        "before Heal to holder at Flat",
        "after Damage by holder when chance(#%)",
        "after Activate by holder having Spell",
        "after Cost Mana by holder",
        "after Death of ally",
    ],
    &[
        "  deal $ to holder by source",
        "  deal $ to source by holder as Frost",
        "  heal $",
        "  heal $ to source when holder.Health < #",
        "  gain Mana $",
        "  lose Mana $ from source",
        "  apply Charm@ to source stacks $",
        "  remove ($) stacks of Charm@",
    ],
    AMOUNTS,
];

const ABILITY: Lists = &[
    &["", "target one", "target one enemy", "target one ally"],
    &["", "cost Mana #", "cost Mana # + Power"],
    &["", "cooldown #s", "cast #s", "channel #s every 1s", "requires actor lacks Debuff"],
    &[
        "deal $ to target",
        "deal $ to target as Fire",
        "heal $ to target",
        "gain Mana $",
        "lose Mana $ from target",
        "apply Charm@ to target stacks $",
        "heal $ when target has Buff",
        "for each foe in enemies\n    deal $ to foe",
    ],
    &["", "apply Charm@ to target", "apply Charm@ for #s", "remove Charm@ from target"],
    AMOUNTS,
];

const ARCHETYPE: Lists = &[
    &["", "tags Buff", "tags Fire Frost"],
    &["base MaxHealth #", "base MaxHealth # * Power", "base MaxHealth # + Power"],
    &["", "base Armor #", "base Armor Power / #", "base Armor min(#, Power)"],
    &["full Health Mana", "full Health\n  start Mana #", "start Health #\n  start Mana Power"],
    &["", "has Charm@", "has Charm@ Thrifty", "has Charm@ Thrifty Focus"],
    &["grants Feat@", "grants Feat@ Bolt", "grants Feat@\n  grants Bolt"],
];

/// The `cast` workload's catalog, followed by `count` other definitions, up to 10,000: 60% effects,
/// 30% abilities and 10% archetypes.
pub fn catalog(count: usize) -> String {
    let mut text = crate::generated::crowded(0);
    for (heading, lists, tenths) in [
        ("effect Charm", EFFECT, 6),
        ("ability Feat", ABILITY, 3),
        ("archetype Adept", ARCHETYPE, 1),
    ] {
        text.extend((0..count / 10 * tenths).map(|index| definition(heading, lists, index)));
    }
    text
}

fn definition(heading: &str, lists: Lists, index: usize) -> String {
    // A prime stride meets each combination once, and varies every list from the start.
    let mut rest = index * 7_919;
    let mut text = String::new();
    for &list in lists {
        let choice = list[rest % list.len()];
        rest /= list.len();
        if list == AMOUNTS {
            text = text.replace('$', choice);
        } else if !choice.is_empty() {
            text += &format!("  {choice}\n");
        }
    }
    let text = text.replace('#', &(2 + index % 97).to_string());
    format!("\n{heading}{index}\n{}", text.replace('@', &(index ^ 1).to_string()))
}

#[test]
fn no_two_differ_only_in_names_and_numbers() {
    let text = catalog(10_000).split_off(catalog(0).len());
    let is_name = |word: &str| word.starts_with(char::is_uppercase);
    let shapes = text.trim().split("\n\n").map(|definition| {
        let definition = definition.replace(|it: char| it.is_ascii_digit(), "");
        let words = definition.split_whitespace().map(|it| if is_name(it) { "Name" } else { it });
        words.collect::<Vec<_>>().join(" ")
    });
    assert_eq!(shapes.collect::<std::collections::HashSet<_>>().len(), 10_000);
}
