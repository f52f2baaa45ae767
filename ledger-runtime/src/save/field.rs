//! How each type of field is written and read.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::LoadError;
use super::json::Json;
use crate::values::Num;

pub(super) trait Field<'a> {
    fn write(&self, writer: &mut Writer<'a>);
    fn read(reader: &mut Reader<'a>) -> Result<Self, LoadError>
    where
        Self: Sized;
    fn show(&self, json: &mut Json);
}

#[derive(Default)]
pub(super) struct Writer<'a> {
    pub(super) bytes: Vec<u8>,
    /// In the order of their first use.
    pub(super) names: Vec<&'a str>,
    places: BTreeMap<&'a str, u64>,
}

impl Writer<'_> {
    /// Seven bits a byte, lowest first. The top bit says that more follow.
    pub(super) fn whole(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}

pub(super) struct Reader<'a> {
    /// The format that is being read.
    pub(super) version: u32,
    pub(super) bytes: &'a [u8],
    pub(super) names: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    pub(super) fn whole(&mut self) -> Result<u64, LoadError> {
        let mut number = 0_u128;
        for shift in (0..64).step_by(7) {
            let byte = self.take(1)?[0];
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return u64::try_from(number).map_err(|_| TOO_LARGE);
            }
        }
        Err(TOO_LARGE)
    }

    pub(super) fn take(&mut self, count: u64) -> Result<&'a [u8], LoadError> {
        let split =
            usize::try_from(count).ok().and_then(|count| self.bytes.split_at_checked(count));
        let (taken, rest) = split.ok_or(LoadError::Impossible("it counts more than it holds"))?;
        self.bytes = rest;
        Ok(taken)
    }
}

const TOO_LARGE: LoadError = LoadError::Impossible("a number is too large for its field");

/// The fields that are one whole number in the bytes.
macro_rules! scalars {
    ($($type:ty: |$value:ident| $write:expr, |$whole:ident| $read:expr;)*) => {$(
        impl<'a> Field<'a> for $type {
            fn write(&self, writer: &mut Writer<'a>) {
                let $value = *self;
                writer.whole($write);
            }

            fn read(reader: &mut Reader<'a>) -> Result<Self, LoadError> {
                let $whole = reader.whole()?;
                $read.ok_or(TOO_LARGE)
            }

            fn show(&self, json: &mut Json) {
                json.plain(self);
            }
        }
    )*};
}

scalars! {
    u64: |value| value, |whole| Some(whole);
    u32: |value| value.into(), |whole| u32::try_from(whole).ok();
    bool: |value| value.into(), |whole| (whole < 2).then_some(whole == 1);
    i64: |value| fold_sign(value), |whole| Some(unfold_sign(whole));
    Num: |value| fold_sign(value.millionths()), |whole| Some(Num::from_millionths(unfold_sign(whole)));
}

/// Moves the sign to the lowest bit, so that a small negative number is short too.
fn fold_sign(number: i64) -> u64 {
    ((number << 1) ^ (number >> 63)) as u64
}

fn unfold_sign(folded: u64) -> i64 {
    (folded >> 1) as i64 ^ -((folded & 1) as i64)
}

/// A name is its place in the save's table of names.
impl<'a> Field<'a> for &'a str {
    fn write(&self, writer: &mut Writer<'a>) {
        let place = *writer.places.entry(self).or_insert_with(|| {
            writer.names.push(self);
            writer.names.len() as u64 - 1
        });
        writer.whole(place);
    }

    fn read(reader: &mut Reader<'a>) -> Result<Self, LoadError> {
        let name = usize::try_from(reader.whole()?).ok().and_then(|place| reader.names.get(place));
        name.copied().ok_or(LoadError::Impossible("a name is not in its table of names"))
    }

    fn show(&self, json: &mut Json) {
        json.name(self);
    }
}

impl<'a, T: Field<'a>> Field<'a> for Option<T> {
    fn write(&self, writer: &mut Writer<'a>) {
        self.is_some().write(writer);
        self.iter().for_each(|value| value.write(writer));
    }

    fn read(reader: &mut Reader<'a>) -> Result<Self, LoadError> {
        bool::read(reader)?.then(|| T::read(reader)).transpose()
    }

    fn show(&self, json: &mut Json) {
        match self {
            Some(value) => value.show(json),
            None => json.plain("null"),
        }
    }
}

impl<'a, T: Field<'a>> Field<'a> for Vec<T> {
    fn write(&self, writer: &mut Writer<'a>) {
        writer.whole(self.len() as u64);
        self.iter().for_each(|item| item.write(writer));
    }

    /// The list grows only as items are really read, so a huge count cannot take memory.
    fn read(reader: &mut Reader<'a>) -> Result<Self, LoadError> {
        let mut items = Vec::new();
        for _ in 0..reader.whole()? {
            items.push(T::read(reader)?);
        }
        Ok(items)
    }

    fn show(&self, json: &mut Json) {
        json.open('[');
        self.iter().for_each(|item| item.show(json.item()));
        json.close(']');
    }
}
