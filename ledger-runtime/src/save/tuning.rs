//! Other numbers for the same rules, and the file that holds them.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::{LoadError, LoadReport, container, restore};
use crate::api::{View, World};
use crate::catalog::Catalog;
use crate::state::State;
use crate::steps::Engine;
use crate::values::{Num, digest};

/// Then come the shape, each number, and a checksum of all before it, in eight bytes each.
const MAGIC: &[u8; 8] = b"LEDGERNM";

/// Every number of a catalog that was built with `Build::tunable`, as `ledger tune` writes them.
#[derive(Clone, PartialEq, Eq)]
pub struct Numbers<C> {
    values: Vec<Num>,
    catalog: PhantomData<C>,
}

/// Why a file of numbers is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NumbersError {
    /// The game was built with its numbers as constants.
    NotTunable,
    /// The file is something else.
    NotNumbers,
    /// It has been cut off or changed.
    Damaged,
    /// It is for rules that differ in more than numbers, or from another version of Ledger.
    OtherRules,
}

/// The file for the rules of this shape.
pub fn file_of_numbers(shape: u64, values: &[Num]) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &shape.to_le_bytes()].concat();
    bytes.extend(values.iter().flat_map(|value| value.millionths().to_le_bytes()));
    bytes.extend(digest(&bytes).to_le_bytes());
    bytes
}

impl<C: Catalog> Numbers<C> {
    /// Reads a file, or refuses all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NumbersError> {
        let own = C::SHAPE.ok_or(NumbersError::NotTunable)?;
        let rest = bytes.strip_prefix(MAGIC).ok_or(NumbersError::NotNumbers)?;
        let ([shape, values @ .., checksum], []) = rest.as_chunks::<8>() else {
            return Err(NumbersError::Damaged);
        };
        if digest(&bytes[..bytes.len() - 8]).to_le_bytes() != *checksum {
            return Err(NumbersError::Damaged);
        }
        let is_own = own.to_le_bytes() == *shape && values.len() == C::NUMBERS.len() / 8;
        is_own.then(|| Self::unchecked(values.as_flattened())).ok_or(NumbersError::OtherRules)
    }

    /// The file that [`from_bytes`](Self::from_bytes) reads, for a host to send to its peers.
    pub fn to_bytes(&self) -> Vec<u8> {
        file_of_numbers(C::SHAPE.unwrap_or(0), &self.values)
    }

    /// A hash of the rules and the numbers. It is the same on every platform.
    pub fn id(&self) -> u64 {
        digest(&self.to_bytes())
    }

    /// Each value in eight bytes, of which there must be as many as the catalog has.
    #[doc(hidden)]
    pub fn unchecked(values: &[u8]) -> Self {
        Self { values: crate::state::numbers_in(values), catalog: PhantomData }
    }
}

impl<C: Catalog> World<C> {
    /// As [`new`](Self::new), with other numbers than the game was built with.
    pub fn new_tuned(seed: u64, numbers: &Numbers<C>) -> Self {
        Self { view: View { engine: Engine::new(State::tuned_to(seed, numbers.values.clone())) } }
    }

    /// As [`load`](Self::load), with other numbers than the game was built with.
    pub fn load_tuned(bytes: &[u8], numbers: &Numbers<C>) -> Result<(Self, LoadReport), LoadError> {
        let (engine, report) = restore::world(&container::decode(bytes)?, numbers.values.clone())?;
        Ok((Self { view: View { engine } }, report))
    }

    /// Goes on with other numbers, as if it had been saved and then loaded with those. Ids, the
    /// journal, the faults and the time stay. On an error, nothing has changed.
    pub fn tune(&mut self, numbers: &Numbers<C>) -> Result<LoadReport, LoadError> {
        let (mut tuned, report) = Self::load_tuned(&self.save(), numbers)?;
        let (old, new) = (&mut self.view.engine, &mut tuned.view.engine);
        core::mem::swap(&mut old.journal, &mut new.journal);
        core::mem::swap(&mut old.limits.faults, &mut new.limits.faults);
        *self = tuned;
        Ok(report)
    }

    /// The numbers that it runs on, or `None` if they are constants.
    pub fn numbers(&self) -> Option<Numbers<C>> {
        C::SHAPE.map(|_| Numbers {
            values: self.view.engine.all_numbers().collect(),
            catalog: PhantomData,
        })
    }

    /// Whether it runs on these. It allocates nothing.
    pub fn runs_on(&self, numbers: &Numbers<C>) -> bool {
        self.view.engine.all_numbers().eq(numbers.values.iter().copied())
    }
}

impl<C: Catalog> fmt::Debug for Numbers<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Numbers({:016x})", self.id())
    }
}

impl fmt::Display for NumbersError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NotTunable => "the game was built without `Build::tunable`",
            Self::NotNumbers => "this is no file of numbers",
            Self::Damaged => "this file of numbers is damaged or cut off",
            Self::OtherRules => "these numbers are for other rules than the game was built with",
        })
    }
}

impl core::error::Error for NumbersError {}
