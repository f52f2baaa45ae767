//! Where a world's state lives.
//!
//! All of it is in a few flat tables of `Copy` rows that name each other by index. So a clone is
//! a few copies of bytes, a freed row is used again with no allocation, and both a preview and a
//! call that may be taken back copy only the rows that they write.

mod beats;
mod cooldowns;
mod entities;
mod instances;
mod maps;
mod patches;
mod piles;
mod positions;
mod table;
mod timers;

pub(crate) use beats::{BeatRow, Beats};
pub(crate) use cooldowns::Cooldowns;
pub(crate) use entities::{Entities, EntityRow, LACKED, Status};
pub use instances::Held;
pub(crate) use instances::{InstanceRow, Instances, Marks, Partner};
pub(crate) use maps::{Key, Maps, Pair};
pub(crate) use piles::{Ends, Piles, Ties};
pub(crate) use positions::{At, FARTHEST, Tree};
pub(crate) use table::{NONE, Table, layered};
pub(crate) use timers::{Job, NEVER, Phase, Timers};
