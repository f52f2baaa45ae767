//! A catalog file on its page: its text, and beside each declaration what uses it.

use std::collections::{BTreeSet, HashMap};

use ledger_codegen::source::Span;
use ledger_codegen::syntax::ast;
use maud::{Markup, html};

use super::listing::Listing;
use super::site::{Page, Site};
use super::uses::{Users, Uses};
use super::{outline, plays, rows};
use crate::output::count;

pub fn render(site: &Site<'_>, uses: &Uses, page: &Page, tree: &ast::Catalog) -> Markup {
    let note = |item: &ast::Item| Some((site.line_of(item.span), note(site, uses, page, item)?));
    let notes: HashMap<_, _> = tree.items.iter().filter_map(note).collect();
    html! {
        section.panel {
            h3.file { (site.paths.shown(page.file)) }
            (Listing::new(site, page).with_notes(&notes))
        }
    }
}

/// The texts of the names that an item declares, and what uses those names, if there is any.
fn note(site: &Site<'_>, uses: &Uses, page: &Page, item: &ast::Item) -> Option<Markup> {
    let used =
        outline::declared(item).filter_map(|(_, name)| Some((name, uses.users.get(&name.span)?)));
    let used: Vec<_> = used.collect();
    let all = || used.iter().map(|(_, users)| users);
    let plays: BTreeSet<_> = all().flat_map(|it| it.naming.iter().chain(&it.running)).collect();
    let rules: BTreeSet<_> = all().flat_map(|it| it.rules.keys()).collect();
    let rows: BTreeSet<_> = all().flat_map(|it| &it.rows).collect();
    // The margin has room for two counts.
    let counts = [(plays.len(), "play"), (rules.len(), "rule"), (rows.len(), "row")];
    let counts = counts.into_iter().filter(|(number, _)| *number > 0).take(2);
    let mut counts: Vec<_> = counts.map(|(number, noun)| count(number, noun)).collect();
    let names = outline::declared(item);
    let texts: Vec<_> = names.flat_map(|(_, name)| site.symbols.texts_of(name.span)).collect();
    counts.extend((counts.is_empty() && !texts.is_empty()).then(|| count(texts.len(), "text")));
    (!counts.is_empty()).then(|| {
        html! {
            details.uses {
                summary { (counts.join(", ")) }
                div {
                    @if !texts.is_empty() {
                        h4 { "What players read" }
                        ul { @for text in &texts { li { (text.pattern) " " small { (text.key) } } } }
                    }
                    @for (name, users) in &used { (lists(site, page, &name.text, users)) }
                }
            }
        }
    })
}

fn lists(site: &Site<'_>, page: &Page, name: &str, users: &Users) -> Markup {
    html! {
        @if !users.rows.is_empty() {
            h4 { "Requirements of " (name) }
            ul {
                @for row in users.rows.iter().filter_map(|&line| rows::at(site, line)) {
                    li { a href=(rows::address(site, Some(page), row)) { (rows::wording(row)) } }
                }
            }
        }
        @if !users.naming.is_empty() {
            h4 { "Plays that name " (name) }
            (plays::list(site, Some(page), users.naming.iter().copied()))
        }
        @if !users.running.is_empty() {
            h4 { "Plays that run " (name) " without naming it" }
            (plays::list(site, Some(page), users.running.iter().copied()))
        }
        @if !users.rules.is_empty() {
            h4 { "Rules that mention " (name) }
            ul { @for &mention in users.rules.values() { li { (rule(site, page, mention)) } } }
        }
    }
}

fn rule(site: &Site<'_>, page: &Page, mention: Span) -> Markup {
    let line = site.sources.slice(site.sources.line_span(mention.file, site.line_of(mention)));
    let holder = site.item_at(mention).filter(|item| item.line.span.end <= mention.start);
    html! {
        a href=(site.address(Some(page), mention)) {
            @if let Some(item) = holder { code { (item.line.text) ": " } }
            code { (line.trim()) }
        }
        @if mention.file != page.file { " " small { (site.paths.shown(mention.file)) } }
    }
}
