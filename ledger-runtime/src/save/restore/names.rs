//! Finding what a save's names now stand for.

use alloc::collections::BTreeMap;
use core::marker::PhantomData;

use crate::catalog::{Name, Named};
use crate::values::{Choices, Num};

/// The variants of one enum, by their names and by their names after `was`.
pub(super) struct Names<N>(BTreeMap<&'static str, usize>, PhantomData<N>);

impl<N: Named> Names<N> {
    pub(super) fn new() -> Self {
        Self(places(N::names()), PhantomData)
    }

    pub(super) fn find(&self, name: &str) -> Option<N> {
        Some(N::ALL[self.index(name)?])
    }

    pub(super) fn index(&self, name: &str) -> Option<usize> {
        self.0.get(name).copied()
    }
}

/// Not generic, so that the map's code is compiled once, and not for each enum of each catalog.
fn places(names: &[Name]) -> BTreeMap<&'static str, usize> {
    let all = || names.iter().zip(0..);
    let old = all().filter(|(name, _)| !name.was.is_empty()).map(|(name, at)| (name.was, at));
    old.chain(all().map(|(name, at)| (name.text, at))).collect()
}

/// The number of each member of every choice, by its name and by its name after `was`.
pub(super) fn members(choices: &Choices) -> BTreeMap<&'static str, Num> {
    let all = choices.members.iter().flat_map(|members| members.iter().zip((1..).map(Num::new)));
    let names = all.flat_map(|(&(name, was), number)| [(name, number), (was, number)]);
    names.filter(|(name, _)| !name.is_empty()).collect()
}

/// The place of a name in a short list of names, each with its name after `was`.
pub(super) fn position<'a>(
    mut names: impl Iterator<Item = (&'a str, &'a str)> + Clone,
    saved: &str,
) -> Option<usize> {
    let by_name = names.clone().position(|(name, _)| name == saved);
    by_name.or_else(|| names.position(|(_, was)| !was.is_empty() && was == saved))
}
