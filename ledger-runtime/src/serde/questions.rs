//! Questions and answers. Of `entities` and `members`, one is set.

use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::record;
use crate::steps::asking::{self, Options};
use crate::values::Entity;

const NEITHER: &str = "it must have either entities or members";

record!(Question {
    who: Entity,
    declaration: String,
    name: String,
    entities: Option<Vec<Entity>>,
    members: Option<Vec<String>>,
    least: usize,
    most: usize,
});

impl Serialize for asking::Question {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { who, declaration, name, options, least, most } = self.clone();
        let (entities, members) = match options {
            Options::Entities(entities) => (Some(entities), None),
            Options::Members(members) => (None, Some(members)),
        };
        Question { who, declaration, name, entities, members, least, most }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for asking::Question {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Question { who, declaration, name, entities, members, least, most } =
            Deserialize::deserialize(from)?;
        let options = entities.map(Options::Entities).xor(members.map(Options::Members));
        Ok(Self {
            who,
            declaration,
            name,
            options: options.ok_or_else(|| Error::custom(NEITHER))?,
            least,
            most,
        })
    }
}

record!(Answer { entities: Option<Vec<Entity>>, member: Option<String> });

impl Serialize for asking::Answer {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.clone() {
            Self::Entities(entities) => Answer { entities: Some(entities), member: None },
            Self::Member(member) => Answer { entities: None, member: Some(member) },
        }
        .serialize(to)
    }
}

impl<'de> Deserialize<'de> for asking::Answer {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Answer { entities, member } = Deserialize::deserialize(from)?;
        entities
            .map(Self::Entities)
            .xor(member.map(Self::Member))
            .ok_or_else(|| Error::custom(NEITHER))
    }
}
