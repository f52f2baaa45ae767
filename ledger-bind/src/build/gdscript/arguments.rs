//! How each parameter is declared, and turned into words.

use super::values::{is, shown};
use crate::build::api::{Api, Call, Parameter};
use crate::types::Type;

/// The most words that the native class takes without an array.
const FEW: usize = 5;

/// One parameter, as it is declared and sent.
pub struct Sent {
    pub name: String,
    pub declared: String,
    /// Its words one by one, and what must hold for them to be right, if anything.
    words: Option<(Vec<String>, Option<String>)>,
    /// An array of its words, unless those above are always right.
    array: Option<String>,
    pub note: String,
}

pub fn sent(api: &Api, call: &Call, parameter: &Parameter, it: &str, is_one_target: bool) -> Sent {
    let (mut ty, mut note) = (shown(api, parameter.ty), String::new());
    let always = |words: Vec<String>| Some((words, None));
    let if_empty = |width| Some((vec!["0".into(); width], Some(format!("{it}.is_empty()"))));
    let (default, words, array) = match parameter.ty {
        _ if is_one_target => {
            ty = "int".into();
            let words = Some((vec!["1".into(), it.into()], Some(it.into())));
            ("Ledger.NOBODY".into(), words, Some(format!("_target({it})")))
        }
        Type::List(Type::Entity) => ("[]".into(), None, Some(format!("_list({it})"))),
        Type::List(&item) => {
            let (array, holds) = if is(item, "Argument") {
                let is_effect = call.parameters.iter().any(|it| it.name == "effect");
                let kinds = if is_effect {
                    "EFFECT_PARAMETERS.get(effect)"
                } else {
                    "ABILITY_PARAMETERS.get(ability)"
                };
                (
                    format!("_arguments({it}, Ledger.{kinds})"),
                    "a value for each [enum Ledger.Parameter]",
                )
            } else if is(item, "StatBase") {
                (format!("_bases({it})"), "a number for each [enum Ledger.Stat]")
            } else {
                assert!(is(item, "Placement"), "GDScript cannot send a list of {item:?}");
                (format!("_placements({it})"), "a vector for each entity")
            };
            (ty, note) = ("Dictionary".into(), format!("[param {it}] has {holds}."));
            ("NO_ITEMS".into(), if_empty(1).filter(|_| parameter.is_optional), Some(array))
        }
        Type::Tags => {
            ("NO_TAGS".into(), if_empty(api.width(Type::Tags)), Some(format!("_tags({it})")))
        }
        Type::Bytes => ("[]".into(), None, Some(format!("_bytes({it})"))),
        Type::String | Type::Name | Type::Text => {
            ("\"\"".into(), None, Some(format!("_bytes({it}.to_utf8_buffer())")))
        }
        Type::Record(_) if is(parameter.ty, "Point") => {
            (format!("{ty}.ZERO"), None, Some(format!("_point({it})")))
        }
        Type::Record(_) => ("null".into(), None, Some(format!("_record({it})"))),
        Type::Maybe(Type::Enum(_)) => ("Ledger.NONE".into(), always(vec![it.into()]), None),
        Type::Maybe(&inner) => {
            note = format!("[param {it}] may be [constant Ledger.NONE].");
            let words = vec![format!("int({it} != Ledger.NONE)"), word(inner, it)];
            ("Ledger.NONE".into(), always(words), None)
        }
        Type::Entity => ("Ledger.NOBODY".into(), always(vec![it.into()]), None),
        Type::Enum(name) => {
            let mut enums = api.fixed_enums.iter().filter(|it| it.name == name);
            let first = enums.next().map(|it| format!("{ty}.{}", it.variants[0].0.to_uppercase()));
            (first.unwrap_or(format!("0 as {ty}")), always(vec![it.into()]), None)
        }
        Type::Nothing | Type::Flag => ("false".into(), always(vec![word(parameter.ty, it)]), None),
        Type::Whole | Type::Float | Type::Number | Type::Duration => {
            ("0".into(), always(vec![word(parameter.ty, it)]), None)
        }
    };
    let default = if parameter.is_optional { format!(" = {default}") } else { String::new() };
    Sent { name: it.into(), declared: format!("{it}: {ty}{default}"), words, array, note }
}

fn word(ty: Type, value: &str) -> String {
    match ty {
        Type::Flag => format!("int({value})"),
        Type::Float => format!("_float({value})"),
        Type::Number => format!("_number({value})"),
        Type::Duration => format!("_duration({value})"),
        Type::Whole | Type::Entity => value.into(),
        _ => unreachable!("GDScript cannot send {ty:?} as a word"),
    }
}

/// The words, if they are few enough to need no array, and what must hold for them to be right.
pub fn few_words(sent: &[Sent]) -> Option<(Vec<String>, String)> {
    let all = sent.iter().map(|it| it.words.as_ref()).collect::<Option<Vec<_>>>()?;
    let words: Vec<_> = all.iter().flat_map(|it| it.0.clone()).collect();
    let conditions: Vec<_> = all.iter().filter_map(|it| it.1.as_deref()).collect();
    (words.len() <= FEW).then(|| (words, conditions.join(" and ")))
}

/// The lines that put all the words in the array `sent`.
pub fn gathered(sent: &[Sent]) -> String {
    let mut arrays = Vec::new();
    for run in sent.chunk_by(|one, next| one.array.is_none() && next.array.is_none()) {
        let words: Vec<_> =
            run.iter().flat_map(|it| &it.words).flat_map(|it| &*it.0).cloned().collect();
        match &run[0].array {
            Some(array) => arrays.push(array.clone()),
            None => {
                arrays.extend(words.chunks(FEW).map(|it| format!("_words([{}])", it.join(", "))))
            }
        }
    }
    let line = |(place, array)| {
        let start = if place == 0 { "var sent :=" } else { "sent +=" };
        format!("\t{start} {array}\n")
    };
    arrays.iter().enumerate().map(line).collect()
}
