//! When an effect's rules and limits listen, and from how far.

use crate::model::{Effect, Happening, Party, Pattern};

/// Before or after one kind of happening. Those before sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub is_after: bool,
    /// The runtime's name for the kind.
    pub kind: &'static str,
}

impl Moment {
    pub fn new(before: bool, pattern: &Pattern) -> Self {
        let kind = match pattern.happening {
            Happening::Activate(_) => "Activate",
            Happening::Cost(_) => "Cost",
            Happening::Cooldown(_) => "Cooldown",
            Happening::Hit(_) => "Hit",
            Happening::Damage => "Damage",
            Happening::Drain(_) => "Drain",
            Happening::Heal => "Heal",
            Happening::Gain(_) => "Gain",
            Happening::Lose(_) => "Lose",
            Happening::Apply(_) => "Apply",
            Happening::Remove(_) => "Remove",
            Happening::Interrupt(_) => "Interrupt",
            Happening::Make => "Make",
            Happening::Death => "Death",
            Happening::Event(_) => "Event",
        };
        Self { is_after: !before, kind }
    }
}

/// The runtime's name for how a holder is found, where the header does not name `holder`.
pub type Earshot = &'static str;

/// The narrowest party of a header decides where the runtime looks for its holders.
pub fn earshot(pattern: &Pattern) -> Option<Earshot> {
    match (pattern.by, pattern.to) {
        (Some(Party::Holder), _) | (_, Some(Party::Holder)) => None,
        (Some(Party::Source), _) => Some("BySource"),
        (_, Some(Party::Source)) => Some("ToSource"),
        (Some(Party::Ally), _) => Some("ByAlly"),
        (_, Some(Party::Ally)) => Some("ToAlly"),
        (Some(Party::Enemy), _) => Some("ByEnemy"),
        (_, Some(Party::Enemy)) => Some("ToEnemy"),
        _ => Some("Anyone"),
    }
}

/// The header of each of an effect's rules and counted limits, with its moment.
pub fn moments_of(effect: &Effect) -> impl Iterator<Item = (Moment, &Pattern)> {
    let rules = effect.rules.iter().map(|rule| (rule.value.before, &rule.value.pattern));
    let limits = effect.counted_limits.iter().map(|limit| (false, &limit.value.pattern));
    rules.chain(limits).map(|(before, pattern)| (Moment::new(before, pattern), pattern))
}
