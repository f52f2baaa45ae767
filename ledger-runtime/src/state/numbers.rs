//! A catalog's numbers: constants in a shipped game, and a table in each world of a play.
//!
//! One generated text serves both. A number is written where it is used, as a call such as
//! `world.percent(15)`, and the line and column of that call find its place in the table.

use core::marker::PhantomData;
use core::panic::Location;

use super::State;
use crate::catalog::Catalog;
use crate::probe::Probe;
use crate::store::Table;
use crate::values::Num;

/// The numbers of a catalog's text, in order. As bytes, they cost a build next to nothing.
pub struct Numbers {
    /// The index of the first number on each line, in four bytes.
    pub firsts: &'static [u8],
    /// The column of each number in two bytes, or the greatest for the last of its line.
    pub columns: &'static [u8],
    /// Each number, in eight bytes. Then come the values of tables.
    pub values: &'static [u8],
}

/// A number that a line gives: one that is written out, or a function of where it is read.
#[derive(Clone, Copy)]
pub enum Given<C, W> {
    Fixed(Num, Place<C>),
    Worked(W),
}

/// A line that reads only what a stat can follow.
pub type Live<C, F> = Given<C, fn(&State<'_, C>, &F) -> Num>;

/// A line of the generated text, and a column. As bytes, they fit beside the tag of a `Given`.
#[derive(Clone, Copy)]
pub struct Place<C>([u8; 4], u16, PhantomData<C>);

impl<C: Catalog> Place<C> {
    pub(crate) const NOWHERE: Self = Self([0; 4], 0, PhantomData);

    #[inline(always)]
    #[track_caller]
    const fn of_caller() -> Self {
        if !C::Probe::READS_TABLE {
            return Self::NOWHERE;
        }
        let (line, column) = (Location::caller().line(), Location::caller().column());
        Self(line.to_le_bytes(), if column < 0xffff { column as u16 } else { 0xffff }, PhantomData)
    }

    #[inline]
    fn index(self) -> u32 {
        let (line, column) = (u32::from_le_bytes(self.0) as usize, self.1);
        let mut index = u32::from_le_bytes(C::NUMBERS.firsts.as_chunks().0[line]);
        while u16::from_le_bytes(C::NUMBERS.columns.as_chunks().0[index as usize]) < column {
            index += 1;
        }
        index
    }
}

pub(super) fn compiled<'w, C: Catalog>() -> Table<'w, Num> {
    let values = if C::Probe::READS_TABLE { C::NUMBERS.values.as_chunks().0 } else { &[] };
    Table::of(values.iter().map(|bytes| Num::from_millionths(i64::from_le_bytes(*bytes))).collect())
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

impl<C: Catalog> State<'_, C> {
    #[inline(always)]
    pub(crate) fn number(&self, compiled: Num, place: Place<C>) -> Num {
        if C::Probe::READS_TABLE { self.numbers[place.index()] } else { compiled }
    }

    pub(crate) fn set_number(&mut self, index: u32, value: Num) {
        self.numbers[index] = value;
    }

    /// A table's value, counted from 1 and held at either end.
    #[inline]
    #[track_caller]
    pub fn look_up(&self, table: &[Num], place: Num) -> Num {
        let index = place.to_i64().clamp(1, table.len() as i64) as usize - 1;
        if !C::Probe::READS_TABLE {
            return table[index];
        }
        let first = self.number(Num::ZERO, Place::of_caller());
        self.numbers[first.millionths() as u32 + index as u32]
    }
}

/// Each way to write a number is a method, for code, and a function, for the tables of declarations.
macro_rules! notations {
    ($($name:ident($written:ident: $type:ty) = $value:expr;)*) => {
        impl<C: Catalog> State<'_, C> {$(
            #[inline]
            #[track_caller]
            pub fn $name(&self, $written: $type) -> Num {
                self.number($value, Place::of_caller())
            }
        )*}

        pub mod notations {
            use super::*;
            $(
                #[track_caller]
                pub const fn $name<C: Catalog, W>($written: $type) -> Given<C, W> {
                    Given::Fixed($value, Place::of_caller())
                }
            )*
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
