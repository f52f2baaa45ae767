//! Draws.

use super::*;
use crate::check::report::loop_text;
use crate::check::scope::{Owner, optional};
use crate::check::{graph, limits};
use crate::symbols::Kind;

impl Checker<'_> {
    pub fn check_draws(&mut self) {
        for (index, block) in self.written.blocks(Kind::Draw).iter().enumerate() {
            let entries = self.listed(block, "entry", |kind| match kind {
                MemberKind::Entry(entry) => Some((&entry.declared, entry)),
                _ => None,
            });
            if let Some(extra) = entries.get(limits::DECLARATIONS) {
                self.report.add(limits::exceeded(
                    extra.head.line.span,
                    "a draw",
                    limits::DECLARATIONS,
                    "entries",
                ));
            }
            self.catalog.draws[index].entries =
                entries.into_iter().filter_map(|entry| self.entry(entry, block.name)).collect();
        }
        self.check_draw_nesting();
    }

    fn entry(
        &mut self,
        Listed { head, written }: Listed<ast::Entry>,
        draw: &ast::Name,
    ) -> Option<Entry> {
        let nested = self.names.find(&head.name, Kind::Draw).map(|named| DrawId(named.index));
        let mut scope = self.scope(Context::of(Owner::Entry, "an entry"));
        scope.declaration.clone_from(&draw.text);
        let [weight, chance, floor, ceiling] =
            [&written.weight, &written.chance, &written.floor, &written.ceiling]
                .map(|clause| optional(clause, |value| scope.number(value)));
        let when = optional(&written.when, |when| scope.condition(when));
        let body = scope.block(&written.body);
        let ast::Entry { first, repeats, .. } = *written;
        Some(Entry {
            head,
            nested,
            first,
            weight: weight?,
            chance: chance?,
            floor: floor?,
            ceiling: ceiling?,
            repeats,
            when: when?,
            body,
        })
    }

    /// A draw may lead to another by an entry's name, by a `draw` statement, or through routines.
    fn check_draw_nesting(&mut self) {
        let Catalog { draws, routines, .. } = &self.catalog;
        // The routines follow the draws.
        let leads_to = |body: &Block, edges: &mut Vec<(usize, Span)>| {
            body.walk(&mut |statement| match &statement.kind {
                StatementKind::Draw(draw, _) => edges.push((draw.0, statement.line.span)),
                StatementKind::Call(routine, _)
                | StatementKind::Let(_, Expr { kind: ExprKind::Routine(routine, _), .. }) => {
                    edges.push((draws.len() + routine.0, statement.line.span));
                }
                _ => {}
            });
        };
        let mut edges: graph::Edges = vec![Vec::new(); draws.len() + routines.len()];
        for (draw, edges) in draws.iter().zip(&mut edges) {
            for entry in &draw.entries {
                edges.extend(entry.nested.map(|nested| (nested.0, entry.head.line.span)));
                leads_to(&entry.body, edges);
            }
        }
        for (routine, edges) in routines.iter().zip(&mut edges[draws.len()..]) {
            leads_to(&routine.body, edges);
        }
        let head = |node: usize| {
            draws.get(node).map_or_else(|| &routines[node - draws.len()].head, |draw| &draw.head)
        };
        let order = graph::order(&edges);
        for steps in &order.loops {
            let path = loop_text(steps, |(node, _)| head(*node).name.clone());
            let message = format!("the draw `{}` contains itself: {path}", head(steps[0].0).name);
            let error = Diagnostic::error(steps[steps.len() - 1].1, message);
            self.report.add(error.hint("an entry cannot name, and its statements cannot `draw`, a draw that leads back to it"));
        }
        let mut depths = vec![0; edges.len()];
        for node in order.nodes.into_iter().filter(|_| order.loops.is_empty()) {
            let is_draw = node < draws.len();
            depths[node] = edges[node].iter().map(|(next, _)| depths[*next]).max().unwrap_or(0)
                + usize::from(is_draw);
            if is_draw && depths[node] == limits::NESTING + 1 {
                let message = format!(
                    "draws nest deeper than {} from `{}`",
                    limits::NESTING,
                    head(node).name
                );
                self.report.add(Diagnostic::error(head(node).line.span, message));
            }
        }
    }
}
