//! How a page or the whole site stands: its problems, and the badges that sum up its plays.

use std::collections::BTreeSet;

use ledger_codegen::diagnostic::Diagnostic;
use maud::{Markup, html};

use super::site::{Page, PlayId, Site};
use crate::output::count;
use crate::runner::Summary;

/// The errors and warnings in a page's file, its catalog and its plays, and in all that those read.
pub fn problems<'a>(site: &Site<'a>, page: &Page) -> Vec<&'a Diagnostic> {
    let play_files = page.plays.iter().map(|play| play.file);
    let files: BTreeSet<_> = play_files.chain(page.catalog).chain([page.file]).collect();
    let read: BTreeSet<_> =
        files.iter().flat_map(|file| site.read_by(*file)).chain(files.clone()).collect();
    let is_read = |found: &&Diagnostic| read.contains(&found.span.file);
    site.diagnostics.iter().filter(is_read).collect()
}

pub fn page_badges(site: &Site<'_>, page: &Page) -> Markup {
    badges(site, page.plays.iter().copied(), problems(site, page))
}

pub fn badges<'a>(
    site: &Site<'_>,
    plays: impl Iterator<Item = PlayId>,
    problems: impl IntoIterator<Item = &'a Diagnostic>,
) -> Markup {
    let errors = problems.into_iter().filter(|found| found.is_error()).count();
    let (mut summary, mut held_back) = (Summary::default(), BTreeSet::new());
    for play in plays {
        match site.runs.get(&play) {
            Some(run) => {
                summary.plays += 1;
                summary.steps += run.steps;
                summary.failing += usize::from(run.result.failure.is_some());
            }
            None => _ = held_back.insert(play.file),
        }
    }
    html! {
        @if summary.plays > 0 {
            span.badge.(if summary.failing == 0 { "good" } else { "bad" }) { (summary) }
        } @else if errors == 0 && held_back.is_empty() {
            span.badge { "no plays" }
        }
        @if errors > 0 { span.badge.bad { (count(errors, "error")) } }
        @if !held_back.is_empty() { span.badge.bad { (count(held_back.len(), "play file")) " not run" } }
    }
}
