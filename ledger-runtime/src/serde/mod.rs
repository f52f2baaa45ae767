//! The `serde` feature. What a catalog declares travels by name, so it outlasts a new order.

mod messages;
mod questions;
mod record;
mod world;

use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::catalog::UnknownName;

/// The enum of a draw, as the names of the entries that lead to an outcome.
pub trait Path: Sized {
    fn push(self, names: &mut Vec<&'static str>);
    fn find(names: &[&str]) -> Option<Self>;
}

pub fn read_name<'de, T: FromStr<Err = UnknownName>, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(D::Error::custom)
}

pub fn write_path<S: Serializer>(outcome: impl Path, to: S) -> Result<S::Ok, S::Error> {
    let mut names = Vec::new();
    outcome.push(&mut names);
    names.serialize(to)
}

pub fn read_path<'de, T: Path, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let names = Vec::<String>::deserialize(from)?;
    T::find(&names.iter().map(String::as_str).collect::<Vec<_>>())
        .ok_or_else(|| D::Error::custom(format_args!("the draw has no outcome {names:?}")))
}
