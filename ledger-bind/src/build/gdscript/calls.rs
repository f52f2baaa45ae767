//! The methods of `LedgerWorld`.

use super::arguments::{few_words, gathered, sent};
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

fn method(out: &mut String, api: &Api, call: &Call, name: &str, takes_many: bool) {
    let mut scope = Scope::new(&[KEYWORDS, LOCALS]);
    let sent = call.parameters.iter().map(|it| {
        let is_one_target = is_targets(it) && !takes_many;
        let name = scope.fresh(if is_one_target { "target" } else { &it.name });
        sent(api, call, it, &name, is_one_target)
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
    let otherwise = -i8::from(is_refusal || matches!(call.result, Type::Maybe(Type::Enum(_))));
    let start = [call.number.to_string(), otherwise.to_string()];
    let native = |indent, before: &str, name: &str, words: &[String], after: &str| {
        bracketed(indent, &format!("{before}_native.{name}"), &[&start, words].concat(), after)
    };
    let by_array = |before: &str, after: &str| {
        gathered(&sent) + &native(1, before, "send", &["sent".into()], after)
    };
    let (few, condition) = few_words(&sent).unzip();
    let condition = condition.filter(|it| !it.is_empty());
    let send = |before: &str, after: &str| {
        let Some(words) = &few else { return by_array(before, after) };
        let quick = |indent| native(indent, before, &format!("send{}", words.len()), words, after);
        let Some(holds) = &condition else { return quick(1) };
        let names: Vec<_> = sent.iter().map(|it| it.name.clone()).collect();
        let slow = bracketed(2, &format!("{before}_send_{name}"), &names, after);
        format!("\tif {holds}:\n{}\telse:\n{slow}", quick(2))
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
        _ if is_refusal => (keep_first(), "_refusal(first) if first else null".into()),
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
    match &*call.name {
        "load_save" => put!(out, "\tloads += first"),
        "place" | "place_all" | "unplace" => put!(out, "\tplacings += first"),
        _ => {}
    }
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
    // A method allocates all of its arrays as it starts, so these are kept out of the usual way.
    if condition.is_some() {
        let signature = bracketed(0, &format!("func _send_{name}"), &declared, " -> int:");
        *out += &format!("\n\n{signature}{}", by_array("return ", ""));
    }
}
