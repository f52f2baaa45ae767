//! The Rust that `include_bindings!` includes.

use std::path::Path;

use ledger_codegen::emit::exports::{Function, FunctionKind};

use super::api::{Api, Call};
use super::text::{MARK, put};
use crate::types::Type;

pub fn text(api: &Api, catalog: &Path) -> String {
    let names = |name| api.variants(name).iter().map(|it| &it.0).collect::<Vec<_>>();
    let mut out =
        format!("// {MARK}\n#[allow(unused, clippy::all, clippy::pedantic)]\nconst _: () = {{\n");
    put!(
        out,
        "use ::ledger_bind::session::{{Body, Bound}};\nuse ::ledger_bind::words::{{self, Input, Output}};"
    );
    put!(out, "impl Bound for self::Catalog {{\nconst FINGERPRINT: i64 = {};", api.fingerprint);
    put!(out, "const PATH: &str = {:?};", catalog.to_string_lossy());
    put!(out, "const PARAMETERS: &[&str] = &{:?};", names("Parameter"));
    put!(out, "const OUTCOMES: &[&str] = &{:?};", names("Outcome"));
    put!(out, "const FUNCTIONS: &[Body<Self>] = &[");
    api.own_calls
        .calls
        .iter()
        .zip(&api.functions)
        .for_each(|(call, function)| body(&mut out, call, function));
    out + "];\n}\n};\n"
}

fn body(out: &mut String, call: &Call, Function { kind, ident, .. }: &Function) {
    // Only a routine's durations are `Ticks`. Those of the rest are `Num`s, which lie in a word alike.
    let marker = |ty| {
        marker(if ty == Type::Duration && *kind != FunctionKind::Routine {
            Type::Number
        } else {
            ty
        })
    };
    put!(out, "Body::Reads(|world, mut words, out| {{");
    for (place, parameter) in call.parameters.iter().enumerate() {
        put!(out, "let a{place} = <{} as Input<Self>>::read(&mut words)?;", marker(parameter.ty));
    }
    let arguments: String = (0..call.parameters.len()).map(|place| format!("a{place}, ")).collect();
    let gone = "words::Error::new(\"an entity is not in this world\")";
    let value = match kind {
        FunctionKind::Constant => format!("self::constants::{ident}"),
        FunctionKind::Table => format!("self::constants::{ident}.iter().copied()"),
        FunctionKind::Formula => format!("self::formulas::{ident}({arguments})"),
        FunctionKind::Routine => {
            format!("self::routines::{ident}(world, {arguments}).ok_or_else(|| {gone})?")
        }
    };
    put!(
        out,
        "words.end()?;\n<{} as Output<Self, _>>::write({value}, out);\nOk(())\n}}),",
        marker(call.result)
    );
}

fn marker(ty: Type) -> String {
    match ty {
        Type::List(_) => "words::List<words::Number>".into(),
        Type::Maybe(_) => "words::Maybe<words::Ability>".into(),
        _ => format!("words::{ty:?}"),
    }
}
