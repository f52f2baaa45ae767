//! Values to and from words. Each `Type` has a marker here, by which the calls name it.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ledger_runtime::{self as runtime, Catalog, Named, Num, Ticks, View};

use crate::types::Type;

/// Why a call was not made.
#[derive(Clone, Debug)]
pub struct Error(Box<str>);

pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    #[cold]
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string().into())
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

impl<E: std::error::Error> From<E> for Error {
    fn from(cause: E) -> Self {
        Self::new(cause)
    }
}

/// The arguments that have not been read yet.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a [i64]);

impl<'a> Words<'a> {
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [i64]> {
        self.0.split_off(..count).ok_or_else(|| Error::new("the call has too few arguments"))
    }

    #[inline]
    pub fn word(&mut self) -> Result<i64> {
        Ok(self.take(1)?[0])
    }

    #[inline]
    fn count(&mut self) -> Result<usize> {
        usize::try_from(self.word()?).map_err(|_| Error::new("a count is below 0"))
    }

    #[inline]
    pub fn end(self) -> Result {
        if self.0.is_empty() { Ok(()) } else { Err(Error::new("the call has too many arguments")) }
    }
}

pub trait Marker {
    const TYPE: Type;
}

pub trait Input<C: Catalog>: Marker {
    type Value<'a>;

    fn read<'a>(words: &mut Words<'a>) -> Result<Self::Value<'a>>;

    /// Refuses a value that means nothing in this world.
    fn check(_: &Self::Value<'_>, _: &View<'_, C>) -> Result {
        Ok(())
    }
}

pub trait Output<C: Catalog, T>: Marker {
    fn write(value: T, out: &mut Vec<i64>);
}

macro_rules! markers {
    ($($(#[$doc:meta])* $name:ident = $type:expr;)*) => {$(
        $(#[$doc])*
        pub struct $name;

        impl $crate::words::Marker for $name {
            const TYPE: $crate::types::Type = $type;
        }
    )*};
}

macro_rules! inputs {
    ($($name:ident: $value:ty = |$words:ident| $body:expr;)*) => {$(
        impl<C: ledger_runtime::Catalog> $crate::words::Input<C> for $name {
            type Value<'a> = $value;

            #[inline]
            fn read($words: &mut $crate::words::Words<'_>) -> $crate::words::Result<$value> {
                Ok($body)
            }
        }
    )*};
}

/// Each is one word.
macro_rules! outputs {
    ($($name:ident: $($type:ty),* = |$value:ident| $word:expr;)*) => {$($(
        impl<C: ledger_runtime::Catalog> $crate::words::Output<C, $type> for $name {
            #[inline]
            fn write($value: $type, out: &mut Vec<i64>) {
                out.push($word);
            }
        }
    )*)*};
}

pub(crate) use {inputs, markers, outputs};

markers! {
    Nothing = Type::Nothing;
    Flag = Type::Flag;
    Whole = Type::Whole;
    /// A whole number that fits a `u32`.
    Count = Type::Whole;
    Float = Type::Float;
    Number = Type::Number;
    Duration = Type::Duration;
    /// Any id, or nobody.
    Entity = Type::Entity;
    /// An id that must be in the world.
    Present = Type::Entity;
    Name = Type::Name;
    Tags = Type::Tags;
    Bytes = Type::Bytes;
    Str = Type::String;
    Text = Type::Text;
}

inputs! {
    Flag: bool = |words| words.word()? != 0;
    Whole: i64 = |words| words.word()?;
    Count: u32 = |words| {
        let word = words.word()?;
        u32::try_from(word).map_err(|_| Error::new(format_args!("{word} is not from 0 to {}", u32::MAX)))?
    };
    Float: f64 = |words| f64::from_bits(words.word()? as u64);
    Number: Num = |words| Num::from_millionths(words.word()?);
    Duration: Ticks<C> = |words| Ticks::from_num(Num::from_millionths(words.word()?));
    Entity: runtime::Entity = |words| runtime::Entity::from_bits((words.word()? as u64).wrapping_sub(1));
    Tags: runtime::Tags<C> = |words| {
        let mut tags = runtime::Tags::none();
        for (place, &word) in words.take(Type::Tags.width(C::Tag::ALL.len()))?.iter().enumerate() {
            for bit in (0..64 - word.leading_zeros()).filter(|bit| word >> bit & 1 != 0) {
                tags = tags.with(variant(C::Tag::ALL, "Tag", place as i64 * 64 + i64::from(bit))?);
            }
        }
        tags
    };
    Bytes: Vec<u8> = |words| {
        let count = words.count()?;
        words.take(count.div_ceil(8))?.iter().flat_map(|word| word.to_ne_bytes()).take(count).collect()
    };
    Str: String = |words| String::from_utf8(<Bytes as Input<C>>::read(words)?)?;
}

outputs! {
    Flag: bool = |value| value.into();
    Whole: i64 = |value| value;
    Whole: u32 = |value| value.into();
    Whole: u64, usize = |value| value as i64;
    Float: f64 = |value| value.to_bits() as i64;
    Number: Num = |value| value.millionths();
    Duration: Ticks<C> = |value| value.to_num().millionths();
    Entity: runtime::Entity = |value| value.to_bits().wrapping_add(1) as i64;
    Entity: Option<runtime::Entity> = |value| value.map_or(0, |it| it.to_bits().wrapping_add(1) as i64);
    Name: &str, String = |value| Name::number(AsRef::<str>::as_ref(&value));
}

impl<C: Catalog> Output<C, ()> for Nothing {
    fn write((): (), _: &mut Vec<i64>) {}
}

impl<C: Catalog> Input<C> for Present {
    type Value<'a> = runtime::Entity;

    #[inline]
    fn read(words: &mut Words<'_>) -> Result<runtime::Entity> {
        <Entity as Input<C>>::read(words)
    }

    #[inline]
    fn check(&entity: &runtime::Entity, world: &View<'_, C>) -> Result {
        if world.contains(entity) {
            Ok(())
        } else {
            Err(Error::new(format_args!("entity {entity:?} is not in this world")))
        }
    }
}

impl<C: Catalog> Output<C, runtime::Tags<C>> for Tags {
    fn write(tags: runtime::Tags<C>, out: &mut Vec<i64>) {
        let first = out.len();
        out.resize(first + Type::Tags.width(C::Tag::ALL.len()), 0);
        tags.iter().for_each(|tag| out[first + tag.index() / 64] |= 1 << (tag.index() % 64));
    }
}

impl<C: Catalog> Output<C, Vec<u8>> for Bytes {
    fn write(bytes: Vec<u8>, out: &mut Vec<i64>) {
        write_bytes(&bytes, out);
    }
}

impl<C: Catalog, T: AsRef<str>> Output<C, T> for Str {
    fn write(text: T, out: &mut Vec<i64>) {
        write_bytes(text.as_ref().as_bytes(), out);
    }
}

impl<C: Catalog> Output<C, &runtime::Text<C>> for Text {
    fn write(text: &runtime::Text<C>, out: &mut Vec<i64>) {
        out.extend([text.key().unwrap_or_default(), text.pattern()].map(Name::number));
        write_bytes(text.to_string().as_bytes(), out);
    }
}

pub fn write_bytes(bytes: &[u8], out: &mut Vec<i64>) {
    out.push(bytes.len() as i64);
    out.extend(bytes.chunks(8).map(|chunk| {
        i64::from_ne_bytes(std::array::from_fn(|at| chunk.get(at).copied().unwrap_or(0)))
    }));
}

/// The variant at an index.
#[inline]
pub fn variant<T: Copy>(all: &[T], kind: &str, index: i64) -> Result<T> {
    let found = usize::try_from(index).ok().and_then(|index| all.get(index));
    found
        .copied()
        .ok_or_else(|| Error::new(format_args!("{index} is out of range for the enum {kind}")))
}

macro_rules! enums_of_the_catalog {
    ($($name:ident)*) => {$(
        markers! { $name = Type::Enum(stringify!($name)); }
        inputs! { $name: C::$name = |words| variant(C::$name::ALL, stringify!($name), words.word()?)?; }
        outputs! { $name: C::$name = |value| value.index() as i64; }
    )*};
}

enums_of_the_catalog!(Ability Archetype Draw Effect Event Offer Pile Pool Profession Reason Stat Tag);

pub struct Maybe<M>(PhantomData<M>);

impl<M: Marker> Marker for Maybe<M> {
    const TYPE: Type = Type::Maybe(&M::TYPE);
}

impl<C: Catalog, M: Input<C>> Input<C> for Maybe<M> {
    type Value<'a> = Option<M::Value<'a>>;

    fn read<'a>(words: &mut Words<'a>) -> Result<Self::Value<'a>> {
        let mut own = Words(words.take(Self::TYPE.width(C::Tag::ALL.len()))?);
        let is_some = if let Type::Enum(_) = M::TYPE { own.0 != [-1] } else { own.word()? != 0 };
        is_some.then(|| M::read(&mut own)).transpose()
    }
}

impl<C: Catalog, T, M: Output<C, T>> Output<C, Option<T>> for Maybe<M> {
    #[inline]
    fn write(value: Option<T>, out: &mut Vec<i64>) {
        match (value, M::TYPE) {
            (Some(value), Type::Enum(_)) => M::write(value, out),
            (None, Type::Enum(_)) => out.push(-1),
            (Some(value), _) => {
                out.push(1);
                M::write(value, out);
            }
            (None, _) => out.resize(out.len() + const { Self::TYPE.width(C::Tag::ALL.len()) }, 0),
        }
    }
}

pub struct List<M>(PhantomData<M>);

impl<M: Marker> Marker for List<M> {
    const TYPE: Type = Type::List(&M::TYPE);
}

/// A list whose items have all been read once, and so are sound.
pub struct Items<'a, C, M>(Words<'a>, PhantomData<(C, M)>);

impl<'a, C: Catalog, M: Input<C>> Iterator for Items<'a, C, M> {
    type Item = M::Value<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.0.0.is_empty() { None } else { M::read(&mut self.0).ok() }
    }
}

impl<C: Catalog> runtime::Targets for Items<'_, C, Entity> {
    fn entities(self) -> impl Iterator<Item = runtime::Entity> {
        self
    }
}

impl<C: Catalog, M: Input<C>> Input<C> for List<M> {
    type Value<'a> = Items<'a, C, M>;

    #[inline]
    fn read<'a>(words: &mut Words<'a>) -> Result<Self::Value<'a>> {
        let count = words.count()?;
        let own =
            Words(words.take(count.saturating_mul(const { M::TYPE.width(C::Tag::ALL.len()) }))?);
        let mut rest = own;
        (0..count).try_for_each(|_| M::read(&mut rest).map(drop))?;
        Ok(Items(own, PhantomData))
    }
}

impl<C: Catalog, T: IntoIterator, M: Output<C, T::Item>> Output<C, T> for List<M> {
    fn write(items: T, out: &mut Vec<i64>) {
        let first = out.len();
        out.push(0);
        for item in items {
            M::write(item, out);
            out[first] += 1;
        }
    }
}

/// The texts that have a number. Nearly all are names from the catalog, so they stay few.
struct Spellings {
    numbers: BTreeMap<&'static str, i64>,
    texts: Vec<&'static str>,
}

impl Name {
    fn all() -> MutexGuard<'static, Spellings> {
        static ALL: Mutex<Spellings> =
            Mutex::new(Spellings { numbers: BTreeMap::new(), texts: Vec::new() });
        ALL.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn number(text: &str) -> i64 {
        let mut all = Self::all();
        all.numbers.get(text).copied().or(text.is_empty().then_some(0)).unwrap_or_else(|| {
            let (text, number) = (&*text.to_owned().leak(), all.texts.len() as i64 + 1);
            all.texts.push(text);
            all.numbers.insert(text, number);
            number
        })
    }

    pub fn spelling(number: i64) -> Result<&'static str> {
        if number == 0 {
            Ok("")
        } else {
            variant(&Self::all().texts, "Name", number.wrapping_sub(1))
        }
    }
}
