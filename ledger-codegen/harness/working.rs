//! The values that one line read, and how they are spelled.

use ledger_runtime::rules::glue::{Roll, Seen, SourceLine};
use ledger_runtime::{Entity, Num};

use super::explain::Setting;
use super::recorder::declared;
use super::values::{Names, Unit};

/// A loop's `when` reads as many as the loop has turns.
const MOST_SHOWN: usize = 16;

#[derive(Clone, PartialEq)]
pub(super) enum Reading {
    /// Of an entity, by the names after its dots, or else a name that stands alone.
    Value(Option<Entity>, [&'static str; 2], Seen),
    Table {
        place: Num,
        value: Num,
    },
    /// With the face of each die of a `dice(…)`.
    Roll(Roll, Vec<i64>),
}

/// With no line, it is the play's own step.
pub(super) struct Working {
    pub line: Option<SourceLine>,
    pub readings: Vec<Reading>,
}

impl Working {
    pub fn add(&mut self, reading: Reading) {
        if matches!(reading, Reading::Roll(..)) || !self.readings.contains(&reading) {
            self.readings.push(reading);
        }
    }

    /// `where m.Power = 5, roll(1, 6) = 4`, unless it read nothing.
    pub fn values(&self, setting: Setting, names: &Names) -> Option<String> {
        let spell = |reading| self.spell(reading, setting, names);
        let mut values: Vec<_> = self.readings.iter().take(MOST_SHOWN).map(spell).collect();
        if self.readings.len() > MOST_SHOWN {
            values.push(format!("and {} more", self.readings.len() - MOST_SHOWN));
        }
        (!values.is_empty()).then(|| format!("where {}", values.join(", ")))
    }

    fn spell(&self, reading: &Reading, setting: Setting, names: &Names) -> String {
        match *reading {
            Reading::Value(Some(who), [verb @ ("has" | "is"), what], holds) => {
                let verb = match (verb, holds) {
                    (_, Seen::Truth(true)) => verb,
                    ("has", _) => "lacks",
                    _ => "is not",
                };
                format!("{} {verb} {what}", names.of(who))
            }
            Reading::Value(of, path, value) => {
                let path = path.into_iter().filter(|name| !name.is_empty()).map(String::from);
                let path: Vec<_> = of.map(|who| names.of(who)).into_iter().chain(path).collect();
                format!("{} = {}", path.join("."), show(value, setting, names))
            }
            Reading::Table { place, value } => {
                let words = self.line.into_iter().flat_map(|line| words(line.text));
                let rows = words.filter_map(|(word, _)| declared(setting.declared, word));
                let mut tables: Vec<_> = rows.filter(|row| row.text.is_empty()).collect();
                tables.dedup();
                match tables[..] {
                    [row] => format!(
                        "{}({}) = {}",
                        row.declaration,
                        match (i64::from(row.site), place.to_i64() - 2) {
                            (0, _) => place.to_string(),
                            (_, ..0) => "outside its choices".to_owned(),
                            (columns, at) => format!("{}, {}", at / columns + 1, at % columns + 1),
                        },
                        show(typed(row, value), setting, names)
                    ),
                    _ => format!("a table has {value} at {place}"),
                }
            }
            Reading::Roll(Roll::Chance { odds, holds }, _) => {
                format!("chance({}%) = {holds}", odds * Num::new(100))
            }
            Reading::Roll(Roll::Between { low, high, result }, _) => {
                format!("roll({low}, {high}) = {result}")
            }
            Reading::Roll(Roll::Dice { count, sides, sum }, ref faces) => {
                let each: Vec<_> = faces.iter().map(i64::to_string).collect();
                let each = if each.len() > 1 { each.join(" + ") + " = " } else { String::new() };
                format!("dice({count}, {sides}) = {each}{sum}")
            }
            Reading::Roll(Roll::Die(face), _) => face.to_string(),
        }
    }
}

pub(super) fn show(value: Seen, setting: Setting, names: &Names) -> String {
    match value {
        Seen::Number(number) => number.to_string(),
        Seen::Ticks(ticks) => Unit::Duration { rate: setting.rate }.show(ticks),
        Seen::Truth(holds) => holds.to_string(),
        Seen::Ability(name) => name.into(),
        Seen::Entity(entity) => names.of(entity),
    }
}

pub(super) fn constant(setting: Setting, name: &str) -> Option<Seen> {
    let row = declared(setting.declared, name)?;
    Some(typed(row, row.text.parse().ok()?))
}

fn typed(row: SourceLine, value: Num) -> Seen {
    if row.rule == 1 { Seen::Ticks(value) } else { Seen::Number(value) }
}

/// The names that a line reads by themselves. Those are plain variables in the generated rules,
/// and so no note tells of them.
pub(super) fn bare_names(text: &'static str) -> impl Iterator<Item = &'static str> {
    let read = match text.split(' ').next() {
        Some("let" | "set" | "keep") => text.split_once(" = "),
        Some("before" | "after") => text.split_once(" when "),
        _ => Some(("", text)),
    };
    let mut names: Vec<_> =
        words(read.unwrap_or_default().1).filter(|it| it.1).map(|it| it.0).collect();
    // In a `raise`, the first `amount` is a keyword.
    if let (Some(&"raise"), Some(keyword)) =
        (names.first(), names.iter().position(|it| *it == "amount"))
    {
        names.remove(keyword);
    }
    names.into_iter()
}

/// Each word, and whether it touches no dot and is not called.
fn words(text: &'static str) -> impl Iterator<Item = (&'static str, bool)> {
    let is_sign =
        |letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric() && letter != '_';
    let mut before = None;
    text.split_inclusive(is_sign).map(move |part| {
        let after = part.chars().next_back().filter(|&last| is_sign(last));
        let is_bare =
            std::mem::replace(&mut before, after) != Some('.') && !matches!(after, Some('.' | '('));
        (part.trim_end_matches(is_sign), is_bare)
    })
}
