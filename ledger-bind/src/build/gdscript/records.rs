//! A class for each record that a call gives.

use super::layout::doc;
use super::values::{Place, note, read, shown};
use crate::build::api::Api;
use crate::build::text::{put, snake_case};
use crate::types::{Record, Type};

/// A game sees these as vectors and dictionaries.
const BUILT_IN: [&str; 4] = ["Argument", "Placement", "Point", "StatBase"];

const REFUSAL: &str = "\
## If the call failed, its cause. [member kind] is then [constant Ledger.NONE].
var error := \"\"


## What a call gives when it fails, so that it is not taken for done.
static func failure(cause: String) -> LedgerRefusal:
\tvar refusal := LedgerRefusal.new([{blank}], 0)
\trefusal.error = cause
\treturn refusal


func _to_string() -> String:
\treturn error if error else LedgerWorld.new().describe(self)
";

const VALUE: &str = "\
## A duration in seconds, where [member number] has it in ticks.
var seconds: float:
\tget:
\t\treturn number / Ledger.RATE
";

pub fn files(api: &Api) -> impl Iterator<Item = (String, String)> {
    let records = api.records.iter().filter(|it| !BUILT_IN.contains(&it.name));
    records.map(|it| (format!("ledger_{}.gd", snake_case(it.name)), class(api, it)))
}

fn class(api: &Api, record: &Record) -> String {
    let mut out = format!("class_name Ledger{}\nextends LedgerRecord\n", record.name);
    put!(out, "{}", doc(0, record.doc, ""));
    let mut blank = Vec::new();
    for field in record.fields {
        out += &doc(0, field.doc, &note(api, field.ty));
        let value = read(api, field.ty, Place("_words", "_at", blank.len()));
        put!(out, "var {}: {}:\n\tget:\n\t\treturn {value}\n", field.name, shown(api, field.ty));
        let is_enum = matches!(field.ty, Type::Enum(_) | Type::Maybe(Type::Enum(_)));
        blank.resize(blank.len() + api.width(field.ty), if is_enum { "-1" } else { "0" });
    }
    match record.name {
        "Refusal" => out += &REFUSAL.replace("{blank}", &blank.join(", ")),
        "Value" => out += VALUE,
        _ => {}
    }
    format!("{}\n\n\nfunc _width() -> int:\n\treturn {}\n", out.trim_end(), blank.len())
}
