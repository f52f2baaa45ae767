//! The steps of a play in their order and their blocks, each checked against those before it.

use super::*;

/// How far the checking of a play has come.
pub(super) struct Progress<'a> {
    pub play: &'a ast::Play,
    pub so_far: History<'a>,
    pub locals: Locals,
    pub catalog: usize,
    pub covers: Vec<String>,
    /// Names that were wrongly made in a block. They outlast it, so that the mistake is one error.
    pub misplaced: Vec<LocalId>,
}

impl<'a> File<'a> {
    /// `header` is the line whose block they are.
    pub(super) fn steps(
        &mut self,
        written: &'a [ast::Step],
        header: Option<&ast::Step>,
        at: &mut Progress<'a>,
    ) -> Vec<Step> {
        let mut steps = Vec::new();
        for (index, step) in written.iter().enumerate() {
            let catalog = at.catalog;
            let is_misplaced = header.is_some_and(|header| self.refuse_in_block(step, header));
            let kind = match &step.kind {
                ast::StepKind::Seed(_) => continue,
                ast::StepKind::Covers(label) => {
                    at.covers.push(label.clone());
                    continue;
                }
                ast::StepKind::Reload(path) => {
                    // With no catalog to go on in, any name in the later steps may be right.
                    let Some(&place) = self.places.get(&path.span) else { break };
                    let refused = is_refused(&written[index + 1..]);
                    if !refused && place != catalog {
                        at.so_far.follow_renames(&self.catalogs[place].catalog);
                        at.catalog = place;
                    }
                    Some(StepKind::Reload { catalog: place, refused })
                }
                _ => self.one_step(step, at),
            };
            if let (true, Some(StepKind::Make { name, .. })) = (is_misplaced, &kind) {
                at.misplaced.extend(name);
            }
            at.so_far.note(step);
            let body = match step.kind {
                // It may have opened no block.
                ast::StepKind::Error(_) => self.steps(&step.body, header, at),
                _ if step.body.is_empty() => Vec::new(),
                _ => self.block(step, at),
            };
            steps.extend(kind.map(|kind| Step { kind, catalog, line: step.line.clone(), body }));
        }
        steps
    }

    fn one_step(&mut self, step: &ast::Step, at: &mut Progress<'a>) -> Option<StepKind> {
        let mut starts = self.starts.remove(&at.catalog).unwrap_or_default();
        let kind = self.in_scope(at, |scope| {
            scope.reach(step.line.span);
            scope.step(step, &mut starts)
        });
        self.starts.insert(at.catalog, starts);
        let catalog = &self.catalogs[at.catalog].catalog;
        match &kind {
            Some(StepKind::Make { name: Some(name), making, team, .. }) => {
                let given = start::Given::new(catalog, &self.report.work, making, *team);
                let archetype = making.archetype().map(|it| catalog[it].head.name.clone());
                at.so_far.made.extend(archetype.map(|archetype| (*name, (archetype, given))));
            }
            Some(StepKind::Report(name, value)) => {
                let rate = if value.ty == Type::Duration { catalog.rate } else { 0 };
                let first = (value.ty, rate, step.line.span);
                at.so_far.reports.entry(name.clone()).or_insert(first);
            }
            _ => {}
        }
        kind
    }

    fn block(&mut self, header: &'a ast::Step, at: &mut Progress<'a>) -> Vec<Step> {
        let (depth, misplaced) = (at.locals.depth(), at.misplaced.len());
        // The header was checked as a loop with nothing in it, whose name has ended.
        if let ast::StepKind::Loop(it) = &header.kind
            && matches!(it.kind, ast::StatementKind::For { .. })
            && let Some(name) = at.locals.latest()
        {
            at.locals.reopen(name);
        }
        let steps = self.steps(&header.body, Some(header), at);
        self.in_scope(at, |scope| scope.close(depth));
        at.misplaced[misplaced..].iter().for_each(|&name| at.locals.reopen(name));
        steps
    }

    /// Reports a step that cannot stand in a block, and says whether it is one.
    fn refuse_in_block(&mut self, step: &ast::Step, header: &ast::Step) -> bool {
        let (what, hint) = match step.kind {
            ast::StepKind::Make { name: Some(_), .. } => {
                ("a `make` with a name", "leave the name out, or make it before the block")
            }
            ast::StepKind::Seed(_) => ("`seed`", "put it directly under the `play` line"),
            ast::StepKind::Reload(_) => {
                ("`reload`", "each step belongs to one catalog: reload before the block, or after")
            }
            _ => return false,
        };
        let error = Diagnostic::error(step.line.span, format!("{what} cannot stand in a block"));
        self.report.add(error.label(header.line.span, "it is under this").hint(hint));
        true
    }
}

/// Whether the next of these steps expects a refusal.
fn is_refused(later: &[ast::Step]) -> bool {
    let next = later.iter().find(|step| !matches!(step.kind, ast::StepKind::Covers(_)));
    next.is_some_and(|step| {
        matches!(step.kind, ast::StepKind::Expect(ast::Expectation::Refused(_), _))
    })
}
