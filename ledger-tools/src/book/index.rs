//! The front page: a card for each catalog, and all that the search can find.

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::frame;
use super::site::Site;
use crate::output::count;

pub const ADDRESS: &str = "index.html";

/// The same shape as `Entry` in `assets/search.js`.
#[derive(Serialize)]
struct Entry<'a> {
    kind: &'a str,
    name: &'a str,
    text: String,
    page: &'a str,
    address: String,
}

pub fn render(site: &Site<'_>) -> Markup {
    let everything: Vec<_> = site.pages.iter().collect();
    let declarations = site.catalogs.values().map(|file| file.declarations.len()).sum();
    let body = html! {
        main.index {
            header.opening {
                h1 { (site.title) }
                p.summary {
                    (count(site.pages.len(), "catalog")) " with " (count(declarations, "declaration")) "."
                }
                p.badges { (frame::badge(site.standing(&everything))) }
                input #search type="search" autocomplete="off" aria-label="Search"
                    placeholder="Search abilities, effects, requirements and plays";
            }
            p #found role="status" {}
            ol #results hidden {}
            ul #cards {
                @for page in &site.pages {
                    li.card {
                        h2 { a href=(page.address) { (page.heading.title) } }
                        @if let Some(first) = page.heading.summary.first() {
                            p.about { (frame::prose(first)) }
                        }
                        p.badges { (frame::badge(site.standing(&[page]))) }
                    }
                }
            }
        }
        script #entries type="application/json" { (as_json(&entries(site))) }
        script src=(frame::SCRIPT) {}
    };
    frame::document(site, None, &body)
}

fn entries<'a>(site: &'a Site<'_>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for page in &site.pages {
        let (title, text) = (&page.heading.title, page.heading.summary.join(" "));
        entries.push(Entry {
            kind: "page",
            name: title,
            text,
            page: "",
            address: page.address.clone(),
        });
    }
    let mut add = |kind, name, text, span: ledger_codegen::source::Span| {
        let address = site.address(None, span.file, site.line_of(span));
        if let Some((page, address)) = site.home(span.file).zip(address) {
            entries.push(Entry { kind, name, text, page: &page.heading.title, address });
        }
    };
    for declared in site.catalogs.values().flat_map(|file| &file.declarations) {
        add(declared.kind, &declared.name, declared.doc.clone(), declared.span);
    }
    for plays in site.play_files.values() {
        for row in &plays.tree.rows {
            let text = row.text.as_ref().map(|text| text.text.clone());
            add("row", &row.name.text, text.unwrap_or_default(), row.line.span);
        }
        for play in &plays.tree.plays {
            add("play", &play.title.text, play.doc.clone(), play.line.span);
        }
    }
    entries
}

/// A script element ends at the first `</script`, whatever quotes it is in, so no `<` is left.
fn as_json(entries: &[Entry<'_>]) -> PreEscaped<String> {
    PreEscaped(serde_json::json!(entries).to_string().replace('<', "\\u003c"))
}
