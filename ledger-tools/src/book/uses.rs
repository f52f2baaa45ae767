//! What uses each declaration: the way back along the links from names.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ledger_codegen::source::Span;
use ledger_codegen::syntax::ast::ItemKind;

use super::outline;
use super::site::{PlayId, Site};
use crate::runner::Remark;

#[derive(Default)]
pub struct Uses {
    /// By the span of a declaration's name.
    pub users: HashMap<Span, Users>,
    /// The names that each play uses, its entities' included.
    pub names: BTreeMap<PlayId, BTreeSet<String>>,
}

#[derive(Default)]
pub struct Users {
    /// From the first line of each item that mentions it to the first mention there.
    pub rules: BTreeMap<Span, Span>,
    /// The line of each row that lists it.
    pub rows: BTreeSet<Span>,
    pub naming: BTreeSet<PlayId>,
    /// The plays that never name it, but whose explanations cite one of its lines.
    pub running: BTreeSet<PlayId>,
}

impl Uses {
    pub fn of(site: &Site<'_>) -> Self {
        let mut uses = Self::default();
        for reference in site.symbols.references() {
            uses.add(site, site.sources.in_block(reference.span), reference.target);
        }
        for (&play, run) in &site.runs {
            let remarks = run.result.steps.iter().flat_map(|step| &step.explanation);
            for name in remarks.filter_map(|remark| cited(site, remark)) {
                let users = uses.users.entry(name).or_default();
                if !users.naming.contains(&play) {
                    users.running.insert(play);
                }
            }
        }
        uses
    }

    fn add(&mut self, site: &Site<'_>, mention: Span, target: Span) {
        // To use an offer, a parameter or a member is to use what declares it.
        let owner = |name: &Span| site.symbols.definition(*name)?.owner;
        let declared = std::iter::successors(Some(target), owner).last().unwrap_or(target);
        let users = self.users.entry(declared).or_default();
        let holds = |span: Span| (span.start..span.end).contains(&mention.start);
        if let Some(tree) = site.play_files.get(&mention.file) {
            users.rows.extend(tree.rows.iter().map(|row| row.line.span).filter(|&row| holds(row)));
            if let Some(index) = tree.plays.iter().position(|play| holds(play.span)) {
                let play = PlayId { file: mention.file, index };
                users.naming.insert(play);
                self.names.entry(play).or_default().insert(site.sources.slice(mention).into());
            }
        } else if let Some(item) = site.item_at(mention)
            && site.item_at(declared).is_none_or(|own| own.span != item.span)
        {
            users.rules.entry(item.line.span).or_insert(mention);
        }
    }
}

/// The name of the declaration whose line a remark speaks of.
fn cited(site: &Site<'_>, remark: &Remark) -> Option<Span> {
    let item = site.item_at(place_of(site, remark)?)?;
    match &item.kind {
        ItemKind::Extend { name, .. } => site.links.get(&name.span).copied(),
        _ => Some(outline::declared(item).next()?.1.span),
    }
}

/// The line that a remark speaks of.
pub fn place_of(site: &Site<'_>, remark: &Remark) -> Option<Span> {
    let file = site.paths.file(remark.file.as_deref()?)?;
    Some(match site.sources.sheet(file) {
        Some(_) => Span::of_cell(file, remark.line? as usize, 1),
        None => site.sources.line_span(file, remark.line? as usize),
    })
}
