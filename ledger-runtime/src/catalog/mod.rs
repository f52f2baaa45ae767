//! What a compiled catalog is: its enums, and the layout that the compiler planned for it.

#[allow(missing_docs)]
mod layout;
#[allow(missing_docs)]
mod named;

use core::fmt::Debug;
use core::hash::Hash;

pub use layout::{ArrayOf, Layout, Len, Length, List, Metric, Uses};
pub use named::{Name, Named, UnknownName, find_named};

/// A part of a catalog's rules, which a world stores with each beat.
pub(crate) type BeatBlock<C> = crate::steps::info::HeldBlock<C>;

/// A compiled catalog. Generated code implements it for the type `Catalog`, and nothing else may.
///
/// A game needs it only to write code that works with any catalog.
// It names `Rules`, from a later layer, so that `C: Catalog` is all that a game writes.
pub trait Catalog:
    Layout + crate::steps::Rules + Copy + Debug + Eq + Ord + Hash + Send + Sync + 'static
{
    /// Ticks a second.
    const RATE: u32;

    /// The enum of abilities.
    type Ability: Named;
    /// The enum of archetypes.
    type Archetype: Named;
    /// The enum of draws.
    type Draw: Named;
    /// The enum of effects.
    type Effect: Named;
    /// The enum of the game's own happenings.
    type Event: Named;
    /// The enum of the names of offers.
    type Offer: Named;
    /// The enum of piles.
    type Pile: Named;
    /// The enum of pools, with items and coins last.
    type Pool: Named;
    /// The enum of professions.
    type Profession: Named;
    /// The enum of the names after `else` and `refuse`.
    type Reason: Named;
    /// The enum of stats.
    type Stat: Named;
    /// The enum of tags.
    type Tag: Named;
    #[doc(hidden)]
    type SharedCooldown: Named;

    /// The pools of the `damage` line. The last is the life pool.
    #[doc(hidden)]
    const DAMAGE: &'static [Self::Pool];
    /// The tag above each, by index.
    #[doc(hidden)]
    const PARENTS: &'static [Option<usize>];
}
