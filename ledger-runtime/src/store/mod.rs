//! Where a world's state lives.
//!
//! All of it is in a few flat tables of `Copy` rows that name each other by index. So a clone is
//! a few copies of bytes, a freed row is used again with no allocation, and a preview can lie over
//! the world and copy only the rows that it writes.

mod blocks;
mod key;
mod listeners;
mod rows;
mod table;
mod trees;
mod wheel;

pub(crate) use blocks::Blocks;
pub(crate) use key::{Cell, Key, Reach};
pub(crate) use listeners::{Listener, Listeners, Sieve};
pub(crate) use rows::*;
pub(crate) use table::Table;
pub(crate) use trees::{Pair, Trees};
pub(crate) use wheel::{Sleeper, Wheel};

/// The index of no row.
pub(crate) const NONE: u32 = u32::MAX;

/// The tick of what is never due.
pub(crate) const NEVER: u64 = u64::MAX;

/// Makes room for `more` items. A large list grows by little, so that little of it lies unused.
#[inline]
fn make_room<T>(list: &mut alloc::vec::Vec<T>, more: usize) {
    const SMALL_BYTES: usize = 32 << 10;
    if list.capacity() - list.len() < more {
        let is_small = size_of_val(list.as_slice()) < SMALL_BYTES;
        list.reserve_exact(more.max(if is_small { list.len().max(32) } else { list.len() / 32 }));
    }
}
