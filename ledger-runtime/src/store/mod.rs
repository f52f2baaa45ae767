//! Where a world's state lives.
//!
//! All of it is in a few flat tables of `Copy` rows that name each other by index. So a clone is
//! a few copies of bytes, a freed row is used again with no allocation, and a preview can lie over
//! the world and copy only the rows that it writes.

mod blocks;
mod key;
mod rows;
mod table;
mod trees;
mod wheel;

pub(crate) use blocks::Blocks;
pub(crate) use key::{Cell, Key, Reach};
pub(crate) use rows::*;
pub(crate) use table::Table;
pub(crate) use trees::{Pair, Trees};
pub(crate) use wheel::Wheel;

/// The index of no row.
pub(crate) const NONE: u32 = u32::MAX;

/// The tick of what is never due.
pub(crate) const NEVER: u64 = u64::MAX;
