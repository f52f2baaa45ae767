//! A catalog's numbers: constants, or in a tunable build, a table in each world.
//!
//! The rules give a constant as the content wrote it, such as `world.percent(15)`. In a tunable
//! build the same line has `world.tuned(7)`, which is a place in the table.

use core::convert::Infallible;
use core::marker::PhantomData;
use core::ops::Range;

use super::State;
use crate::catalog::Catalog;
use crate::probe::Probe;
use crate::values::Num;

/// A number that a line gives: one that is written out, or a function of where it is read.
#[derive(Clone, Copy)]
pub enum Given<C, W> {
    Fixed(Num, Place<C>),
    Worked(W),
}

/// A line that reads only what a stat can follow.
pub type Live<C, F> = Given<C, fn(&State<'_, C>, &F) -> Num>;

/// A line that can only be a constant.
pub type Constant<C> = Given<C, Infallible>;

/// A place in the table. As bytes, it fits beside the tag of a `Given`.
#[derive(Clone, Copy)]
pub struct Place<C>([u8; 4], PhantomData<C>);

impl<C> Place<C> {
    pub(crate) const NOWHERE: Self = Self::at(0);

    pub(crate) const fn at(place: u32) -> Self {
        Self(place.to_le_bytes(), PhantomData)
    }
}

/// The values of a `table`: constants, or their places.
pub trait Values {
    fn count(&self) -> usize;
    fn get<C: Catalog>(&self, state: &State<'_, C>, index: usize) -> Num;
}

impl Values for &[Num] {
    #[inline]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn get<C: Catalog>(&self, _: &State<'_, C>, index: usize) -> Num {
        self[index]
    }
}

impl Values for Range<u32> {
    #[inline]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn get<C: Catalog>(&self, state: &State<'_, C>, index: usize) -> Num {
        state.tuned(self.start + index as u32)
    }
}

impl<C: Catalog, F: Copy> Live<C, F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read(&self, state: &State<'_, C>, frame: F) -> Num {
        match *self {
            Self::Fixed(value, place) => state.number(value, place),
            Self::Worked(work) => work(state, &{ frame }),
        }
    }
}

impl<C: Catalog> Constant<C> {
    /// As a whole number from 0, whatever a file of numbers holds.
    pub(crate) fn whole(self, state: &State<'_, C>) -> i64 {
        let Self::Fixed(value, place) = self;
        state.number(value, place).to_i64().max(0)
    }
}

/// One of the numbers that a tunable catalog was built with, for what a game reads with no world.
pub const fn built(numbers: &[u8], place: usize) -> Num {
    Num::from_millionths(i64::from_le_bytes(numbers.as_chunks().0[place]))
}

impl<C: Catalog> State<'_, C> {
    #[inline(always)]
    pub(crate) fn number(&self, constant: Num, place: Place<C>) -> Num {
        if C::SHAPE.is_some() { self.tuned(u32::from_le_bytes(place.0)) } else { constant }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn tuned(&self, place: u32) -> Num {
        C::Probe::number_read(place);
        self.numbers[place]
    }

    /// A table's value, counted from 1 and held at either end.
    #[inline]
    pub fn look_up(&self, table: impl Values, place: Num) -> Num {
        table.get(self, place.to_i64().clamp(1, table.count() as i64) as usize - 1)
    }
}

/// Each way to write a constant is a method, for code, and a function, for the tables of declarations.
macro_rules! notations {
    ($($name:ident($written:ident: $type:ty) = $value:expr;)*) => {
        impl<C: Catalog> State<'_, C> {$(
            #[inline]
            pub fn $name(&self, $written: $type) -> Num {
                $value
            }
        )*}

        pub mod notations {
            use super::*;
            $(
                pub const fn $name<C: Catalog, W>($written: $type) -> Given<C, W> {
                    Given::Fixed($value, Place::NOWHERE)
                }
            )*

            pub const fn tuned<C, W>(place: u32) -> Given<C, W> {
                Given::Fixed(Num::ZERO, Place::at(place))
            }
        }
    };
}

const ONE: i64 = Num::ONE.millionths();

// No product overflows, as each is a number of the catalog. rustc is slow to work out one that saturates.
notations! {
    num(whole: i64) = Num::from_millionths(whole * ONE);
    decimal(number: f64) = Num::from_f64(number).expect("a literal is finite");
    percent(whole: i64) = Num::from_millionths(whole * 10_000);
    millionths(count: i64) = Num::from_millionths(count);
    ticks(count: i64) = Num::from_millionths(count * ONE);
    millis(count: i64) = Num::from_millionths(count * C::RATE as i64 * 1000);
    seconds(count: i64) = Num::from_millionths(count * C::RATE as i64 * ONE);
    minutes(count: i64) = Num::from_millionths(count * C::RATE as i64 * 60 * ONE);
    hours(count: i64) = Num::from_millionths(count * C::RATE as i64 * 3600 * ONE);
    constant(value: Num) = value;
}
