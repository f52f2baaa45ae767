//! The C#. It keeps to C# 9 and .NET Standard 2.1, and needs no `unsafe`.
//!
//! Each struct lies in memory as its words do, so a list is a span over the reply.

mod calls;
mod content;

use super::api::{Api, Enum};
use super::text::{MARK, Scope, comment_lines, put};
use crate::types::Type;

const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const continue \
    decimal default delegate do double else enum event explicit extern false finally fixed float for foreach \
    goto if implicit in int interface internal is lock long namespace new null object operator out override \
    params private protected public readonly ref return sbyte sealed short sizeof stackalloc static string \
    struct switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual void volatile \
    while file record required scoped value__";

/// What every type has, and a member of the same name would hide.
const INHERITED: &str =
    "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString";

/// Only the last differs from one catalog to the next.
pub fn files(
    api: &Api,
    namespace: &str,
    library: &str,
) -> impl Iterator<Item = (&'static str, String)> {
    let files = [
        ("Values.cs", include_str!("Values.cs").into()),
        ("World.cs", include_str!("World.cs").into()),
        ("Records.cs", calls::records(api)),
        ("Calls.cs", calls::fixed(api)),
        ("Content.cs", content::text(api, library)),
    ];
    let namespace = format!("namespace {namespace}");
    files.into_iter().map(move |(name, text): (_, String)| {
        let lines = text.lines().map(|line| {
            line.strip_prefix("namespace Rules")
                .map_or(line.into(), |rest| namespace.clone() + rest)
        });
        (name, format!("// {MARK}\n{}\n", lines.collect::<Vec<_>>().join("\n")))
    })
}

/// The start of a file.
fn opening(usings: &[&str]) -> String {
    let usings: String = usings.iter().map(|it| format!("using {it};\n")).collect();
    format!("#nullable enable\n{usings}\nnamespace Rules\n{{\n")
}

/// Ends a block, with no empty line before its brace.
fn close(out: &mut String, indent: usize) {
    out.truncate(out.trim_end().len());
    put!(out, "\n{:indent$}}}\n", "");
}

fn write_enum(out: &mut String, it: &Enum, name: &str, first: usize) -> Vec<String> {
    put!(out, "{}    public enum {name} : long\n    {{", summary(&it.doc, name, 4));
    let mut scope = Scope::new(&[KEYWORDS]);
    let members: Vec<_> = it.variants.iter().map(|it| scope.fresh(&it.0)).collect();
    for (place, ((spelled, doc), member)) in it.variants.iter().zip(&members).enumerate() {
        let value = if place == 0 && first > 0 { format!(" = {first}") } else { String::new() };
        put!(out, "{}        {member}{value},", summary(doc, spelled, 8));
    }
    close(out, 4);
    members
}

/// What has no comment gets its name, so that a project that wants them all has no warning.
fn summary(doc: &str, name: &str, indent: usize) -> String {
    let xml = |line: String| {
        let line = line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        if !line.matches('`').count().is_multiple_of(2) {
            return line;
        }
        let code = |(at, part): (usize, &str)| {
            if at % 2 == 1 { format!("<c>{part}</c>") } else { part.into() }
        };
        line.split('`').enumerate().map(code).collect()
    };
    let lines: Vec<_> =
        comment_lines(if doc.trim().is_empty() { name } else { doc }).map(xml).collect();
    let start = format!("{:indent$}///", "");
    match &lines[..] {
        [line] => format!("{start} <summary>{line}</summary>\n"),
        _ => format!(
            "{start} <summary>\n{}{start} </summary>\n",
            lines
                .iter()
                .map(|it| format!("{start} {it}").trim_end().to_owned() + "\n")
                .collect::<String>()
        ),
    }
}

/// The type that a game sees.
fn shown(ty: Type) -> String {
    match ty {
        Type::Nothing => "void".into(),
        Type::Flag => "bool".into(),
        Type::Whole => "long".into(),
        Type::Float => "double".into(),
        Type::Number => "Num".into(),
        Type::Duration => "Ticks".into(),
        Type::Entity => "Entity".into(),
        Type::Tags => "Tags".into(),
        Type::Name | Type::String | Type::Text => "string".into(),
        Type::Bytes => "ReadOnlySpan<byte>".into(),
        Type::Enum(name) => name.into(),
        Type::Record(record) => record.name.into(),
        Type::Maybe(Type::Record(record)) if record.name == "Refusal" => "Result".into(),
        Type::Maybe(inner) => shown(*inner) + "?",
        Type::List(Type::Name) => "string[]".into(),
        Type::List(inner) => format!("ReadOnlySpan<{}>", shown(*inner)),
    }
}

/// For a type that does not lie in memory as it is shown: the type that does, and what shows `value` of that.
fn stored(ty: Type, value: &str) -> Option<(String, String)> {
    match ty {
        Type::Flag => Some(("long".into(), format!("{value} != 0"))),
        Type::Name => Some(("long".into(), format!("World.Spelled({value})"))),
        Type::Maybe(Type::Enum(name)) => {
            Some((format!("MaybeEnum<{name}>"), format!("{value}.Value")))
        }
        Type::Maybe(inner) if shown(ty) != "Result" => {
            Some((format!("Maybe<{}>", shown(*inner)), format!("{value}.Value")))
        }
        _ => None,
    }
}
