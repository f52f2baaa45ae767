//! The description of a call, from which each language's wrapper is printed.

/// How a value lies in 64-bit words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// No words.
    Nothing,
    /// 0 or 1.
    Flag,
    Whole,
    /// The bits of an `f64`.
    Float,
    /// Millionths.
    Number,
    /// Millionths of a tick.
    Duration,
    /// `Entity::to_bits` plus 1, so that 0 is nobody.
    Entity,
    /// The number of a text that never changes. The call `spelling` reads it, and 0 is empty.
    Name,
    /// A bit for each tag, in at least one word.
    Tags,
    /// The index of a variant of the enum of this name.
    Enum(&'static str),
    /// The fields, one after another.
    Record(&'static Record),
    /// An enum's index or -1. Anything else is a flag and then the value, or zeros.
    Maybe(&'static Type),
    /// The count, then the items, which have a fixed width.
    List(&'static Type),
    /// The count of bytes, then those in memory order, padded to a whole word.
    Bytes,
    /// Bytes of UTF-8.
    String,
    /// What a player reads: the `Name`s of its key and its pattern, then a `String`. To translate
    /// it, a wrapper looks those two up, and gives what it finds to the call `fill`.
    Text,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Record {
    pub name: &'static str,
    pub doc: &'static str,
    pub fields: &'static [Field],
}

/// A field of a record, or a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: &'static str,
    pub doc: &'static str,
    pub ty: Type,
    /// A parameter that may be left out. It is then 0, nobody, none or empty.
    pub is_optional: bool,
}

/// An enum that is the same for every catalog.
#[derive(Debug)]
pub struct Enum {
    pub name: &'static str,
    pub doc: &'static str,
    pub variants: &'static [&'static str],
}

#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// The world may be another after it.
    pub changes: bool,
    pub name: &'static str,
    pub doc: &'static str,
    pub parameters: &'static [Field],
    pub result: Type,
}

impl Type {
    /// Its words, in a catalog with so many tags. What has a count has that one alone.
    pub const fn width(self, tags: usize) -> usize {
        match self {
            Self::Nothing => 0,
            Self::Flag | Self::Whole | Self::Float | Self::Number | Self::Duration => 1,
            Self::Entity | Self::Name | Self::Enum(_) | Self::Maybe(Self::Enum(_)) => 1,
            Self::List(_) | Self::Bytes | Self::String => 1,
            Self::Text => 3,
            Self::Tags => tags.saturating_sub(1) / 64 + 1,
            Self::Maybe(inner) => 1 + inner.width(tags),
            Self::Record(record) => {
                let (mut index, mut sum) = (0, 0);
                while index < record.fields.len() {
                    sum += record.fields[index].ty.width(tags);
                    index += 1;
                }
                sum
            }
        }
    }
}
