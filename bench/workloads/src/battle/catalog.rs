//! The battle's table, written out as an ordinary catalog.

use super::{AbilityKind, AbilityRow, Aim, ELEMENTS, EffectKind, EffectRow, Table};

const HEAD: &str = "\
stat MaxHealth
stat Power
stat Armor min 0
pool Health max MaxHealth whole
pool Shield max 200 whole
pool Mana max 100 whole
damage Shield Health
stages Amplify Mitigate Absorb
tags Attack Critical Buff Debuff Fire Frost Nature Shadow
";

/// The text of the battle's catalog.
pub fn catalog() -> String {
    let table = Table::new();
    let mut text = HEAD.to_owned();
    let mut declare = |keyword: &str, name: String, lines: String| {
        text += &format!("\n{keyword} {name}\n");
        text.extend(lines.lines().map(|line| format!("  {line}\n")));
    };
    for (index, row) in table.effects.iter().enumerate() {
        declare("effect", table.effect_name(index), effect(&table, row));
    }
    for (index, row) in table.abilities.iter().enumerate() {
        declare("ability", table.ability_name(index), ability(&table, row));
    }
    for (index, row) in table.archetypes.iter().enumerate() {
        let [health, power, armor] = row.bases;
        let has: Vec<_> = row.effects.iter().map(|&effect| table.effect_name(effect)).collect();
        let grants = row.abilities.map(|ability| table.ability_name(ability));
        let lines = format!(
            "base MaxHealth {health}\nbase Power {power}\nbase Armor {armor}\n\
             full Health Mana\nstart Shield 0\nhas {}\ngrants {}",
            has.join(" "),
            grants.join(" "),
        );
        declare("archetype", table.archetype_name(index), lines);
    }
    text
}

fn effect(table: &Table, row: &EffectRow) -> String {
    let EffectRow { flat, share, seconds, .. } = *row;
    let (element, link) = (ELEMENTS[row.element], table.effect_name(row.link));
    let buff = format!("tags Buff\nlasts {seconds}s");
    let debuff = format!("tags Debuff {element}\nlasts {seconds}s");
    match row.kind {
        EffectKind::Blight => format!(
            "{debuff}\nstacks 3\nper source\nkeep Dose = floor(source.Power * {share})\n\
             every 1s\n  deal Dose * stacks to holder"
        ),
        EffectKind::Sunder => format!("{debuff}\nstacks 5\nArmor - {flat} * stacks"),
        EffectKind::Expose => {
            format!("{debuff}\nbefore Damage to holder having {element} at Amplify\n  scale 1.25")
        }
        EffectKind::Stun => format!("{debuff}\nbefore Activate by holder\n  prevent"),
        EffectKind::Renew => format!("{buff}\nevery 1s\n  heal {flat}"),
        EffectKind::Might => format!("{buff}\nPower increased {share}"),
        EffectKind::Ward => format!(
            "{buff}\nlasts 3 Damage to holder having {element}\n\
             before Damage to holder having {element} at Mitigate\n  scale 0.5"
        ),
        EffectKind::Bubble => format!(
            "{buff}\nkeep Left = {flat} + floor(source.Power)\nbefore Damage to holder at Absorb\n  \
             let soaked = min(ceil(amount), Left)\n  reduce soaked\n  set Left = Left - soaked\n  \
             remove self when Left <= 0"
        ),
        EffectKind::Rally => format!("Power + {flat}"),
        EffectKind::Dread => format!("Armor - {flat}"),
        EffectKind::Armored => {
            "before Damage to holder having Attack at Mitigate\n  reduce Armor".to_owned()
        }
        EffectKind::Meditation => format!("every 2s\n  gain Mana {flat}"),
        EffectKind::Keen => format!(
            "before Damage by holder having Attack at Amplify when chance({share})\n  scale 1.5\n  tag Critical"
        ),
        EffectKind::Venom => {
            format!(
                "after Damage by holder having Attack when chance({share})\n  apply {link} to target"
            )
        }
        EffectKind::Thorns => {
            format!(
                "tags {element}\nafter Damage to holder having Attack without Critical\n  deal {flat} to actor"
            )
        }
        EffectKind::Leech => {
            format!("after Damage by holder having Attack\n  heal amount * {share}")
        }
        EffectKind::Banner => format!("aura {link} to team"),
        EffectKind::Menace => format!("aura {link} to enemies"),
        EffectKind::Vengeance => format!("after Death of ally\n  apply {link}"),
        EffectKind::Defiance => {
            format!(
                "keep Used = 0\nbefore Death of holder when Used = 0\n  set Used = 1\n  heal {flat}\n  prevent"
            )
        }
        EffectKind::Thrift => {
            format!("before Cost Mana by holder having {element}\n  scale 1 - {share}")
        }
    }
}

fn ability(table: &Table, row: &AbilityRow) -> String {
    let AbilityRow { flat, cost, cooldown, .. } = *row;
    let (element, link) = (ELEMENTS[row.element], table.effect_name(row.link));
    let head = match row.kind.aim() {
        Aim::Enemy => format!("tags Attack {element}\ntarget one enemy"),
        Aim::Ally => format!("tags {element}\ntarget one ally"),
        Aim::Own => format!("tags {element}"),
    };
    let cooldown = if cooldown > 0 { format!("cooldown {cooldown}s\n") } else { String::new() };
    let body = match row.kind {
        AbilityKind::Strike => format!("deal {flat} + Power to target"),
        AbilityKind::Afflict => format!("deal {flat} to target\napply {link} to target"),
        AbilityKind::Execute => format!(
            "if target.Health * 2 < target.MaxHealth\n  deal 2 * ({flat} + Power) to target\n\
             else\n  deal {flat} + Power to target"
        ),
        AbilityKind::Nova => {
            format!("for each foe in enemies when chance(25%)\n  deal {flat} to foe")
        }
        AbilityKind::Bless => format!("apply {link} to target"),
        AbilityKind::Mend => format!("heal {flat} + Power to target"),
        AbilityKind::Barrier => format!("gain Shield {flat} + Power to target"),
    };
    format!("{head}\ncost Mana {cost}\n{cooldown}{body}")
}
