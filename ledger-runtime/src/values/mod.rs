//! The plain values that rules compute with, and that a game holds.

#[allow(missing_docs)]
mod choices;
mod coins;
mod convert;
mod id;
mod num;
mod order;
mod outcome;
mod pattern;
mod point;
pub(crate) mod real;
#[allow(missing_docs)]
pub(crate) mod saturation;
mod tags;
mod time;
mod used;

pub use choices::{Choices, Slot};
pub use coins::{Coins, ParseCoinsError};
pub use convert::ParseNumError;
pub use id::{Entity, Gone, Id, InstanceId};
pub use num::Num;
pub(crate) use order::Order;
pub use outcome::Outcome;
pub use pattern::{PatternError, Piece, pieces};
pub use point::{Coordinates, Point};
pub use tags::Tags;
pub use time::{Clock, Ticks, Wait};
pub(crate) use time::{LAST_TICK, whole_ticks};
pub(crate) use used::Used;

/// 64-bit FNV-1a, through the SplitMix64 finaliser. Each step is reversible, so one changed byte
/// always changes the result.
pub fn digest(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix);
    let hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ hash >> 31
}
