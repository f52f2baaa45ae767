//! What follows mechanically from the rules and the plan. Nobody reviews it, so it is not formatted.

mod api;
mod choices;
mod hearing;
mod rows;
mod tables;

use std::fmt::Display;

pub(super) use self::api::{formulas, public_routines};
use super::page::Page;
use super::types::{ENUM_DERIVES, Named};
use super::{Emitter, NAME, Options, Tuning, as_bytes, text};
use crate::lower::{Kind, names};

/// Adds a line to a text.
macro_rules! put {
    ($text:expr, $($line:tt)*) => {{
        use std::fmt::Write;
        let _ = writeln!($text, $($line)*);
    }};
}
use put;

/// Content is named and written as its designer likes, and a game need not use all of it.
pub(super) const ALLOW: &str = "#[allow(unused, unreachable_code, unreachable_pub, missing_docs, nonstandard_style, \
    irrefutable_let_patterns, clippy::all, clippy::pedantic, clippy::nursery)]";

/// As in the runtime, a debug build is spared forced inlining.
const HOT: &str = "#[cfg_attr(not(debug_assertions), inline(always))]";

/// The runtime's types that a game names without their catalog: the name, its parameters and theirs.
const ALIASES: &[(&str, &str, &str, &str)] = &[
    (
        "World",
        "",
        "<Catalog>",
        "The entities of one game, with their effects, its time and its dice.",
    ),
    ("View", "<'w>", "<'w, Catalog>", "All that can be read of a world or of a preview."),
    ("Entity", "", "", "An entity of any archetype."),
    ("Id", "<A>", "<A>", "An entity whose archetype is `A`."),
    ("Num", "", "", "A number, in decimal fixed point."),
    ("Ticks", "", "<Catalog>", "A duration."),
    ("Clock", "", "<Catalog>", "Turns frame times into whole ticks."),
    ("Setup", "", "", "The team and the look that an entity is made with."),
    ("Tags", "", "<Catalog>", "A set of tags."),
    ("AbilityCall", "", "<Catalog>", "An ability, with the parameters that are given to it."),
    ("Application", "", "<Catalog>", "An effect, with all that `apply` can say of it."),
    ("Value", "", "<Catalog>", "A parameter, a kept value or a tooltip's value."),
    ("Refusal", "", "<Catalog>", "Why an act, a trade or a restock is refused."),
    ("Instance", "<'w>", "<'w, Catalog>", "One instance of an effect, as a buff bar shows it."),
    ("Price", "", "<Catalog>", "One cost of an ability or an offer."),
    ("Tooltip", "", "<Catalog>", "The range of one `show` line."),
    ("Wait", "", "<Catalog>", "A cooldown, a cast, a refill or an effect's time, under way."),
    ("Outcome", "", "<Catalog>", "An outcome of any draw."),
    ("Entry", "", "<Catalog>", "One entry of the journal."),
    ("What", "", "<Catalog>", "What an entry of the journal is about."),
];

pub(super) fn text(emitter: &Emitter, options: Options) -> String {
    let (mut out, enums) = (String::new(), emitter.named_enums());
    // Cargo lets a game take the two crates from different places, whatever our manifest pins.
    put!(out, "::ledger_runtime::generated_by!({:?});", env!("CARGO_PKG_VERSION"));
    put!(out, "{}", doc(&emitter.catalog.doc, "The catalog, as a type."));
    put!(
        out,
        "#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]\npub enum Catalog {{}}"
    );
    for (name, own, theirs, doc) in ALIASES {
        put!(
            out,
            "/// {doc}\n#[allow(dead_code)]\npub type {name}{own} = ::ledger_runtime::{name}{theirs};"
        );
    }
    let modules: Vec<_> = emitter.type_modules().map(|it| it.0).collect();
    let is_private =
        |name| name == "SharedCooldown" || (name == "Pile" && emitter.catalog.piles.is_empty());
    let public = enums.iter().map(|it| it.name).filter(|&name| !is_private(name));
    let public = public.chain(modules.iter().copied()).chain(api::function_modules(emitter));
    put!(out, "#[allow(unused_imports)]\npub use self::compiled::{{{}}};", list(public));

    put!(out, "{ALLOW}\nmod compiled {{\nuse self::words::*;");
    put!(out, "::core::include!(\"{NAME}.rs\");\n::core::include!(\"{NAME}.numbers.rs\");");
    enums.iter().for_each(|named| name_table(&mut out, named));
    api::routines(&mut out, emitter);
    rows::items(&mut out, emitter, options);
    put!(out, "mod words {{");
    words(&mut out, enums.iter().map(|it| it.name).chain(modules));
    rows::words(&mut out, emitter);
    known_applications(&mut out, emitter);
    tables::plans(&mut out, emitter);
    put!(
        out,
        "}}\nmod glue {{\nuse super::words::*;\nuse ::ledger_runtime::rules::glue::{{Audience, Hearing, Len, List, Step}};"
    );
    tables::catalog(&mut out, emitter);
    hearing::rounds(&mut out, emitter);
    api::impls(&mut out, emitter, options);
    out + "}\n}\n"
}

/// All that holds the numbers which it was built with, if the rules do not.
pub(super) fn numbers(emitter: &Emitter, tuning: Option<&Tuning>, declared: &str) -> String {
    let mut page = Page::unformatted();
    emitter.modules(&mut page, |name| name == "constants" && tuning.is_some());
    let mut out = page.text();
    put!(out, "#[doc(hidden)]\npub mod formulas {{ pub use super::compiled_formulas::named::*; }}");
    put!(
        out,
        "mod compiled_formulas {{\nuse super::{{words::*, formulas}};\n{}}}",
        formulas(emitter.lowerer)
    );
    let bytes = as_bytes(tuning.map_or(&[], |it| &it.numbers)).escape_ascii().to_string();
    put!(out, "mod built {{\npub const SHAPE: Option<u64> = {:?};", tuning.map(|it| it.shape));
    put!(out, "pub const NUMBERS: &[u8] = b\"{}\";", bytes.replace("\\x00", "\\0"));
    out + &format!("pub const DECLARED: &str = {declared:?};\n}}\n")
}

/// The rules as rustc gets them. A hint takes no line, and depends on the whole catalog, so the
/// mirror has none.
pub(super) fn with_hints(emitter: &Emitter, mirror: &str) -> String {
    let (inlined, mut module) = (hearing::inlined(emitter), "");
    let mut text = String::with_capacity(mirror.len());
    for line in mirror.lines() {
        module = line.strip_prefix("mod ").map_or(module, |rest| rest.trim_end_matches(" {"));
        let function =
            line.strip_prefix("    pub fn ").and_then(|rest| rest.split(['(', ' ']).next());
        let is_inlined =
            function.is_some_and(|name| inlined.contains(&format!("{module}::{name}")));
        text.extend([if is_inlined { HOT } else { "" }, line, "\n"]);
    }
    text
}

/// What rules are written in.
fn words<'a>(out: &mut String, own: impl Iterator<Item = &'a str>) {
    put!(out, "pub(super) use ::ledger_runtime::{{rules::*, values}};");
    put!(
        out,
        "pub(super) use super::super::{{AbilityCall, Application, Catalog, Tags, Ticks, View, compiled as rules}};"
    );
    put!(out, "pub(super) use super::{{{}}};", list(own));
    for name in ["Engine", "State"] {
        put!(out, "pub type {name}<'w> = glue::{name}<'w, Catalog>;");
    }
    for name in "Act Caller Held Modifier AbilityInfo ArchetypeInfo EffectInfo EntryInfo PileInfo PoolInfo ProfessionInfo SpeciesInfo StatInfo".split(' ') {
        put!(out, "pub type {name} = glue::{name}<Catalog>;");
    }
    for (name, ty, seen) in [
        ("noted<T: Copy + Into<glue::Seen>>", "T", "Into::into"),
        ("noted_time", "Num", "glue::Seen::Ticks"),
    ] {
        put!(out, "#[inline(always)] #[track_caller] pub fn {name}(value: {ty}) -> {ty} {{");
        put!(out, "glue::noted::<Catalog>(0, || {seen}(value)); value }}");
    }
    for kind in Kind::ALL {
        let catalog =
            if matches!(kind, Kind::Activate | Kind::Apply | Kind::Hit) { "<Catalog>" } else { "" };
        put!(out, "pub type {kind:?} = glue::Happening<Catalog, glue::kinds::{kind:?}{catalog}>;");
    }
}

/// An `apply` that is compiled for its own effect in each place, in place of the shared one.
fn known_applications(
    out: &mut String,
    emitter @ Emitter { catalog, plan, lowerer, .. }: &Emitter,
) {
    let applied = plan.applied_in_place();
    if applied.is_empty() {
        return;
    }
    put!(
        out,
        "{HOT}\npub fn apply(world: &mut Engine, cause: Cause<Catalog>, holder: Entity, new: Application) {{"
    );
    put!(out, "let known = new.with_table({HOT} |effect| match effect {{");
    for id in applied {
        put!(out, "{} => &{},", lowerer.names.path(id), tables::own_table(emitter, &catalog[id]));
    }
    put!(
        out,
        "_ => ::core::unreachable!(),\n}});\nglue::apply_in_place(world, cause, holder, known);\n}}"
    );
}

/// Starts each line that holds a user's comment as a string.
pub(super) const DOC: &str = "/* doc */";

/// An empty enum is declared here too.
fn name_table(out: &mut String, Named { name, doc, variants }: &Named) {
    if variants.is_empty() {
        put!(out, "/// {doc}\n{ENUM_DERIVES}\npub enum {name} {{}}");
    }
    put!(out, "::ledger_runtime::named!({name} {{");
    for (text, was, doc) in variants {
        put!(out, "{} = {text:?} {:?}", names::variant(text), was.unwrap_or_default());
        put!(out, "{DOC} {doc:?},");
    }
    put!(out, "}});");
}

/// A user's comment as documentation, or `otherwise` if there is none.
fn doc(users: &str, otherwise: &str) -> String {
    let lines: Vec<_> = text::markdown(users).collect();
    format!("/// {}", if lines.is_empty() { otherwise.into() } else { lines.join("\n/// ") })
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
