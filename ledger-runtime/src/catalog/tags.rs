//! Sets of tags.

use core::fmt;

use super::{ArrayOf, Catalog, Length, Named};

/// A set of a catalog's tags. With each tag it holds those above it.
#[derive(Clone, Copy)]
pub struct Tags<C: Catalog>(ArrayOf<C::TagWords, u64>);

impl<C: Catalog> Tags<C> {
    /// The empty set.
    #[inline]
    pub fn none() -> Self {
        Self(C::TagWords::filled(0))
    }

    /// Adds a tag, and each tag above it.
    #[inline]
    #[must_use]
    pub fn with(mut self, tag: C::Tag) -> Self {
        let mut next = Some(tag);
        while let Some(tag) = next {
            self.0.as_mut()[tag.index() / 64] |= 1 << (tag.index() % 64);
            next = C::parent(tag);
        }
        self
    }

    /// Whether it holds this tag, or one under it.
    #[inline]
    pub fn has(&self, tag: C::Tag) -> bool {
        self.0.as_ref()[tag.index() / 64] & (1 << (tag.index() % 64)) != 0
    }

    /// Its tags, in the catalog's order.
    pub fn iter(&self) -> impl Iterator<Item = C::Tag> + use<C> {
        let tags = *self;
        C::Tag::ALL.iter().copied().filter(move |&tag| tags.has(tag))
    }

    #[inline(always)]
    pub(crate) fn first_word(&self) -> u64 {
        self.0.as_ref().first().copied().unwrap_or(0)
    }

    #[doc(hidden)]
    pub const fn from_words(words: ArrayOf<C::TagWords, u64>) -> Self {
        Self(words)
    }
}

/// The bits of the tags at these indices, worked out while compiling.
pub const fn tag_words<const N: usize>(mut indices: &[usize]) -> [u64; N] {
    let mut words = [0; N];
    while let [index, rest @ ..] = indices {
        words[*index / 64] |= 1 << (*index % 64);
        indices = rest;
    }
    words
}

/// The bits of those of them that are in the first word.
pub const fn first_word(mut indices: &[usize]) -> u64 {
    let mut word = 0;
    while let [index, rest @ ..] = indices {
        word |= if *index < 64 { 1 << *index } else { 0 };
        indices = rest;
    }
    word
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
