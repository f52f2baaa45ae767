//! The methods of `LedgerWorld`.

use super::layout::{bracketed, doc};
use super::values::{Place, is, note, of_word, read, shown};
use crate::build::api::{Api, Call, Parameter};
use crate::build::text::{Scope, put};
use crate::types::Type;

const KEYWORDS: &str = "and as assert await break breakpoint class class_name const continue elif \
    else enum extends false for func if in is match namespace not null or pass preload return self \
    signal static super trait true var void when while yield bool float int _";

/// What a method's body names.
const LOCALS: &str = "_native at first on_change result sent words";

/// The most words that the native class takes without an array.
const FEW: usize = 5;

pub fn text(api: &Api) -> String {
    let head = include_str!("ledger_world.gd").replacen(
        "\nconst ",
        "\n@warning_ignore_start(\"shadowed_variable\", \"shadowed_variable_base_class\")\n\
         @warning_ignore_start(\"shadowed_global_identifier\")\n\nconst ",
        1,
    );
    let mut out =
        format!("# gdlint: disable=function-argument-name,function-name,max-file-lines\n{head}");
    let mut scope = Scope::new(&[KEYWORDS]);
    for section in api.sections.iter().chain([&api.own_calls]).filter(|it| !it.calls.is_empty()) {
        put!(out, "\n\n#region {}", section.title);
        for call in &section.calls {
            let name = scope.fresh(&call.name);
            method(&mut out, api, call, &name, false);
            // GDScript has no overloads, and one target is the usual case.
            if call.parameters.iter().any(is_targets) {
                method(&mut out, api, call, &scope.fresh(&format!("{name}_many")), true);
            }
        }
        put!(out, "\n\n#endregion");
    }
    out
}

fn is_targets(parameter: &Parameter) -> bool {
    parameter.name == "targets" && parameter.ty == Type::List(&Type::Entity)
}

/// One parameter, as it is declared and sent.
struct Sent {
    declared: String,
    /// Its words one by one, and what must hold for them to be right, if anything.
    words: Option<(Vec<String>, Option<String>)>,
    /// An array of its words, unless those above are always right.
    array: Option<String>,
    note: String,
}

fn sent(api: &Api, call: &Call, parameter: &Parameter, it: &str, is_one_target: bool) -> Sent {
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
    Sent { declared: format!("{it}: {ty}{default}"), words, array, note }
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

fn method(out: &mut String, api: &Api, call: &Call, name: &str, takes_many: bool) {
    let mut scope = Scope::new(&[KEYWORDS, LOCALS]);
    let sent = call.parameters.iter().map(|it| {
        let is_one_target = is_targets(it) && !takes_many;
        sent(
            api,
            call,
            it,
            &scope.fresh(if is_one_target { "target" } else { &it.name }),
            is_one_target,
        )
    });
    let sent: Vec<_> = sent.collect();
    let notes = sent.iter().map(|it| it.note.clone()).chain([note(api, call.result)]);
    let help = match takes_many {
        true => doc(0, "", &format!("[method {}] with any number of targets.", call.name)),
        false => doc(0, &call.doc, &notes.collect::<Vec<_>>().join(" ")),
    };
    let declared: Vec<_> = sent.iter().map(|it| it.declared.clone()).collect();
    let result = shown(api, call.result);
    let signature = bracketed(0, &format!("func {name}"), &declared, &format!(" -> {result}:"));
    *out += &format!("\n\n{help}{signature}");

    // What a call that fails gives in place of its first word.
    let is_refusal = matches!(call.result, Type::Maybe(it) if is(*it, "Refusal"));
    let otherwise =
        if matches!(call.result, Type::Maybe(Type::Enum(_))) { -1 } else { is_refusal.into() };
    let start = [call.number.to_string(), otherwise.to_string()];
    let (few, condition) = few_words(&sent).unzip();
    let condition = condition.filter(|it| !it.is_empty());
    let send = |before: &str, after: &str| {
        let indent = 1 + usize::from(condition.is_some());
        let native = |name: &str, words: &[String]| {
            bracketed(indent, &format!("{before}_native.{name}"), &[&start, words].concat(), after)
        };
        let by_array = || gathered(&sent, indent) + &native("send", &["sent".into()]);
        let one_by_one = few.as_ref().map(|it| native(&format!("send{}", it.len()), it));
        match (one_by_one, &condition) {
            (Some(quick), Some(holds)) => format!("\tif {holds}:\n{quick}\telse:\n{}", by_array()),
            (quick, _) => quick.unwrap_or_else(by_array),
        }
    };
    let keep_first = || match condition {
        None => send("var first := ", ""),
        Some(_) => format!("\tvar first: int\n{}", send("first = ", "")),
    };
    let (body, value) = match (call.result, of_word(call.result, "\n")) {
        (_, Some(around)) if around.starts_with('\n') && !call.changes && condition.is_none() => {
            return *out += &send("return ", &around[1..]);
        }
        (ty, Some(_)) => (keep_first(), of_word(ty, "first").unwrap_or_default()),
        _ if is_refusal => (keep_first(), "_refusal() if first else null".into()),
        (Type::List(Type::Entity | Type::Whole), _) => (send("", ""), "_reply(1).slice(1)".into()),
        (Type::List(&item), _) => {
            let mut body = send("", "");
            put!(body, "\tvar words := _reply(1)\n\tvar result: {result} = []");
            put!(body, "\tfor at in range(1, words.size(), {}):", api.width(item));
            put!(body, "\t\tresult.append({})", read(api, item, Place("words", "at", 0)));
            (body, "result".into())
        }
        (ty, _) => (
            send("", "") + &format!("\tvar words := _reply({})\n", api.width(ty)),
            read(api, ty, Place("words", "", 0)),
        ),
    };
    *out += &body;
    // The handlers' calls have replies of their own, so this one is read first.
    match (call.changes, is_refusal || value.contains("_reply(")) {
        (false, _) => put!(out, "\treturn {value}"),
        (true, false) => put!(out, "\tif on_change:\n\t\t_tell()\n\treturn {value}"),
        (true, true) => {
            put!(
                out,
                "\tvar result: {result} = {value}\n\tif on_change:\n\t\t_tell()\n\treturn result"
            );
        }
    }
}

/// The words, if they are few enough to need no array, and what must hold for them to be right.
fn few_words(sent: &[Sent]) -> Option<(Vec<String>, String)> {
    let all = sent.iter().map(|it| it.words.as_ref()).collect::<Option<Vec<_>>>()?;
    let words: Vec<_> = all.iter().flat_map(|it| it.0.clone()).collect();
    let conditions: Vec<_> = all.iter().filter_map(|it| it.1.as_deref()).collect();
    (words.len() <= FEW).then(|| (words, conditions.join(" and ")))
}

/// The lines that put all the words in the array `sent`.
fn gathered(sent: &[Sent], indent: usize) -> String {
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
        format!("{}{start} {array}\n", "\t".repeat(indent))
    };
    arrays.iter().enumerate().map(line).collect()
}
