//! The macros that bring generated code into a crate, and those that it is written with.

/// Includes a catalog that `ledger_codegen::Build` compiled, as the items of the current module.
///
/// The name is the catalog's file name without `.ledger`. Where two catalogs share one, add the
/// folders that tell them apart: `"arena/game"`. Give each catalog a module of its own.
///
/// ```ignore
/// // src/rules.rs
/// ledger_runtime::include_catalog!("game");
/// ```
#[macro_export]
macro_rules! include_catalog {
    ($name:literal) => {
        type Probe = $crate::rules::glue::NoProbe;
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/ledger/names/", $name, ".rs"));
    };
}

/// Includes one `#[test]` for each play that `ledger_codegen::Build` found.
///
/// The tests carry their own copies of each catalog. Each play runs on one that counts and traces
/// what the rules do, and again on the code that a game ships.
///
/// ```ignore
/// // tests/plays.rs
/// ledger_runtime::include_plays!();
/// ```
#[macro_export]
macro_rules! include_plays {
    () => {
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/ledger/plays.rs"));
    };
}

/// Gives an enum that has a method `name` its conversions to and from text. A variant may be called
/// `ALL` or `name`, and then `Self::` finds the variant.
#[doc(hidden)]
#[macro_export]
macro_rules! spelled {
    ($kind:ty, $all:expr) => {
        impl ::core::str::FromStr for $kind {
            type Err = $crate::UnknownName;

            fn from_str(
                text: &::core::primitive::str,
            ) -> ::core::result::Result<Self, $crate::UnknownName> {
                $crate::rules::glue::find_named($all, |it| it.name(), text)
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
    ($kind:ident { $($variant:ident = $text:literal $was:literal $doc:literal,)* }) => {
        impl $crate::Named for $kind {
            const ALL: &'static [Self] = &[$($kind::$variant),*];

            #[inline]
            fn index(self) -> ::core::primitive::usize {
                $crate::named!(@index self $($variant)*)
            }

            fn names() -> &'static [$crate::rules::glue::Name] {
                &[$($crate::rules::glue::Name {
                    text: $text,
                    was: $was,
                    doc: $doc,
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
}

/// Gives the enum of a choice its list, its numbers and its names.
#[doc(hidden)]
#[macro_export]
macro_rules! choice {
    ($kind:ty { $($member:ident = $text:literal),* }) => {
        impl $kind {
            /// Every member, in order.
            pub const ALL: &'static [Self] = &[$(Self::$member),*];

            /// The number that it stands for, from 1.
            pub const fn number(self) -> $crate::Num {
                $crate::Num::new(self as i64 + 1)
            }

            /// The member that a number stands for.
            pub fn from_number(number: $crate::Num) -> Option<Self> {
                [$(Self::$member),*].into_iter().find(|member| member.number() == number)
            }

            /// The name as the catalog spells it.
            pub const fn name(self) -> &'static str {
                [$($text),*][self as usize]
            }
        }

        impl From<$kind> for $crate::Num {
            fn from(member: $kind) -> Self {
                member.number()
            }
        }

        $crate::spelled!($kind, &[$(Self::$member),*]);
    };
}

/// Names the places of a declaration's parameters and kept values, in the module `value`.
#[doc(hidden)]
#[macro_export]
macro_rules! values {
    ($($name:ident),* $(,)?) => {
        pub mod value {
            enum Place { $($name),* }
            $(pub const $name: usize = Place::$name as usize;)*
        }
    };
}

/// Declares the cells that the shared code of a `rows` block reads.
#[doc(hidden)]
#[macro_export]
macro_rules! cells {
    ($($name:ident: $kind:ty,)*) => {
        pub struct Cells { $($name: $kind),* }
        const UNREAD: Cells = Cells { $($name: $crate::rules::glue::Unread::UNREAD),* };
    };
}

/// A slice of rows. Inside a branch, rustc does not make a constant of its own out of each list in
/// each row, which is a quarter of its work on a large sheet.
#[doc(hidden)]
#[macro_export]
macro_rules! rows {
    ($($rows:tt)*) => { if false { &[] } else { &[$($rows)*] } };
}

/// Fails the build unless this crate is of the version that generated the code.
#[doc(hidden)]
#[macro_export]
macro_rules! generated_by {
    ("0.1.0") => {};
    ($version:literal) => {
        ::core::compile_error!(::core::concat!(
            "ledger-codegen is version ",
            $version,
            ", and ledger-runtime is not: take both from one release in Cargo.toml",
        ));
    };
}

/// Gives generated enums their impls of serde's traits, for `Build::serde`.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! serialized {
    (names { $($named:ty,)* } draws { $($draw:ty { $($entry:ident $(($rest:ident))? = $text:literal,)* })* }) => {
        const _: () = {
            extern crate alloc;
            use $crate::rules::glue::serde::*;

            $($crate::serialized!($named, |it, to| to.serialize_str(it.name()), read_name);)*
            $(
                $crate::serialized!($draw, |it, to| write_path(it, to), read_path);

                impl Path for $draw {
                    fn push(self, names: &mut alloc::vec::Vec<&'static str>) {
                        match self {$(
                            Self::$entry $(($rest))? => {
                                names.push($text);
                                $(Path::push($rest, names);)?
                            }
                        )*}
                    }

                    fn find(names: &[&str]) -> Option<Self> {
                        match names {
                            $([$text $(, $rest @ ..)?] => Some(Self::$entry $((Path::find($rest)?))?),)*
                            _ => None,
                        }
                    }
                }
            )*
        };
    };
    ($kind:ty, |$it:ident, $to:ident| $write:expr, $read:ident) => {
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, $to: S) -> Result<S::Ok, S::Error> {
                let $it = *self;
                $write
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $read(from)
            }
        }
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! serialized {
    ($($enums:tt)*) => {
        ::core::compile_error!(
            "`Build::serde` needs the feature `serde` of ledger-runtime: add it in Cargo.toml"
        );
    };
}
