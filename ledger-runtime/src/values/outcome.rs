//! What a draw gives.

use core::fmt;

use crate::catalog::{Catalog, Named};

/// An outcome of any draw.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome<C: Catalog> {
    pub(crate) draw: C::Draw,
    pub(crate) entry: u32,
}

impl<C: Catalog> Outcome<C> {
    /// The draw that holds its entry, which may be one nested in the draw that was asked for.
    pub fn draw(self) -> C::Draw {
        self.draw
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        C::draw(self.draw).entries[self.entry as usize].name
    }

    pub(crate) fn new(draw: C::Draw, entry: usize) -> Self {
        Self { draw, entry: entry as u32 }
    }
}

impl<C: Catalog> fmt::Display for Outcome<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl<C: Catalog> fmt::Debug for Outcome<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}::{}", self.draw.name(), self.name())
    }
}
