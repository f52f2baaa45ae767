//! The C header.

use super::api::{Api, Call, Enum};
use super::text::{MARK, Scope, comment_lines, put, shouted};
use crate::types::Type;

/// The words of C and C++ that a user's name can be, and the wrappers' own variables.
const TAKEN: &str = "alignas alignof and asm auto bool break case catch char class compl concept const \
    constexpr continue default delete do double else enum errno explicit export extern false float for friend goto \
    if inline int int64_t linux long mutable namespace new noexcept not nullptr operator or private protected public register \
    requires restrict return short signed size_t sizeof static struct switch template this throw true try typedef \
    typename typeof union unix unsigned using virtual void volatile while xor \
    ledger_send ledger_send_for_list parts result world";

pub fn text(api: &Api) -> String {
    let mut out = format!("/* {MARK} */\n");
    let support =
        include_str!("support.h").replace("FINGERPRINT_HERE", &api.fingerprint.to_string());
    let support = support.replace("RATE_HERE", &api.catalog.rate.to_string());
    out += &support.replace("TAG_WORDS_HERE", &api.width(Type::Tags).to_string());
    let mut scope =
        Scope::new(&["LEDGER_ONE LEDGER_RATE LEDGER_NOBODY LEDGER_NONE LEDGER_RULES_H"]);
    for it in api.fixed_enums.iter().chain(&api.enums) {
        put!(out, "\n{}typedef int64_t Ledger{};", comment(&it.doc, ""), it.name);
        constants(&mut out, it, &shouted(&it.name), 0, &mut scope);
    }
    for it in &api.choices {
        out += &format!("\n{}", comment(&it.doc, ""));
        constants(&mut out, it, &format!("CHOICE_{}", shouted(&it.name)), 1, &mut scope);
    }
    let mut defined = Vec::new();
    api.types().for_each(|ty| define(&mut out, ty, &mut defined));
    let mut scope = Scope::new(&[]);
    for section in api.sections.iter().chain([&api.own_calls]).filter(|it| !it.calls.is_empty()) {
        put!(out, "\n/* {} */", section.title);
        section.calls.iter().for_each(|call| function(&mut out, call, &scope.fresh(&call.name)));
    }
    out + "\n#endif\n"
}

fn constants(out: &mut String, it: &Enum, prefix: &str, first: usize, scope: &mut Scope) {
    if !it.variants.is_empty() {
        put!(out, "enum {{");
        for ((name, doc), value) in it.variants.iter().zip(first..) {
            put!(
                out,
                "{}    {} = {value},",
                comment(doc, "    "),
                scope.fresh(&format!("LEDGER_{prefix}_{}", shouted(name)))
            );
        }
        put!(out, "}};");
    }
}

/// Writes the struct of a type, after those that it holds.
fn define(out: &mut String, ty: Type, defined: &mut Vec<Type>) {
    if defined.contains(&ty) || matches!(ty, Type::Maybe(Type::Enum(_))) {
        return;
    }
    defined.push(ty);
    let (doc, fields) = if let Type::Record(record) = ty {
        record.fields.iter().for_each(|field| define(out, field.ty, defined));
        let fields = record
            .fields
            .iter()
            .map(|it| format!("{}    {} {};\n", comment(it.doc, "    "), name(it.ty), it.name));
        (record.doc, fields.collect())
    } else if let Type::Maybe(inner) = ty {
        define(out, *inner, defined);
        ("", format!("    LedgerFlag has_value;\n    {} value;\n", name(*inner)))
    } else if let Type::List(inner) = ty {
        define(out, *inner, defined);
        (
            "",
            format!(
                "    const {} *items;\n    size_t count;\n    LedgerMemory memory;\n",
                name(*inner)
            ),
        )
    } else {
        return;
    };
    put!(out, "\n{}typedef struct {{\n{fields}}} {};", comment(doc, ""), name(ty));
}

fn function(out: &mut String, call: &Call, called: &str) {
    let (mut scope, mut parameters, mut parts) = (Scope::new(&[TAKEN]), String::new(), Vec::new());
    for parameter in &call.parameters {
        let it = scope.fresh(&parameter.name);
        let item = match parameter.ty {
            Type::List(inner) => name(*inner),
            Type::Bytes => "uint8_t".into(),
            Type::String => "char".into(),
            ty => {
                parameters += &format!(", {} {it}", name(ty));
                parts.push(format!("{{&{it}, sizeof {it}, 1, false}}"));
                continue;
            }
        };
        parameters += &format!(", const {item} *{it}, size_t {it}_count");
        parts.push(format!("{{{it}, sizeof *{it}, {it}_count, true}}"));
    }
    if call.result != Type::Nothing {
        parameters += &format!(", {} *result", name(call.result));
    }
    put!(
        out,
        "\n{}static inline bool ledger_{called}(LedgerWorld world{parameters}) {{",
        comment(&call.doc, "")
    );
    if !parts.is_empty() {
        put!(out, "    const LedgerPart parts[] = {{{}}};", parts.join(", "));
    }
    let sent = format!(
        "world, {}, {}, {}",
        call.number,
        if parts.is_empty() { "NULL" } else { "parts" },
        parts.len()
    );
    match call.result {
        Type::Nothing => put!(out, "    return ledger_send({sent}, NULL, 0);"),
        Type::List(_) | Type::Bytes | Type::String | Type::Text => {
            put!(
                out,
                "    const int64_t *words = ledger_send_for_list({sent}, result ? &result->memory : NULL);"
            );
            put!(out, "    if (!words) return false;");
            let (item, at) = match call.result {
                Type::List(inner) => (name(*inner), 0),
                Type::Bytes => ("uint8_t".into(), 0),
                ty => ("char".into(), if ty == Type::Text { 2 } else { 0 }),
            };
            if call.result == Type::Text {
                put!(out, "    result->key = words[0];\n    result->pattern = words[1];");
            }
            put!(
                out,
                "    result->count = (size_t)words[{at}];\n    result->items = (const {item} *)(words + {});",
                at + 1
            );
            put!(out, "    return true;");
        }
        _ => put!(out, "    return ledger_send({sent}, result, sizeof *result);"),
    }
    put!(out, "}}");
}

fn name(ty: Type) -> String {
    let bare = |ty| name(ty).replace("Ledger", "");
    match ty {
        Type::Nothing => "void".into(),
        Type::Float => "double".into(),
        Type::Number => "LedgerNum".into(),
        Type::Duration => "LedgerTicks".into(),
        Type::Flag
        | Type::Whole
        | Type::Entity
        | Type::Name
        | Type::Tags
        | Type::Bytes
        | Type::String
        | Type::Text => {
            format!("Ledger{ty:?}")
        }
        Type::Enum(name) | Type::Maybe(&Type::Enum(name)) => format!("Ledger{name}"),
        Type::Record(record) => format!("Ledger{}", record.name),
        Type::Maybe(inner) => format!("LedgerMaybe{}", bare(*inner)),
        Type::List(inner) => format!("Ledger{}List", bare(*inner)),
    }
}

fn comment(doc: &str, indent: &str) -> String {
    let safe = |line: String| line.replace("*/", "* /").replace("/*", "/ *").replace("??", "? ?");
    comment_lines(doc).map(|line| format!("{indent}/* {} */\n", safe(line))).collect()
}
