//! Plays: lists of links to them, and each on its file's page with what came of running it.

use std::collections::HashMap;

use ledger_codegen::syntax::ast;
use maud::{Markup, html};

use super::listing::Listing;
use super::site::{Page, PlayId, Site};
use super::{chart, rows, uses};
use crate::output::count;
use crate::runner::{PlayResult, Remark};

/// A step that sets off a chain reaction can have a million lines of explanation.
const MOST_REMARKS: usize = 200;

pub fn address(site: &Site<'_>, from: Option<&Page>, play: PlayId) -> String {
    site.address(from, site.play(play).line.span) + ".play"
}

/// Links to plays, each marked with its verdict.
pub fn list(
    site: &Site<'_>,
    from: Option<&Page>,
    plays: impl IntoIterator<Item = PlayId>,
) -> Markup {
    html! {
        ul.shown {
            @for play in plays {
                li class=(verdict(site, play).0) {
                    a href=(address(site, from, play)) { (site.play(play).title.text) }
                }
            }
        }
    }
}

/// Links to those of the plays that fail, if any does.
pub fn failing(
    site: &Site<'_>,
    from: Option<&Page>,
    plays: impl Iterator<Item = PlayId>,
) -> Markup {
    let fails = |play: &PlayId| site.runs.get(play).is_some_and(|run| run.result.failure.is_some());
    let failing: Vec<_> = plays.filter(fails).collect();
    html! { @if !failing.is_empty() { div.fails { (list(site, from, failing)) } } }
}

/// Every line of a play file, cut into its opening and its plays.
pub fn render(site: &Site<'_>, page: &Page, tree: &ast::PlayFile) -> Markup {
    let listing = Listing::new(site, page);
    let start = |play: &ast::Play| {
        let line = site.line_of(play.line.span);
        (1..line)
            .rev()
            .take_while(|&above| listing.text(above).starts_with('#'))
            .last()
            .unwrap_or(line)
    };
    let starts: Vec<_> = tree.plays.iter().map(start).chain([listing.end()]).collect();
    html! {
        section.panel {
            h3.file { (site.paths.shown(page.file)) }
            (listing.lines(1..starts[0], None))
        }
        @for (index, play) in tree.plays.iter().enumerate() {
            @let id = PlayId { file: page.file, index };
            @let result = site.runs.get(&id).map(|run| &run.result);
            @let failure = result.and_then(|result| result.failure.as_ref());
            @let (class, word) = verdict(site, id);
            article.panel.play id={ (site.anchor(page.file, site.line_of(play.line.span))) ".play" } {
                header {
                    h3 { (play.title.text) }
                    @for row in tree.rows.iter().filter(|row| rows::is_shown_by(row, play)) {
                        a.label href=(rows::address(site, Some(page), row)) { (row.name.text) }
                    }
                    span.badge.(class) { (word) }
                }
                (listing.lines(starts[index]..starts[index + 1], failure.map(|it| it.line as usize)))
                @if let Some(failure) = failure {
                    pre.report.bad tabindex="0" { (site.paths.in_report(&failure.report)) }
                }
                @if let Some(result) = result { (explanation(site, page, &listing, play, result)) }
            }
        }
    }
}

/// A class and a word.
fn verdict(site: &Site<'_>, play: PlayId) -> (&'static str, &'static str) {
    match site.runs.get(&play).map(|run| &run.result.failure) {
        None => ("idle", "not run"),
        Some(None) => ("good", "passing"),
        Some(Some(_)) => ("bad", "failing"),
    }
}

fn explanation(
    site: &Site<'_>,
    page: &Page,
    listing: &Listing<'_>,
    play: &ast::Play,
    result: &PlayResult,
) -> Markup {
    let seed = result.failure.as_ref().and_then(|failure| failure.seed).unwrap_or(0);
    let steps = play.all_steps().into_iter().map(|step| step.line.span);
    let steps: HashMap<_, _> = steps.map(|span| (site.line_of(span), span)).collect();
    let quoted = |line: u32| html! { @if let Some(&step) = steps.get(&(line as usize)) { (listing.quoted(step)) } };
    let reports = || result.reports.iter().map(|it| &it.samples);
    html! {
        @if !result.reports.is_empty() {
            pre.report tabindex="0" { @for it in reports() { (it.report.lines().next().unwrap_or_default()) "\n" } }
        }
        details.why {
            summary { "How it ran" }
            @for mean in result.means.iter().chain(reports().filter(|it| it.runs > 1)) {
                (chart::histogram(&quoted(mean.line), mean))
            }
            @if let Some(seeds) = &play.seeds {
                p.aside { "It runs under " (count(seeds.value as usize, "seed")) ". This is seed " (seed) "." }
            }
            (chart::pools(&result.steps))
            ol.steps {
                @for step in &result.steps {
                    li {
                        div.line {
                            span.at data-line=(step.line) {}
                            code { ("  ".repeat(step.depth)) (quoted(step.line)) }
                        }
                        @for it in step.explanation.iter().take(MOST_REMARKS) { (remark(site, page, step.depth, it)) }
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

fn remark(site: &Site<'_>, page: &Page, blocks: usize, remark: &Remark) -> Markup {
    html! {
        p.remark style={ "--depth:" (blocks + remark.depth) } {
            (site.paths.in_report(&remark.text))
            @if let Some(place) = uses::place_of(site, remark) {
                " "
                a href=(site.address(Some(page), place)) {
                    (site.paths.shown(place.file)) ":" (site.line_of(place))
                }
            }
        }
    }
}
