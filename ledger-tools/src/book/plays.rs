//! A play file on a page: its rows, and each play with what came of running it.

use std::path::Path;

use ledger_codegen::source::{FileId, Span};
use ledger_codegen::syntax::ast;
use maud::{Markup, html};

use super::chart;
use super::listing::Listing;
use super::site::{Page, Site};
use crate::output::count;
use crate::runner::{PlayResult, Remark, StepResult};

/// A step that sets off a chain reaction can have a million lines of explanation.
const MOST_REMARKS: usize = 200;

/// The rows of a file, each with its declarations and the plays that show it.
pub fn rows(site: &Site<'_>, page: &Page, file: FileId) -> Markup {
    let tree = &site.play_files[&file].tree;
    let listing = Listing::new(site, page, file);
    let shows =
        |play: &ast::Play, row: &ast::Row| play.rows.iter().any(|it| it.text == row.name.text);
    html! {
        @if !tree.rows.is_empty() {
            ul.panel.rows {
                @for row in &tree.rows {
                    li id=(row_anchor(site, row)) {
                        span.label { (row.name.text) }
                        div {
                            @if let Some(text) = &row.text { p.wording { (text.text) } }
                            p { @for name in &row.declarations { code { (listing.coloured(name.span)) } " " } }
                        }
                        ul.shown {
                            @for (at, play) in tree.plays.iter().enumerate().filter(|(_, play)| shows(play, row)) {
                                li class=(verdict(result(site, file, at)).0) {
                                    a href={ "#" (play_anchor(site, play)) } { (play.title.text) }
                                }
                            }
                            @if !tree.plays.iter().any(|play| shows(play, row)) { li { "No play shows this." } }
                        }
                    }
                }
            }
        }
    }
}

/// Links to a page's failing plays.
pub fn failing(site: &Site<'_>, page: &Page) -> Markup {
    html! {
        @for &file in &page.play_files {
            @for (at, play) in site.play_files[&file].tree.plays.iter().enumerate() {
                @if result(site, file, at).is_some_and(|result| result.failure.is_some()) {
                    a.fails href={ "#" (play_anchor(site, play)) } { (play.title.text) }
                }
            }
        }
    }
}

/// Every line of a play file, cut into its opening and its plays.
pub fn file(site: &Site<'_>, page: &Page, file: FileId) -> Markup {
    let plays = &site.play_files[&file].tree.plays;
    let listing = Listing::new(site, page, file);
    let start = |play: &ast::Play| {
        let line = site.line_of(play.line.span);
        (1..line)
            .rev()
            .take_while(|&above| listing.text(above).starts_with('#'))
            .last()
            .unwrap_or(line)
    };
    let starts: Vec<_> = plays.iter().map(start).chain([listing.end()]).collect();
    html! {
        section.panel {
            h3.file { (site.shown(file)) }
            (listing.lines(1..starts[0], None))
        }
        @for (at, play) in plays.iter().enumerate() {
            @let result = result(site, file, at);
            @let failure = result.and_then(|result| result.failure.as_ref());
            @let (class, word) = verdict(result);
            article.panel.play id=(play_anchor(site, play)) {
                header {
                    h3 { (play.title.text) }
                    (row_links(site, file, play))
                    span.badge.(class) { (word) }
                }
                (listing.lines(starts[at]..starts[at + 1], failure.map(|it| it.line as usize)))
                @if let Some(failure) = failure {
                    pre.report.bad tabindex="0" { (failure.report.trim_end()) }
                }
                @if let Some(result) = result { (explanation(site, page, &listing, play, result)) }
            }
        }
    }
}

fn result<'a>(site: &'a Site<'_>, file: FileId, play: usize) -> Option<&'a PlayResult> {
    site.play_files[&file].run.as_ref()?.0.plays.get(play)
}

/// A class and a word.
fn verdict(result: Option<&PlayResult>) -> (&'static str, &'static str) {
    match result.map(|result| &result.failure) {
        None => ("idle", "not run"),
        Some(None) => ("good", "passing"),
        Some(Some(_)) => ("bad", "failing"),
    }
}

fn row_anchor(site: &Site<'_>, row: &ast::Row) -> String {
    site.anchor(row.line.span.file, site.line_of(row.line.span)) + ".row"
}

fn play_anchor(site: &Site<'_>, play: &ast::Play) -> String {
    site.anchor(play.line.span.file, site.line_of(play.line.span)) + ".play"
}

fn row_links(site: &Site<'_>, file: FileId, play: &ast::Play) -> Markup {
    let rows = &site.play_files[&file].tree.rows;
    let named = |name: &ast::Name| rows.iter().find(|row| row.name.text == name.text);
    html! {
        @for row in play.rows.iter().filter_map(named) {
            a.label href={ "#" (row_anchor(site, row)) } { (row.name.text) }
        }
    }
}

fn explanation(
    site: &Site<'_>,
    page: &Page,
    listing: &Listing<'_>,
    play: &ast::Play,
    result: &PlayResult,
) -> Markup {
    let file = play.line.span.file;
    let seed = result.failure.as_ref().and_then(|failure| failure.seed).unwrap_or(0);
    let written = |step: &StepResult| {
        let line = site.sources.line_span(file, step.line as usize);
        let text = site.sources.slice(line);
        Span { start: line.start + (text.len() - text.trim_start().len()) as u32, ..line }
    };
    html! {
        details.why {
            summary { "How it ran" }
            @for mean in &result.means { (chart::histogram(mean)) }
            @if let Some(seeds) = &play.seeds {
                p.aside { "It runs under " (count(seeds.value as usize, "seed")) ". This is seed " (seed) "." }
            }
            (chart::pools(&result.steps))
            ol.steps {
                @for step in &result.steps {
                    li {
                        div.line {
                            span.at data-line=(step.line) {}
                            code { (listing.coloured(written(step))) }
                        }
                        @for it in step.explanation.iter().take(MOST_REMARKS) { (remark(site, page, it)) }
                        @if step.explanation.len() > MOST_REMARKS {
                            p.remark {
                                "… and " (count(step.explanation.len() - MOST_REMARKS, "more line"))
                                ", which ledger play --explain shows."
                            }
                        }
                    }
                }
            }
        }
    }
}

fn remark(site: &Site<'_>, page: &Page, remark: &Remark) -> Markup {
    let place = remark.file.as_deref().zip(remark.line).and_then(|(path, line)| {
        let file = site.sources.files().find(|&file| site.sources.path(file) == Path::new(path))?;
        Some((site.address(Some(page), file, line as usize)?, site.shown(file), line))
    });
    html! {
        p.remark style={ "--depth:" (remark.depth) } {
            (remark.text)
            @if let Some((address, file, line)) = place { " " a href=(address) { (file) ":" (line) } }
        }
    }
}
