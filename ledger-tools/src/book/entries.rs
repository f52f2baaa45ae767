//! All that the search can find.

use ledger_codegen::syntax::ast::{ItemKind, Name};
use maud::PreEscaped;
use serde::Serialize;

use super::site::{Page, Site};
use super::uses::Uses;
use super::{outline, plays, rows, sheet};

/// The same shape as `Entry` in `assets/search.js`, which says what each field holds.
#[derive(Default, Serialize)]
struct Entry<'a> {
    kind: &'a str,
    name: &'a str,
    sentence: &'a str,
    comment: String,
    body: String,
    required: String,
    page: &'a str,
    address: String,
}

/// A script element ends at the first `</script`, whatever quotes it is in, so no `<` is left.
pub fn as_json(site: &Site<'_>, uses: &Uses) -> PreEscaped<String> {
    let mut entries = Vec::new();
    for page in &site.pages {
        // A play file's page is otherwise an echo of its catalog's.
        if site.play_files.get(&page.file).is_none_or(|tree| !tree.doc.is_empty()) {
            let (name, comment) = (&page.heading.title, page.heading.summary.join(" "));
            let address = page.address.clone();
            entries.push(Entry { kind: "page", name, comment, address, ..Entry::default() });
        }
        add_rules(site, uses, page, &mut entries);
        add_rows_and_plays(site, uses, page, &mut entries);
        entries.extend(sheet::declared(site, page.file).map(|each| Entry {
            kind: each.kind.noun(),
            name: &each.name,
            comment: each.doc.replace('\n', " "),
            body: site.sources.slice(each.extent).to_owned(),
            page: &page.heading.title,
            address: site.address(None, each.span),
            ..Entry::default()
        }));
    }
    PreEscaped(serde_json::json!(entries).to_string().replace('<', "\\u003c"))
}

fn add_rules<'a>(site: &'a Site<'_>, uses: &Uses, page: &'a Page, entries: &mut Vec<Entry<'a>>) {
    for item in site.catalogs.get(&page.file).into_iter().flat_map(|tree| &tree.items) {
        let extended = match &item.kind {
            ItemKind::Extend { name, .. } => Some(("extend", name)),
            _ => None,
        };
        // Names that share a line say nothing about each other.
        let is_shared = outline::declared(item).nth(1).is_some();
        entries.extend(outline::declared(item).chain(extended).map(|(kind, name)| Entry {
            kind,
            name: &name.text,
            comment: described(site, &item.doc, name),
            body: if is_shared { "" } else { site.sources.slice(item.span) }.to_owned(),
            required: required(site, uses, name),
            page: &page.heading.title,
            address: site.address(None, name.span),
            ..Entry::default()
        }));
    }
}

/// A declaration's comment, then its labels and texts.
fn described(site: &Site<'_>, doc: &str, name: &Name) -> String {
    let texts = site.symbols.texts_of(name.span).map(|text| text.pattern.as_str());
    let parts: Vec<_> = [doc].into_iter().chain(texts).filter(|part| !part.is_empty()).collect();
    parts.join(" · ").replace('\n', " ")
}

/// A requirement often has the plain words for what a declaration does.
fn required(site: &Site<'_>, uses: &Uses, name: &Name) -> String {
    let lines = uses.users.get(&name.span).into_iter().flat_map(|users| &users.rows);
    let rows = lines.filter_map(|&line| rows::at(site, line));
    rows.map(|row| format!("{}: {}\n", row.name.text, rows::wording(row))).collect()
}

fn add_rows_and_plays<'a>(
    site: &'a Site<'_>,
    uses: &Uses,
    page: &'a Page,
    entries: &mut Vec<Entry<'a>>,
) {
    let Some(tree) = site.play_files.get(&page.file) else { return };
    for row in &tree.rows {
        let names = [&row.name].into_iter().chain(&row.declarations);
        entries.push(Entry {
            kind: "requirement",
            sentence: rows::wording(row),
            body: names.map(|name| name.text.as_str()).collect::<Vec<_>>().join("\n"),
            page: &page.heading.title,
            address: rows::address(site, None, row),
            ..Entry::default()
        });
    }
    for &play in &page.plays {
        let names = uses.names.get(&play).into_iter().flatten();
        entries.push(Entry {
            kind: "play",
            sentence: &site.play(play).title.text,
            comment: site.play(play).doc.replace('\n', " "),
            body: names.map(String::as_str).collect::<Vec<_>>().join("\n"),
            page: &page.heading.title,
            address: plays::address(site, None, play),
            ..Entry::default()
        });
    }
}
