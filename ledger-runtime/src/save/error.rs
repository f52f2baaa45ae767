//! What a load can say.

use alloc::collections::BTreeSet;
use alloc::string::String;
use core::fmt;

/// Why a save is refused. Nothing is ever half loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// It does not start as a save does.
    NotASave,
    /// It ends too early.
    CutOff,
    /// Its bytes do not match their checksum.
    Damaged,
    /// A later release of Ledger wrote it, in this version of the format.
    Newer(u32),
    /// It is well formed, but describes no possible world, for this reason.
    Impossible(&'static str),
    /// It holds an entity of this archetype, which the catalog no longer has.
    LostArchetype(String),
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASave => formatter.write_str("this is not a Ledger save"),
            Self::CutOff => formatter.write_str("the save is cut off"),
            Self::Damaged => {
                formatter.write_str("the save is damaged: its checksum does not match")
            }
            Self::Newer(version) => {
                write!(
                    formatter,
                    "the save is in format {version}, which a later release of Ledger wrote"
                )
            }
            Self::Impossible(cause) => write!(formatter, "the save is impossible: {cause}"),
            Self::LostArchetype(name) => {
                write!(
                    formatter,
                    "the save holds an entity of the archetype {name}, which the catalog has lost"
                )
            }
        }
    }
}

impl core::error::Error for LoadError {}

/// What a save held and the catalog has no place for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoadReport {
    dropped: BTreeSet<Dropped>,
}

impl LoadReport {
    /// Each thing that was dropped, once, by kind and then by name.
    pub fn dropped(&self) -> impl Iterator<Item = &Dropped> {
        self.dropped.iter()
    }

    /// Whether nothing was dropped.
    pub fn is_whole(&self) -> bool {
        self.dropped.is_empty()
    }

    pub(super) fn add(&mut self, kind: DroppedKind, name: &str) {
        self.dropped.insert(Dropped { kind, name: name.into() });
    }
}

/// One line of a [`LoadReport`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Dropped {
    /// What the save held.
    pub kind: DroppedKind,
    /// The name that the save had for it.
    pub name: String,
}

/// The kinds of thing that a load can drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DroppedKind {
    /// A base that was set, of a lost stat.
    Base,
    /// A pool that is lost, or that the archetype no longer names.
    Pool,
    /// An instance of a lost effect, or of one that the archetype no longer `has`.
    Effect,
    /// A running cooldown.
    Cooldown,
    /// A cast or a channel.
    Cast,
    /// An offer in a trader's record.
    Offer,
    /// A lost member of a choice. What held it now holds 0.
    Member,
    /// A lost pile that had members. They keep their owner.
    Pile,
    /// A lost thing. Each has left, with the things in its piles.
    Thing,
    /// The positions of entities, or their last coordinates. Its name is `space`.
    Space,
}

impl fmt::Display for Dropped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            DroppedKind::Base => "the base of",
            DroppedKind::Pool => "the pool",
            DroppedKind::Effect => "the effect",
            DroppedKind::Cooldown => "the cooldown of",
            DroppedKind::Cast => "a cast of",
            DroppedKind::Offer => "the offer",
            DroppedKind::Member => "the member",
            DroppedKind::Pile => "the pile",
            DroppedKind::Thing => "the thing",
            DroppedKind::Space => "coordinates in",
        };
        write!(formatter, "{kind} {}", self.name)
    }
}
