//! A catalog's page.

use ledger_codegen::source::FileId;
use maud::{Markup, html};

use super::listing::Listing;
use super::outline::{Declared, KINDS};
use super::site::{Page, Site};
use super::{frame, plays};

pub fn render(site: &Site<'_>, page: &Page) -> Markup {
    let diagnostics = site.diagnostics(&[page]);
    let has_rows = page.play_files.iter().any(|file| !site.play_files[file].tree.rows.is_empty());
    let body = html! {
        div.spread {
            main {
                (opening(site, page))
                @if !diagnostics.is_empty() {
                    h2 #problems { "Problems" }
                    @for diagnostic in &diagnostics {
                        pre.report.bad[diagnostic.is_error()] tabindex="0" {
                            (diagnostic.render(site.sources, false).trim_end())
                        }
                    }
                }
                @if has_rows {
                    h2 #requirements { "Requirements" }
                    @for &file in &page.play_files { (plays::rows(site, page, file)) }
                }
                @if !page.catalogs.is_empty() {
                    h2 #rules { "Rules" }
                    @for &file in &page.catalogs {
                        section.panel {
                            h3.file { (site.shown(file)) }
                            (Listing::new(site, page, file).whole())
                        }
                    }
                }
                @if !page.play_files.is_empty() {
                    h2 #plays { "Plays" }
                    @for &file in &page.play_files { (plays::file(site, page, file)) }
                }
                h2 #run { "Run it yourself" }
                (commands(site, page))
                (neighbours(site, page))
            }
            nav.contents aria-label="On this page" {
                @if !diagnostics.is_empty() { a.part href="#problems" { "Problems" } }
                @if has_rows { a.part href="#requirements" { "Requirements" } }
                @if !page.catalogs.is_empty() { a.part href="#rules" { "Rules" } }
                (declarations(site, page))
                @if !page.play_files.is_empty() { a.part href="#plays" { "Plays" } }
                a.part href="#run" { "Run it yourself" }
            }
        }
    };
    frame::document(site, Some(&page.heading.title), &body)
}

fn opening(site: &Site<'_>, page: &Page) -> Markup {
    html! {
        header.opening {
            h1 { (page.heading.title) }
            @for paragraph in &page.heading.summary { p.summary { (frame::prose(paragraph)) } }
            @if !page.builds_on.is_empty() {
                p.summary {
                    "Builds on "
                    @for (at, other) in page.builds_on.iter().filter_map(|&file| site.home(file)).enumerate() {
                        @if at > 0 { ", " }
                        a href=(other.address) { (other.heading.title) }
                    }
                    "."
                }
            }
            p.badges { (frame::badge(site.standing(&[page]))) (plays::failing(site, page)) }
        }
    }
}

fn declarations(site: &Site<'_>, page: &Page) -> Markup {
    let of_kind = |kind: &str| -> Vec<&Declared> {
        let all = page.catalogs.iter().flat_map(|file| &site.catalogs[file].declarations);
        all.filter(|declared| declared.kind == kind).collect()
    };
    let address = |it: &Declared| site.address(Some(page), it.span.file, site.line_of(it.span));
    html! {
        @for (kind, heading) in KINDS {
            @let found = of_kind(kind);
            @if !found.is_empty() {
                div.kind {
                    h2 { (heading) }
                    @for declared in found { a href=[address(declared)] { (declared.name) } " " }
                }
            }
        }
    }
}

fn commands(site: &Site<'_>, page: &Page) -> Markup {
    let path = |file: &FileId| {
        let path = site.sources.path(*file).to_string_lossy();
        if path.starts_with('-') { format!("./{path}") } else { path.into_owned() }
    };
    let catalog: Vec<_> = page.catalogs.iter().take(1).map(path).collect();
    let play_files: Vec<_> = page.play_files.iter().map(path).collect();
    let line = |purpose: &str, start: &[&str], files: &[String]| {
        let words: Vec<_> = start.iter().copied().chain(files.iter().map(String::as_str)).collect();
        html! { @if !files.is_empty() { dt { (purpose) } dd { (frame::command(&words)) } } }
    };
    html! {
        dl.commands {
            (line("Check the rules", &["ledger", "check"], &catalog))
            (line("Run the plays", &["ledger", "play"], &play_files))
            (line("See why", &["ledger", "play", "--explain"], &play_files))
            (line("Run on each save", &["ledger", "play", "--watch"], &play_files))
        }
    }
}

fn neighbours(site: &Site<'_>, page: &Page) -> Markup {
    let at = site.pages.iter().position(|other| other.address == page.address).unwrap_or(0);
    html! {
        nav.neighbours aria-label="Other pages" {
            @if let Some(before) = site.pages[..at].last() {
                a rel="prev" href=(before.address) { (before.heading.title) }
            }
            @if let Some(after) = site.pages.get(at + 1) {
                a rel="next" href=(after.address) { (after.heading.title) }
            }
        }
    }
}
