//! The lines that generated code can cite, each by its declaration and its position there.

use std::collections::HashMap;

use crate::model::*;
use crate::source::Span;

#[derive(Default)]
pub struct Sites<'a> {
    /// Each declaration's name, and its lines in order.
    pub declarations: Vec<(&'a str, Vec<&'a Line>)>,
    positions: HashMap<Span, (&'a str, u32)>,
}

impl<'a> Sites<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let mut sites = Self::default();
        for ability in &catalog.abilities {
            sites.add(
                &ability.head,
                [&ability.body].into_iter().chain(&ability.on_hit).map(|block| (None, Some(block))),
            );
        }
        for effect in &catalog.effects {
            let rules = effect.rules.iter().map(|rule| (Some(&rule.line), Some(&rule.value.body)));
            let hooks = effect.hooks.iter().map(|hook| (None, Some(&hook.value.1)));
            let beats = effect.beats.iter().map(|beat| (None, Some(&beat.value.1)));
            let limits = effect.counted_limits.iter().map(|limit| (Some(&limit.line), None));
            sites.add(&effect.head, rules.chain(hooks).chain(beats).chain(limits));
        }
        for routine in &catalog.routines {
            sites.add(&routine.head, [(None, Some(&routine.body))]);
        }
        for draw in &catalog.draws {
            sites.add(
                &draw.head,
                draw.entries.iter().map(|entry| (Some(&entry.head.line), Some(&entry.body))),
            );
        }
        sites
    }

    /// The declaration that holds a line, and its position there, from 1.
    pub fn of(&self, line: &Line) -> (&'a str, u32) {
        self.positions[&line.span]
    }

    fn add(
        &mut self,
        head: &'a Head,
        parts: impl IntoIterator<Item = (Option<&'a Line>, Option<&'a Block>)>,
    ) {
        let mut lines = Vec::new();
        for (header, block) in parts {
            lines.extend(header);
            block.into_iter().for_each(|block| {
                block.walk(&mut |statement| {
                    lines.push(&statement.line);
                    if let StatementKind::If { branches, .. } = &statement.kind {
                        lines.extend(branches.iter().skip(1).map(|branch| &branch.line));
                    }
                });
            });
        }
        self.positions.extend(
            lines
                .iter()
                .zip(1..)
                .map(|(line, position)| (line.span, (head.name.as_str(), position))),
        );
        if !lines.is_empty() {
            self.declarations.push((&head.name, lines));
        }
    }
}
