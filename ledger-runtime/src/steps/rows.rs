//! How code that the rows of a sheet share finds the row that it runs for.
//!
//! Each declaration's table holds its row: the cells that its functions read, and its own line of
//! the generated rules, which faults and explanations cite.

use core::any::Any;
use core::convert::Infallible;
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::Engine;
use super::afterwards::afterwards;
use super::frames::{Act, Applying};
use super::limits::Flow;
use crate::catalog::{Catalog, Named};
use crate::probe::{Note, note};
use crate::state::{Given, Place, State};
use crate::store::Held;
use crate::values::{Entity, Num};

#[derive(Clone, Copy)]
pub struct Row {
    pub site: u32,
    /// Each block has a struct of its own.
    pub cells: &'static (dyn Any + Send + Sync),
}

// Cells never change, which `dyn Any` does not say.
impl UnwindSafe for Row {}
impl RefUnwindSafe for Row {}

impl Row {
    pub const NONE: Self = Self { site: 0, cells: &() };

    #[inline]
    fn cells<T: 'static>(self) -> &'static T {
        self.cells.downcast_ref().expect("a row has the cells of its block")
    }
}

/// A cell that is a number.
pub type Number<C> = Given<C, Infallible>;

/// What stands for a cell that a row's code does not read.
pub trait Unread {
    const UNREAD: Self;
}

impl<C: Catalog> Unread for Number<C> {
    const UNREAD: Self = Self::Fixed(Num::ZERO, Place::NOWHERE);
}

impl<T: Named> Unread for T {
    const UNREAD: Self = T::ALL[0];
}

impl Unread for &'static str {
    const UNREAD: Self = "";
}

impl<C: Catalog> State<'_, C> {
    #[inline]
    pub fn in_cell(&self, cell: &Number<C>) -> Num {
        let Given::Fixed(value, place) = { *cell };
        self.number(value, place)
    }

    #[inline]
    pub fn row_of(&self, who: Entity) -> C::Row {
        C::archetype(self.archetype(who)).row
    }
}

impl<C: Catalog> Engine<'_, C> {
    /// The row of the entry whose clause or block is about to run.
    #[inline]
    pub fn row_of_entry(&self) -> C::Row {
        self.scratch.entry
    }

    #[inline]
    fn citing<T>(&mut self, row: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let (site, outer) = (self.limits.site, core::mem::replace(&mut self.limits.row, row));
        note::<C>(|| Note::InRow(Some(row)));
        let value = work(self);
        note::<C>(|| Note::InRow(None));
        // Once the row is left, a shared line no longer says whose statement was last reached.
        if self.limits.site != site && row != 0 {
            self.limits.site = row;
        }
        self.limits.row = outer;
        value
    }
}

#[inline]
pub fn in_row<C: Catalog, R: 'static, T>(
    row: Row,
    world: &mut Engine<'_, C>,
    work: impl FnOnce(&mut Engine<'_, C>, &'static R) -> T,
) -> T {
    world.citing(row.site, |world| work(world, row.cells()))
}

/// The same for a live line, which has no faults.
#[inline]
pub fn in_live_row<C: Catalog, R: 'static, T>(
    row: Row,
    world: &State<'_, C>,
    work: impl FnOnce(&State<'_, C>, &'static R) -> T,
) -> T {
    note::<C>(|| Note::InRow(Some(row.site)));
    let value = work(world, row.cells());
    note::<C>(|| Note::InRow(None));
    value
}

/// The `afterwards` of a catalog that has rows.
pub fn afterwards_in_row<C: Catalog, B>(world: &mut Engine<'_, C>, subject: Entity, block: B)
where
    B: FnOnce(&mut Engine<'_, C>) -> Flow + Send + Sync + 'static,
{
    let row = world.limits.row;
    afterwards(world, subject, move |world| world.citing(row, block));
}

impl<C: Catalog> Act<C> {
    #[inline]
    pub fn row(&self) -> C::Row {
        C::ability(self.ability).row
    }
}

impl<C: Catalog> Applying<C> {
    #[inline]
    pub fn row(&self) -> C::Row {
        C::effect(self.effect).row
    }
}

impl<C: Catalog> Held<C> {
    #[inline]
    pub fn row(self) -> C::Row {
        C::effect(self.effect).row
    }
}
