//! When an effect's rules and limits listen, and from how far.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::*;

/// One step of one kind of happening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub step: Step,
    /// The runtime's name for the kind.
    pub kind: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Before,
    After,
    Count,
}

impl Moment {
    pub fn of_rule(rule: &Rule) -> Self {
        Self::new(if rule.before { Step::Before } else { Step::After }, &rule.pattern)
    }

    pub fn new(step: Step, pattern: &Pattern) -> Self {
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
        Self { step, kind }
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

/// The header of each of an effect's rules and counted limits, with its moment and its stage.
pub fn headers(effect: &Effect) -> impl Iterator<Item = (Moment, Option<StageId>, &Pattern)> {
    let rules = effect.rules.iter().map(|rule| &rule.value);
    let limits = effect.counted_limits.iter().map(|limit| &limit.value.pattern);
    rules
        .map(|rule| (Moment::of_rule(rule), rule.stage, &rule.pattern))
        .chain(limits.map(|pattern| (Moment::new(Step::Count, pattern), None, pattern)))
}

/// What every header of one effect, moment and stage asks of a happening.
pub struct Ear {
    pub by_holder: bool,
    pub to_holder: bool,
    pub having: BTreeSet<TagId>,
}

pub fn ears(effect: &Effect) -> BTreeMap<(Moment, Option<StageId>), Ear> {
    let mut ears = BTreeMap::<_, Ear>::new();
    for (moment, stage, pattern) in headers(effect) {
        let mut ear = Ear {
            by_holder: pattern.by == Some(Party::Holder),
            to_holder: pattern.to == Some(Party::Holder),
            having: match &pattern.having {
                Some(Having::All(tags)) => tags.iter().copied().collect(),
                _ => BTreeSet::new(),
            },
        };
        if let Some(other) = ears.get(&(moment, stage)) {
            ear.by_holder &= other.by_holder;
            ear.to_holder &= other.to_holder;
            ear.having.retain(|tag| other.having.contains(tag));
        }
        ears.insert((moment, stage), ear);
    }
    ears
}

/// Whether an effect hears one moment at several stages.
pub fn is_hearing_split(effect: &Effect) -> bool {
    !ears(effect).keys().is_sorted_by(|one, next| one.0 != next.0)
}

/// The tags that some rule adds to its happening.
pub fn added_tags(catalog: &Catalog) -> Vec<TagId> {
    let mut added = Vec::new();
    for rule in catalog.effects.iter().flat_map(|effect| &effect.rules) {
        rule.value.body.walk(&mut |statement| {
            if let StatementKind::Tag(tags) = &statement.kind {
                added.extend(tags);
            }
        });
    }
    added
}
