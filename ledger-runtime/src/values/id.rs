//! The ids that a game holds.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

/// An entity of any archetype.
///
/// It belongs to one world and to that world's later clones and loads. There, once the entity has
/// left, it gives an error or `None` and never names another. In any other world it may name
/// another entity, but nothing panics.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Entity(u64);

impl Entity {
    /// The language's `nobody`: an id that names no entity in any world. The journal has it as the
    /// target of an act that names none.
    pub const NOBODY: Self = Self(u64::MAX);

    #[inline]
    pub(crate) fn unless_nobody(self) -> Option<Self> {
        (self != Self::NOBODY).then_some(self)
    }

    /// The id as one number, to store or send.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that [`to_bits`](Self::to_bits) gave this number for.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    pub(crate) const fn new(slot: u32, generation: u32) -> Self {
        Self((generation as u64) << 32 | slot as u64)
    }

    #[inline]
    pub(crate) const fn slot(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub(crate) const fn generation(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

impl PartialOrd for Entity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Entity {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.slot(), self.generation()).cmp(&(other.slot(), other.generation()))
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}v{}", self.slot(), self.generation())
    }
}

/// An entity whose archetype is `A`. It converts into an [`Entity`].
pub struct Id<A>(Entity, PhantomData<fn() -> A>);

impl<A> Id<A> {
    /// The same entity, untyped.
    #[inline]
    pub const fn entity(self) -> Entity {
        self.0
    }

    #[inline]
    pub(crate) const fn new(entity: Entity) -> Self {
        Self(entity, PhantomData)
    }
}

impl<A> From<Id<A>> for Entity {
    #[inline]
    fn from(id: Id<A>) -> Self {
        id.0
    }
}

// Deriving these would ask the same of `A`.
impl<A> Clone for Id<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A> Copy for Id<A> {}

impl<A> PartialEq for Id<A> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<A> Eq for Id<A> {}

impl<A> PartialOrd for Id<A> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<A> Ord for Id<A> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<A> Hash for Id<A> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<A> fmt::Debug for Id<A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<A> PartialEq<Id<A>> for Entity {
    fn eq(&self, other: &Id<A>) -> bool {
        *self == other.0
    }
}

impl<A> PartialEq<Entity> for Id<A> {
    fn eq(&self, other: &Entity) -> bool {
        self.0 == *other
    }
}

/// One instance of an effect. Like an [`Entity`], it lasts through clones and loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstanceId {
    pub(crate) holder: Entity,
    pub(crate) age: u64,
}

impl InstanceId {
    /// The entity that holds it, or held it.
    pub const fn holder(self) -> Entity {
        self.holder
    }

    /// The id as two numbers, to store or send.
    pub const fn to_bits(self) -> [u64; 2] {
        [self.holder.to_bits(), self.age]
    }

    /// The id that [`to_bits`](Self::to_bits) gave these numbers for.
    pub const fn from_bits([holder, age]: [u64; 2]) -> Self {
        Self { holder: Entity::from_bits(holder), age }
    }
}

/// An id names no entity in this world: the entity has left, or was never here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gone {
    /// The id in question.
    pub entity: Entity,
}

impl fmt::Display for Gone {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "entity {:?} is not in this world", self.entity)
    }
}

impl core::error::Error for Gone {}
