//! The class `Ledger`: the enums and the constants.

use ledger_codegen::model::{self, Parameter};

use super::layout::doc;
use crate::build::api::{Api, Enum};
use crate::build::text::{Scope, put, shouted};

/// The keywords that are in capitals.
const KEYWORDS: &str = "INF NAN PI TAU";

pub fn text(api: &Api) -> String {
    let mut out = String::from(
        "# gdlint: disable=enum-element-name,enum-name,max-file-lines,max-line-length\n\
         class_name Ledger\nextends Object\n\
         ## The names of the catalog, and the enums that a [LedgerWorld] takes and gives.\n##\n\
         ## A member's value changes with the catalog, so keep its name in a scene or a file.\n\n",
    );
    api.enums.iter().for_each(|it| write_enum(&mut out, it, &it.name, 0));
    // No class of Godot's ends so, and an enum may not have the name of one.
    let mut scope = Scope::new(&[]);
    for it in &api.choices {
        write_enum(&mut out, it, &scope.fresh(&format!("{}Choice", it.name)), 1);
    }
    api.fixed_enums.iter().for_each(|it| write_enum(&mut out, it, &it.name, 0));

    let dimensions = api.catalog.space.map_or(0, model::Space::dimensions);
    put!(out, "## No entity.\nconst NOBODY := 0");
    put!(out, "## No member of an enum, or an argument that is left out.\nconst NONE := -1");
    put!(out, "## Ticks a second.\nconst RATE := {}", api.catalog.rate);
    put!(
        out,
        "## The coordinates of a position, or 0 with no space.\nconst DIMENSIONS := {dimensions}"
    );
    put!(out, "## The library must have the same.\nconst FINGERPRINT := {}\n", api.fingerprint);
    for it in &api.enums {
        put!(out, "## A drop-down of [enum {}], for [code]@export_custom[/code].", it.name);
        put!(out, "const {}_NAMES := \"{}\"", shouted(&it.name), members(&it.variants).join(","));
    }
    let abilities = api.catalog.abilities.iter().map(|it| (&it.head.name, &it.parameters));
    parameters(&mut out, api, "Ability", abilities);
    let effects = api.catalog.effects.iter().map(|it| (&it.head.name, &it.parameters));
    parameters(&mut out, api, "Effect", effects);
    out
}

fn members(variants: &[(String, String)]) -> Vec<String> {
    let mut scope = Scope::new(&[KEYWORDS]);
    variants.iter().map(|it| scope.fresh(&shouted(&it.0))).collect()
}

fn write_enum(out: &mut String, it: &Enum, name: &str, first: usize) {
    put!(out, "{}enum {name} {{", doc(0, &it.doc, ""));
    for (place, (variant, member)) in it.variants.iter().zip(members(&it.variants)).enumerate() {
        let value = if place == 0 && first > 0 { format!(" = {first}") } else { String::new() };
        put!(out, "{}\t{member}{value},", doc(1, &variant.1, ""));
    }
    put!(out, "}}\n");
}

fn parameters<'a>(
    out: &mut String,
    api: &Api,
    kind: &str,
    all: impl Iterator<Item = (&'a String, &'a Vec<Parameter>)>,
) {
    let (owners, parameters) = (members(api.variants(kind)), members(api.variants("Parameter")));
    let place = |kind, name: &str| api.variants(kind).iter().position(|it| it.0 == name);
    put!(out, "\n## The parameters of each [enum {kind}] that has any, and what each takes.");
    put!(out, "const {}_PARAMETERS := {{", shouted(kind));
    for (name, own) in all.filter(|it| !it.1.is_empty()) {
        let Some(owner) = place(kind, name) else { continue };
        let kinds = own.iter().filter_map(|it| {
            let value = match it.ty {
                model::Type::Number => "NUMBER",
                model::Type::Duration => "DURATION",
                model::Type::Condition => "CONDITION",
                model::Type::Ability => "ABILITY",
                model::Type::Entity | model::Type::Instance => "ENTITY",
            };
            Some(format!(
                "Parameter.{}: ValueKind.{value}",
                parameters[place("Parameter", &it.name)?]
            ))
        });
        put!(out, "\t{kind}.{}: {{{}}},", owners[owner], kinds.collect::<Vec<_>>().join(", "));
    }
    put!(out, "}}");
}
