//! Why an act, a trade or a restock is refused.

use alloc::format;
use core::fmt;

use crate::catalog::{Catalog, Named};
use crate::values::{Num, Ticks};

/// The first check that an act, a trade or a restock failed. What is refused changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal<C: Catalog> {
    /// The actor, or either side of a trade, is dead or is not in this world.
    Dead,
    /// Neither the actor's archetype nor any of its effects grants the ability.
    NotGranted,
    /// The targets do not fit the ability's `target` line, or one is not in this world.
    BadTarget,
    /// The actor is casting or channelling.
    Busy,
    /// A cooldown of the ability is running.
    OnCooldown {
        /// The longest wait left.
        left: Ticks<C>,
    },
    /// A `requires` line with no `else` is false.
    Unmet,
    /// A `before Activate` rule prevented it.
    Prevented,
    /// The name after a `requires` line's `else`, or after `refuse`.
    Reason(C::Reason),
    /// The first cost that cannot be paid.
    CannotAfford {
        /// Its pool.
        pool: C::Pool,
        /// Its price after the rules.
        price: Num,
        /// What the payer has in that pool.
        have: Num,
    },
    /// The trader does not have that offer, or is no trader.
    NoSuchOffer,
    /// The offer has been used as often as it can be until a restock.
    SoldOut,
    /// Nothing was used, the day has no restocks left, or the last one was too recent.
    NotDue,
    /// A target is beyond the ability's `range`, or it or the actor is not placed.
    OutOfRange {
        /// From the actor to the first such target. It is [`Num::MAX`] if either is not placed.
        distance: Num,
        /// The ability's range.
        range: Num,
    },
}

impl<C: Catalog> Refusal<C> {
    /// The name that a play expects it by, such as `CannotAfford`, or the reason's own.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dead => "Dead",
            Self::NotGranted => "NotGranted",
            Self::BadTarget => "BadTarget",
            Self::Busy => "Busy",
            Self::OnCooldown { .. } => "OnCooldown",
            Self::Unmet => "Unmet",
            Self::Prevented => "Prevented",
            Self::Reason(reason) => reason.name(),
            Self::CannotAfford { .. } => "CannotAfford",
            Self::NoSuchOffer => "NoSuchOffer",
            Self::SoldOut => "SoldOut",
            Self::NotDue => "NotDue",
            Self::OutOfRange { .. } => "OutOfRange",
        }
    }
}

impl<C: Catalog> fmt::Display for Refusal<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match *self {
            Self::OnCooldown { left } => return formatter.pad(&format!("on cooldown for {left}")),
            Self::CannotAfford { pool, price, have } => {
                return formatter.pad(&format!("cannot afford {price} {pool} with {have}"));
            }
            Self::OutOfRange { distance: Num::MAX, .. } => "out of range: not placed",
            Self::OutOfRange { distance, range } => {
                return formatter
                    .pad(&format!("out of range: {distance} away, with a range of {range}"));
            }
            Self::Reason(reason) => reason.name(),
            Self::Dead => "dead",
            Self::NotGranted => "not granted",
            Self::BadTarget => "bad target",
            Self::Busy => "busy",
            Self::Unmet => "a requirement is unmet",
            Self::Prevented => "prevented",
            Self::NoSuchOffer => "no such offer",
            Self::SoldOut => "sold out",
            Self::NotDue => "not due",
        })
    }
}

impl<C: Catalog> core::error::Error for Refusal<C> {}
