//! A world and its ids inside a game's own save. A world is its save's bytes, and an id a number.

use alloc::vec::Vec;
use core::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::api::World;
use crate::catalog::Catalog;
use crate::values::{Entity, Id, InstanceId, Num};

impl<C: Catalog> Serialize for World<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.save())
    }
}

/// It has no way to give the load's report. A game that wants one stores the bytes of
/// [`World::save`] and calls [`World::load`].
impl<'de, C: Catalog> Deserialize<'de> for World<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = deserializer.deserialize_byte_buf(Bytes)?;
        Self::load(&bytes).map(|(world, _)| world).map_err(D::Error::custom)
    }
}

struct Bytes;

impl<'de> Visitor<'de> for Bytes {
    type Value = Vec<u8>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the bytes of a Ledger save")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<Vec<u8>, A::Error> {
        core::iter::from_fn(|| bytes.next_element().transpose()).collect()
    }
}

macro_rules! as_numbers {
    ($($type:ident $(<$archetype:ident>)?: $write:expr, $read:expr;)*) => {$(
        impl<$($archetype)?> Serialize for $type $(<$archetype>)? {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $write(*self).serialize(serializer)
            }
        }

        impl<'de, $($archetype)?> Deserialize<'de> for $type $(<$archetype>)? {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Deserialize::deserialize(deserializer).map($read)
            }
        }
    )*};
}

as_numbers! {
    Entity: Entity::to_bits, Entity::from_bits;
    Id<A>: |id: Self| id.entity().to_bits(), |bits| Self::new(Entity::from_bits(bits));
    InstanceId: InstanceId::to_bits, InstanceId::from_bits;
    Num: Num::millionths, Num::from_millionths;
}
