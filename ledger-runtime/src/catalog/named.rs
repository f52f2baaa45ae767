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

/// Gives an enum that has a method `name` its conversions to and from text. A variant may be called
/// `ALL` or `name`, and then `Self::` finds the variant.
#[doc(hidden)]
#[macro_export]
macro_rules! spelled {
    ($kind:ident) => {
        $crate::spelled!($kind, Self::ALL);
    };
    ($kind:ident, $all:expr) => {
        impl ::core::str::FromStr for $kind {
            type Err = $crate::UnknownName;

            fn from_str(
                text: &::core::primitive::str,
            ) -> ::core::result::Result<Self, $crate::UnknownName> {
                $crate::rules::find_named($all, |it| it.name(), text)
            }
        }

        impl ::core::fmt::Display for $kind {
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.pad((*self).name())
            }
        }
    };
}

/// Gives a generated enum its list, its names and its conversions to and from text.
#[doc(hidden)]
#[macro_export]
macro_rules! named {
    ($kind:ident { $($variant:ident = $text:literal $(was $was:literal)? $(doc $doc:literal)?,)* }) => {
        impl $crate::Named for $kind {
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            #[inline]
            fn index(self) -> ::core::primitive::usize {
                $crate::named!(@index self $($variant)*)
            }

            fn names() -> &'static [$crate::rules::Name] {
                &[$($crate::rules::Name {
                    text: $text,
                    was: $crate::named!(@text $($was)?),
                    doc: $crate::named!(@text $($doc)?),
                }),*]
            }
        }

        impl $kind {
            /// Every variant, in order.
            pub const ALL: &'static [Self] = <Self as $crate::Named>::ALL;

            /// The name as the catalog spells it.
            pub fn name(self) -> &'static ::core::primitive::str {
                $crate::Named::name(self)
            }

            /// The comment above its declaration, or the empty text.
            pub fn doc(self) -> &'static ::core::primitive::str {
                $crate::Named::doc(self)
            }
        }

        $crate::spelled!($kind, <Self as $crate::Named>::ALL);

        impl ::core::fmt::Debug for $kind {
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(self, formatter)
            }
        }
    };
    (@index $value:ident) => { match $value {} };
    (@index $value:ident $($variant:ident)+) => { $value as ::core::primitive::usize };
    (@text) => { "" };
    (@text $text:literal) => { $text };
}
