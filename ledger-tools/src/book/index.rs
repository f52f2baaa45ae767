//! The front page: the failing plays, a card for each catalog file, and the search.

use maud::{Markup, html};

use super::site::{Page, Site};
use super::uses::Uses;
use super::{assets, entries, frame, outline, plays, sheet, standing};
use crate::output::count;

pub const ADDRESS: &str = "index.html";

pub fn render(site: &Site<'_>, uses: &Uses) -> Markup {
    let items = site.catalogs.values().flat_map(|tree| &tree.items);
    let declarations = items.flat_map(outline::declared).count()
        + site.pages.iter().flat_map(|page| sheet::declared(site, page.file)).count();
    let has_card =
        |page: &&Page| !site.play_files.contains_key(&page.file) || page.catalog.is_none();
    let body = html! {
        main.index {
            header.opening {
                h1 { (site.title) }
                p.summary {
                    (count(site.catalogs.len(), "catalog file")) " with " (count(declarations, "declaration")) "."
                }
                p.badges { (standing::badges(site, site.plays(), site.diagnostics)) }
                (plays::failing(site, None, site.plays()))
                input #search type="search" autocomplete="off" aria-label="Search"
                    placeholder="Search the rules and plays";
            }
            p #found role="status" {}
            ol #results hidden {}
            ul #cards { @for page in site.pages.iter().filter(has_card) { (card(site, page)) } }
        }
        script #entries type="application/json" { (entries::as_json(site, uses)) }
        script src=(assets::LIBRARY.name) {}
        script src=(assets::SEARCH.name) {}
    };
    frame::document(site, None, &body)
}

fn card(site: &Site<'_>, page: &Page) -> Markup {
    let play_files = site.play_files.keys().map(|&file| site.page(file));
    html! {
        li.card {
            h2 { a href=(page.address) { (page.heading.title) } }
            @if let Some(first) = page.heading.summary.first() { p.about { (frame::prose(first)) } }
            p.badges {
                // A part's badges would repeat those of its catalog.
                @match page.catalog.filter(|&whole| whole != page.file) {
                    Some(whole) => { "Part of " (site.page(whole).heading.title) }
                    None => (standing::page_badges(site, page)),
                }
                @for plays in play_files.filter(|plays| plays.catalog == Some(page.file)) {
                    a href=(plays.address) { (site.paths.shown(plays.file)) }
                }
            }
        }
    }
}
