//! The enums of a catalog, and their names.

use alloc::string::String;
use core::fmt::{self, Debug, Display};
use core::hash::Hash;

/// One of a catalog's enums. Each also has these items as its own, so a game rarely imports this.
pub trait Named: Copy + Debug + Display + Eq + Ord + Hash + Send + Sync + 'static {
    /// Every variant, in order.
    const ALL: &'static [Self];

    /// The name as the catalog spells it.
    fn name(self) -> &'static str {
        Self::names()[self.index()].text
    }

    /// The comment above its declaration, or the empty text.
    fn doc(self) -> &'static str {
        Self::names()[self.index()].doc
    }

    #[doc(hidden)]
    fn index(self) -> usize;

    #[doc(hidden)]
    fn names() -> &'static [Name];
}

#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub text: &'static str,
    /// The name after `was`, or the empty text.
    pub was: &'static str,
    pub doc: &'static str,
}

/// A text that names nothing of the kind that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName(String);

impl Display for UnknownName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the catalog has nothing of this kind named {:?}", self.0)
    }
}

impl core::error::Error for UnknownName {}

/// The one of `all` that has a name.
pub fn find_named<T: Copy>(
    all: &[T],
    name: fn(T) -> &'static str,
    text: &str,
) -> Result<T, UnknownName> {
    all.iter().copied().find(|&it| name(it) == text).ok_or_else(|| UnknownName(text.into()))
}
