//! The runtime's `Choices`: what a save holds by a member's name.

use ledger_runtime::rules::glue::Slot;

use super::list;
use crate::model::*;

pub fn table(catalog: &Catalog) -> String {
    let members = catalog.choices.iter().map(|choice| {
        let old_names = choice.old_names.iter().map(|old| old.as_deref().unwrap_or_default());
        format!("&{:?}", choice.members.iter().zip(old_names).collect::<Vec<_>>())
    });
    let mut slots = Vec::new();
    slots.extend(catalog.stats.iter().enumerate().map(|(at, it)| (Slot::Stat(at), it.choice)));
    for (owner, ability) in catalog.abilities.iter().enumerate() {
        let choices = ability.parameters.iter().map(|it| it.choice);
        slots.extend((0..).map(|at| Slot::OfAbility(owner, at)).zip(choices));
    }
    for (owner, effect) in catalog.effects.iter().enumerate() {
        let choices = effect.parameters.iter().map(|it| it.choice);
        let choices = choices.chain(effect.keeps.iter().map(|it| it.choice));
        slots.extend((0..).map(|at| Slot::OfEffect(owner, at)).zip(choices));
    }
    let slots = slots
        .into_iter()
        .filter_map(|(slot, choice)| Some(format!("(glue::Slot::{slot:?}, {})", choice?.0)));
    format!("glue::Choices {{ members: &[{}], slots: &[{}] }}", list(members), list(slots))
}
