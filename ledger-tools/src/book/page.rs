//! A file's page.

use std::collections::BTreeSet;

use ledger_codegen::source::FileId;
use ledger_codegen::syntax::ast;
use maud::{Markup, html};

use super::outline::{self, KINDS};
use super::site::{Page, Site};
use super::uses::Uses;
use super::{frame, plays, rows, rules, sheet, standing};

struct Section {
    id: &'static str,
    heading: &'static str,
    body: Markup,
    /// What the contents list has under the heading.
    contents: Markup,
}

pub fn render(site: &Site<'_>, uses: &Uses, page: &Page) -> Markup {
    let sections = sections(site, uses, page);
    let (before, after) = site.neighbours(page);
    let digits = site.sources.text(page.file).lines().count().to_string().len();
    let body = html! {
        div.spread style={ "--digits:" (digits) } {
            nav #contents popover aria-label="On this page" {
                @for section in &sections {
                    a.part href={ "#" (section.id) } { (section.heading) }
                    (section.contents)
                }
            }
            main data-elsewhere=[elsewhere(site, page)] {
                (opening(site, page))
                @for section in &sections {
                    h2 id=(section.id) { (section.heading) }
                    (section.body)
                }
                nav.neighbours aria-label="Other pages" {
                    @if let Some(it) = before { a rel="prev" href=(it.address) { (it.heading.title) } }
                    @if let Some(it) = after { a rel="next" href=(it.address) { (it.heading.title) } }
                }
            }
        }
    };
    frame::document(site, Some(&page.heading.title), &body)
}

/// The pages of a catalog's parts and play files, by what their anchors start with, as JSON.
/// With it `book.js` sends on a link to one of their lines that was aimed at the catalog's page.
fn elsewhere(site: &Site<'_>, page: &Page) -> Option<serde_json::Value> {
    let files = site.read_by(page.file).into_iter().chain(play_files(page));
    let others = files.filter(|&file| file != page.file).map(|file| site.page(file));
    (page.catalog == Some(page.file))
        .then(|| others.map(|other| (other.label.as_str(), other.address.as_str())).collect())
}

fn sections(site: &Site<'_>, uses: &Uses, page: &Page) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut add =
        |id, heading, body, contents| sections.push(Section { id, heading, body, contents });
    let problems = standing::problems(site, page);
    if !problems.is_empty() {
        let reports = html! {
            @for problem in problems {
                pre.report.bad[problem.is_error()] tabindex="0" {
                    (site.paths.in_report(&problem.render(site.sources, false)))
                }
            }
        };
        add("problems", "Problems", reports, html! {});
    }
    let rows = rows::of(site, page);
    if !rows.is_empty() {
        add("requirements", "Requirements", rows::render(site, page, &rows), html! {});
    }
    if let Some(tree) = site.catalogs.get(&page.file) {
        add(
            "rules",
            "Rules",
            rules::render(site, uses, page, tree),
            declarations(site, page, tree),
        );
        if !page.plays.is_empty() {
            add("plays", "Plays", plays_by_file(site, page), html! {});
        }
    }
    if let Some(cells) = site.sources.sheet(page.file) {
        add("sheet", "Rows", sheet::render(site, page, cells), html! {});
    }
    if let Some(tree) = site.play_files.get(&page.file) {
        let contents = plays::list(site, Some(page), page.plays.iter().copied());
        add("plays", "Plays", plays::render(site, page, tree), contents);
    }
    add("run", "Run it yourself", commands(site, page), html! {});
    sections
}

fn opening(site: &Site<'_>, page: &Page) -> Markup {
    let related = |words: &str, files: Vec<FileId>| {
        html! { @if !files.is_empty() { p.related { (words) " " (frame::links(site, files)) } } }
    };
    let is_catalog = !site.play_files.contains_key(&page.file);
    let whole = page.catalog.filter(|&catalog| catalog != page.file);
    html! {
        header.opening {
            h1 { (page.heading.title) }
            @for paragraph in &page.heading.summary { p.summary { (frame::prose(paragraph)) } }
            (related(if is_catalog { "Part of" } else { "Plays the rules of" }, whole.into_iter().collect()))
            (related("Includes", site.includes(page.file).collect()))
            (related("Reads", sheet::read_by(site, page.file)))
            @if let Some(space) = space(site, page) { p.related { "Its entities stand " (space) "." } }
            p.badges { (standing::page_badges(site, page)) }
            (plays::failing(site, Some(page), page.plays.iter().copied()))
        }
    }
}

/// What a file's `space` line means.
fn space(site: &Site<'_>, page: &Page) -> Option<&'static str> {
    site.catalogs.get(&page.file)?.items.iter().find_map(|item| match item.kind {
        ast::ItemKind::Space(Some(ast::Space::Plane)) => Some("on a plane"),
        ast::ItemKind::Space(Some(ast::Space::Volume)) => Some("in three dimensions"),
        ast::ItemKind::Space(Some(ast::Space::Squares)) => {
            Some("on squares, where a diagonal is one step")
        }
        ast::ItemKind::Space(Some(ast::Space::Taxicab)) => {
            Some("on squares, where a diagonal is two steps")
        }
        ast::ItemKind::Space(Some(ast::Space::Hexes)) => Some("on hexes"),
        _ => None,
    })
}

fn declarations(site: &Site<'_>, page: &Page, tree: &ast::Catalog) -> Markup {
    let all: Vec<_> = tree.items.iter().flat_map(outline::declared).collect();
    html! {
        @for (kind, heading) in KINDS {
            @let found: Vec<_> = all.iter().filter(|(its_kind, _)| *its_kind == kind).collect();
            @if !found.is_empty() {
                div.kind {
                    h2 { (heading) }
                    @for (_, name) in found { a href=(site.address(Some(page), name.span)) { (name.text) } " " }
                }
            }
        }
    }
}

fn play_files(page: &Page) -> BTreeSet<FileId> {
    page.plays.iter().map(|play| play.file).collect()
}

fn plays_by_file(site: &Site<'_>, page: &Page) -> Markup {
    html! {
        @for file in play_files(page) {
            section.panel.played {
                h3.file { a href=(site.page(file).address) { (site.paths.shown(file)) } }
                (plays::list(site, Some(page), page.plays.iter().copied().filter(|play| play.file == file)))
            }
        }
    }
}

fn commands(site: &Site<'_>, page: &Page) -> Markup {
    let path = |file: FileId| {
        let path = site.paths.shown(file);
        if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }
    };
    let catalog = [path(page.catalog.unwrap_or(page.file))];
    let play_files: Vec<_> = play_files(page).into_iter().map(path).collect();
    let line = |purpose: &str, start: &[&str], files: &[String]| {
        let words: Vec<_> = start.iter().copied().chain(files.iter().map(String::as_str)).collect();
        html! { @if !files.is_empty() { dt { (purpose) } dd { (frame::command(&words)) } } }
    };
    html! {
        p.related { "Type these in the content's folder." }
        dl.commands {
            (line("Check the rules", &["ledger", "check"], &catalog))
            (line("Run the plays", &["ledger", "play"], &play_files))
            (line("See why", &["ledger", "play", "--explain"], &play_files))
            (line("Run on each save", &["ledger", "play", "--watch"], &play_files))
        }
    }
}
