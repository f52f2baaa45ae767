//! Which numbers stand for the members of a choice, and so are saved by name.

use super::Num;

pub struct Choices {
    /// For each choice, the name of each member, and its name after `was` or the empty text.
    pub members: &'static [&'static [(&'static str, &'static str)]],
    /// In order, each with the index of its choice.
    pub slots: &'static [(Slot, usize)],
}

/// Something that holds a number, by the index of its declaration and its index among the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Stat(usize),
    OfAbility(usize, usize),
    OfEffect(usize, usize),
}

impl Choices {
    /// The name of the member that a slot holds, if it is of a choice and holds one.
    pub(crate) fn member(&self, slot: Slot, number: Num) -> Option<&'static str> {
        let (_, choice) = self.slots[self.slots.binary_search_by_key(&slot, |it| it.0).ok()?];
        let place = usize::try_from(number.to_i64() - 1).ok().filter(|_| number.is_whole())?;
        self.members[choice].get(place).map(|member| member.0)
    }
}
