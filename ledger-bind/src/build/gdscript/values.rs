//! How each type looks in GDScript, and how it is read from words.

use crate::build::api::Api;
use crate::types::Type;

pub fn is(ty: Type, record: &str) -> bool {
    matches!(ty, Type::Record(it) if it.name == record)
}

/// The type that a game sees.
pub fn shown(api: &Api, ty: Type) -> String {
    match ty {
        Type::Nothing | Type::Flag => "bool".into(),
        Type::Whole | Type::Entity => "int".into(),
        Type::Float | Type::Number | Type::Duration => "float".into(),
        Type::Name | Type::String | Type::Text => "String".into(),
        Type::Tags => "Array[Ledger.Tag]".into(),
        Type::Bytes => "PackedByteArray".into(),
        Type::Enum(name) => format!("Ledger.{name}"),
        Type::Record(_) if is(ty, "Point") => format!("Vector{}", dimensions(api)),
        Type::Record(record) => format!("Ledger{}", record.name),
        Type::Maybe(inner) => shown(api, *inner),
        Type::List(Type::Entity | Type::Whole) => "PackedInt64Array".into(),
        Type::List(inner) => format!("Array[{}]", shown(api, *inner)),
    }
}

fn dimensions(api: &Api) -> usize {
    api.catalog.space.map_or(2, |space| space.dimensions())
}

/// What stands for none, as a sentence of the help.
pub fn note(api: &Api, ty: Type) -> String {
    match ty {
        Type::Maybe(Type::Enum(_)) => "It may be [constant Ledger.NONE].".into(),
        Type::Maybe(inner) if is(*inner, "Refusal") => "Gives null unless it is refused.".into(),
        Type::Maybe(inner) => format!("It may be [code]{}[/code].", none(api, *inner)),
        Type::Duration => "In seconds.".into(),
        _ => String::new(),
    }
}

fn none(api: &Api, ty: Type) -> String {
    match ty {
        Type::Number | Type::Duration | Type::Float => "INF".into(),
        Type::Record(_) if is(ty, "Point") => format!("{}.INF", shown(api, ty)),
        Type::Record(_) => "null".into(),
        _ => "Ledger.NONE".into(),
    }
}

/// A value that is this one word, if its type is so.
pub fn of_word(ty: Type, word: &str) -> Option<String> {
    Some(match ty {
        Type::Nothing | Type::Flag => format!("{word} != 0"),
        Type::Whole | Type::Entity => word.into(),
        Type::Float => format!("LedgerReply.float_of({word})"),
        Type::Number => format!("{word} / 1e6"),
        Type::Duration => format!("{word} / (1e6 * Ledger.RATE)"),
        Type::Name => format!("LedgerNative.spelling({word})"),
        Type::Enum(name) | Type::Maybe(&Type::Enum(name)) => format!("{word} as Ledger.{name}"),
        _ => return None,
    })
}

/// A place in an array of words: so many after a variable, or with none after the start.
#[derive(Clone, Copy)]
pub struct Place(pub &'static str, pub &'static str, pub usize);

/// The value that lies at a place. A list takes a loop, which its caller writes.
pub fn read(api: &Api, ty: Type, Place(words, start, offset): Place) -> String {
    let at = match (start, offset) {
        ("", _) => offset.to_string(),
        (_, 0) => start.into(),
        _ => format!("{start} + {offset}"),
    };
    let after = |ty, more| read(api, ty, Place(words, start, offset + more));
    of_word(ty, &format!("{words}[{at}]")).unwrap_or_else(|| match ty {
        Type::Tags => format!("LedgerReply.tags({words}, {at})"),
        Type::Bytes => format!("LedgerReply.bytes({words}, {at})"),
        Type::String => after(Type::Bytes, 0) + ".get_string_from_utf8()",
        Type::Text => format!("_translated({words})"),
        Type::Record(_) if is(ty, "Point") => {
            let parts: Vec<_> = (0..dimensions(api)).map(|it| after(Type::Number, it)).collect();
            format!("{}({})", shown(api, ty), parts.join(", "))
        }
        Type::Record(_) => format!("{}.new({words}, {at})", shown(api, ty)),
        Type::Maybe(inner) => {
            format!("{} if {words}[{at}] else {}", after(*inner, 1), none(api, *inner))
        }
        _ => unreachable!("{ty:?} is one word, or a list"),
    })
}
