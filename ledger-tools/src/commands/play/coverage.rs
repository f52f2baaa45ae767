//! `ledger play --coverage`: what no play reaches, and the plays that show each row.

use std::collections::{BTreeMap, HashSet};

use ledger_codegen::model::{Catalog, Line, PlayFile};
use ledger_codegen::source::Sources;
use serde_json::json;

use crate::output::{self, Format, printable};
use crate::runner::{FileResult, Reached};

/// A rule, an ability or an entry.
struct Item {
    kind: &'static str,
    name: String,
    reached: bool,
    /// For a rule: its header matched, though its block may never have run.
    heard: bool,
}

/// By file and line, so that a part which several catalogs include counts once.
type Items = BTreeMap<(String, usize), Item>;

pub fn print(files: &[PlayFile], results: &[FileResult], sources: &Sources, format: Format) {
    let mut items = Items::new();
    let ran = || files.iter().zip(results).filter(|(_, result)| !result.plays.is_empty());
    for (file, result) in ran() {
        let reached: HashSet<_> = result.plays.iter().flat_map(|play| &play.reached).collect();
        file.catalogs.iter().for_each(|catalog| list(catalog, &reached, sources, &mut items));
    }
    print_unreached(&items, format);
    if format == Format::Text && ran().any(|(file, _)| !file.rows.is_empty()) {
        output::say("\nRows");
    }
    ran().for_each(|(file, result)| print_rows(file, result, sources, format));
    print_totals(&items, format);
}

fn list(catalog: &Catalog, reached: &HashSet<&Reached>, sources: &Sources, items: &mut Items) {
    let mut add = |line: &Line, kind, name, sign: Reached, heard: bool| {
        let place =
            (sources.path(line.span.file).display().to_string(), sources.position(line.span).0);
        let item = items.entry(place).or_insert(Item { kind, name, reached: false, heard: false });
        item.reached |= reached.contains(&sign);
        item.heard |= heard;
    };
    for effect in &catalog.effects {
        for (stated, rule) in effect.rules.iter().zip(1..) {
            let effect = effect.head.name.clone();
            let heard = reached.contains(&Reached::Heard { effect: effect.clone(), rule });
            let name = format!("{effect} rule {rule}");
            add(&stated.line, "rule", name, Reached::Fired { effect, rule }, heard);
        }
    }
    for head in catalog.abilities.iter().map(|ability| &ability.head) {
        let sign = Reached::Used { ability: head.name.clone() };
        add(&head.line, "ability", head.name.clone(), sign, false);
    }
    for draw in &catalog.draws {
        for head in draw.entries.iter().map(|entry| &entry.head) {
            let sign = Reached::Taken { draw: draw.head.name.clone(), entry: head.name.clone() };
            add(
                &head.line,
                "entry",
                format!("{} entry {}", draw.head.name, head.name),
                sign,
                false,
            );
        }
    }
}

fn print_unreached(items: &Items, format: Format) {
    if format == Format::Text && items.values().any(|item| !item.reached) {
        output::say("\nReached by no play");
    }
    for ((file, line), item) in items.iter().filter(|(_, item)| !item.reached) {
        let Item { kind, name, heard, .. } = item;
        let why = match *kind {
            "rule" if *heard => "heard, but never fired",
            "rule" => "never heard",
            "ability" => "never used",
            _ => "never taken",
        };
        match format {
            Format::Text => output::say(printable(&format!("  {file}:{line}: {name}: {why}"))),
            Format::Json => output::say(json!({
                "type": "unreached", "kind": kind, "name": name, "file": file, "line": line,
                "why": why,
            })),
        }
    }
}

fn print_rows(file: &PlayFile, result: &FileResult, sources: &Sources, format: Format) {
    let path = sources.path(file.file).display().to_string();
    for row in &file.rows {
        let line = sources.position(row.line.span).0;
        let plays = result.plays.iter().map(|run| (&file.plays[run.index], run.failure.is_none()));
        let plays: Vec<_> = plays.filter(|(play, _)| play.rows.contains(&row.name)).collect();
        if format == Format::Json {
            let plays = plays.iter().map(|(play, ok)| json!({ "title": play.title, "passed": ok }));
            output::say(json!({
                "type": "row", "name": row.name, "text": row.text, "file": path, "line": line,
                "plays": plays.collect::<Vec<_>>(),
            }));
            continue;
        }
        let text = row.text.as_ref().map(|text| format!(" \"{text}\"")).unwrap_or_default();
        output::say(printable(&format!("  {path}:{line}: {}{text}", row.name)));
        if plays.is_empty() {
            output::say("    shown by no play");
        }
        for (play, passed) in plays {
            let verdict = if passed { "ok    " } else { "FAILED" };
            output::say(format_args!("    {verdict} {}", printable(&play.title)));
        }
    }
}

fn print_totals(items: &Items, format: Format) {
    let totals = [("rule", "rules"), ("ability", "abilities"), ("entry", "entries")].map(
        |(kind, plural)| {
            let all = || items.values().filter(|item| item.kind == kind);
            (plural, all().filter(|item| item.reached).count(), all().count())
        },
    );
    if format == Format::Json {
        let mut object = json!({ "type": "coverage" });
        for (plural, reached, total) in totals {
            object[plural] = json!({ "reached": reached, "total": total });
        }
        return output::say(object);
    }
    let parts = totals.map(|(plural, reached, total)| format!("{reached} of {total} {plural}"));
    output::say(format_args!("\nReached: {}", parts.join(", ")));
}
