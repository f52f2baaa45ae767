//! A game whose content is in sheets: five `rows` blocks beside the `cast` workload's catalog.

/// The catalog without the blocks.
pub const CAST: &str = include_str!("../../content/cast.ledger");

const BLOCKS: &str = r#"
stat Power
stat Armor min 0
stat Dodge
stat Worth
tags Fire Frost Storm

archetype Monster
  full Health Mana

draw Encounter

rows "monsters.csv"
  archetype {Name} like Monster
    tags {Element}
    base MaxHealth {Health}
    base Power {Power}
    base Dodge {Dodge}%
    grants {Skill}

rows "skills.csv"
  ability {Name}
    tags Spell {Element}
    target one enemy
    cost Mana {Cost}
    cooldown {Cooldown}s
    deal {Damage} + Power to target
    apply {Status} to target

rows "statuses.csv"
  effect {Name}
    lasts {Seconds}s
    Armor + {Armor}
    before Damage to holder having {Element} at Flat
      reduce {Block}

rows "goods.csv"
  thing {Name}
    tags {Element}
    base Worth {Worth}
    base Power {Power}

rows "encounters.csv"
  extend draw Encounter
    entry Meet{Monster} weight {Weight}
      make {Monster}
"#;

/// Each file's name and text, for so many rows in each of the five sheets. The catalog is `game.ledger`.
pub fn files(each: usize) -> [(&'static str, String); 6] {
    let sheet = |header: &str, row: &dyn Fn(usize, &str) -> String| {
        let rows = (1..=each).map(|n| row(n, ["Fire", "Frost", "Storm"][n % 3]) + "\n");
        format!("{header}\n{}", rows.collect::<String>())
    };
    // One cell of each sheet but the last is empty in every fourth row.
    let most = |n: usize, cell: String| if n.is_multiple_of(4) { String::new() } else { cell };
    let small = |n: usize| most(n, (1 + n % 23).to_string());
    [
        ("game.ledger", [CAST, BLOCKS].concat()),
        (
            "monsters.csv",
            sheet("Name,Element,Health,Power,Dodge,Skill", &|n, element| {
                format!("Beast{n},{element},{},{},{},Skill{n}", 20 + n, 1 + n % 50, small(n))
            }),
        ),
        (
            "skills.csv",
            sheet("Name,Element,Cost,Cooldown,Damage,Status", &|n, element| {
                let status = most(n, format!("Status{n}"));
                format!("Skill{n},{element},{},{},{},{status}", 5 + n % 41, 1 + n % 9, 3 + n)
            }),
        ),
        (
            "statuses.csv",
            sheet("Name,Element,Seconds,Armor,Block", &|n, element| {
                format!("Status{n},{element},{},{n},{}", 4 + n % 9, small(n))
            }),
        ),
        (
            "goods.csv",
            sheet("Name,Element,Worth,Power", &|n, element| {
                format!("Good{n},{element},{},{}", 10 * n, small(n))
            }),
        ),
        ("encounters.csv", sheet("Monster,Weight", &|n, _| format!("Beast{n},{}", 1 + n % 7))),
    ]
}
