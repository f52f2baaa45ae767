//! What `derive` would write for a struct, without making every game build that macro.

/// A struct with these fields, which it writes and reads as a struct of its own name.
macro_rules! record {
    ($name:ident { $($field:ident: $type:ty),* $(,)? }) => {
        struct $name {
            $($field: $type,)*
        }

        const _: () = {
            use serde::de::{self, Error, MapAccess, SeqAccess};
            use serde::ser::SerializeStruct;

            const FIELDS: &[&str] = &[$(stringify!($field)),*];

            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    let mut fields = to.serialize_struct(stringify!($name), FIELDS.len())?;
                    $(fields.serialize_field(stringify!($field), &self.$field)?;)*
                    fields.end()
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    from.deserialize_struct(stringify!($name), FIELDS, Visitor)
                }
            }

            struct Visitor;

            impl<'de> de::Visitor<'de> for Visitor {
                type Value = $name;

                fn expecting(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    write!(formatter, "a struct with the fields {FIELDS:?}")
                }

                fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<$name, A::Error> {
                    Ok($name {$(
                        $field: fields.next_element()?.ok_or_else(|| Error::missing_field(stringify!($field)))?,
                    )*})
                }

                fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<$name, A::Error> {
                    $(let mut $field = None;)*
                    while let Some($crate::serde::record::Key(key)) = fields.next_key()? {
                        match key.as_str() {
                            $(stringify!($field) => $field = Some(fields.next_value()?),)*
                            _ => _ = fields.next_value::<de::IgnoredAny>()?,
                        }
                    }
                    Ok($name {$(
                        $field: $field.map_or_else(|| $crate::serde::record::missing::<_, A::Error>(stringify!($field)), Ok)?,
                    )*})
                }
            }
        };
    };
}
pub(super) use record;

use alloc::string::String;
use core::fmt;

use serde::de::value::UnitDeserializer;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};

/// Only an `Option` may be left out.
pub(super) fn missing<'de, T: Deserialize<'de>, E: Error>(field: &'static str) -> Result<T, E> {
    T::deserialize(UnitDeserializer::<E>::new()).map_err(|_| E::missing_field(field))
}

/// The name of a field. Some formats write that otherwise than a string.
#[derive(Default)]
pub(super) struct Key(pub(super) String);

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_identifier(Self::default())
    }
}

impl Visitor<'_> for Key {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the name of a field")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self, E> {
        Ok(Self(name.into()))
    }
}
