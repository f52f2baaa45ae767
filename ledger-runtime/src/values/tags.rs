//! Sets of tags.

use core::fmt;

use crate::catalog::{ArrayOf, Catalog, Length, Named};

/// A set of a catalog's tags. With each tag it holds those above it.
#[derive(Clone, Copy)]
pub struct Tags<C: Catalog>(ArrayOf<C::TagWords, u64>);

impl<C: Catalog> Tags<C> {
    /// The empty set.
    #[inline]
    pub const fn none() -> Self {
        Self(C::TagWords::ZEROS)
    }

    /// Adds a tag, and each tag above it.
    #[inline]
    #[must_use]
    pub fn with(mut self, tag: C::Tag) -> Self {
        Self::insert(self.0.as_mut(), tag.index());
        self
    }

    /// Takes away a tag, and each tag under it.
    #[must_use]
    pub fn without(self, tag: C::Tag) -> Self {
        if !self.has(tag) {
            return self;
        }
        self.iter().filter(|&other| !Self::none().with(other).has(tag)).collect()
    }

    /// Whether it holds this tag, or one under it.
    #[inline]
    pub fn has(&self, tag: C::Tag) -> bool {
        self.0.as_ref()[tag.index() / 64] & (1 << (tag.index() % 64)) != 0
    }

    #[inline]
    pub(crate) fn and_those_of(mut self, other: Self) -> Self {
        self.0.as_mut().iter_mut().zip(other.0.as_ref()).for_each(|(own, other)| *own |= other);
        self
    }

    /// A bit for each tag, which tags that are 32 apart share. The last is always set, so that a
    /// rule that needs no tag can need any bit.
    #[inline]
    pub(crate) fn bits(self) -> u32 {
        let all = self.0.as_ref().iter().fold(0, |all, word| all | word);
        (if C::Tag::ALL.len() > 32 { all | all >> 32 } else { all }) as u32 | 1 << 31
    }

    /// Its tags, in the catalog's order.
    pub fn iter(&self) -> impl Iterator<Item = C::Tag> + use<C> {
        let tags = *self;
        C::Tag::ALL.iter().copied().filter(move |&tag| tags.has(tag))
    }

    /// Sets the bits of the tag at an index, and of those above it.
    #[doc(hidden)]
    #[inline]
    pub const fn insert(words: &mut [u64], index: usize) {
        let mut next = Some(index);
        while let Some(index) = next {
            words[index / 64] |= 1 << (index % 64);
            next = if index < C::PARENTS.len() { C::PARENTS[index] } else { None };
        }
    }

    #[doc(hidden)]
    pub const fn from_words(words: ArrayOf<C::TagWords, u64>) -> Self {
        Self(words)
    }
}

impl<C: Catalog> Default for Tags<C> {
    fn default() -> Self {
        Self::none()
    }
}

impl<C: Catalog> FromIterator<C::Tag> for Tags<C> {
    fn from_iter<I: IntoIterator<Item = C::Tag>>(tags: I) -> Self {
        tags.into_iter().fold(Self::none(), Self::with)
    }
}

impl<C: Catalog> PartialEq for Tags<C> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref() == other.0.as_ref()
    }
}

impl<C: Catalog> Eq for Tags<C> {}

impl<C: Catalog> fmt::Debug for Tags<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}
