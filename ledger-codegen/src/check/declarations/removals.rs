//! The warning for a `remove having` that has nothing to take.

use std::collections::HashSet;

use super::*;

impl Checker<'_> {
    pub fn check_removals(&mut self) {
        // A line with an error is left out, and may have been an `apply`.
        if self.report.has_errors() {
            return;
        }
        let catalog = &self.catalog;
        let mut only_had: HashSet<_> = catalog.archetypes.iter().flat_map(|it| &it.has).collect();
        for aura in catalog.effects.iter().flat_map(|effect| &effect.auras) {
            only_had.remove(&aura.value.effect);
        }
        let mut removals = Vec::new();
        for block in catalog.blocks() {
            block.walk(&mut |statement| match &statement.kind {
                StatementKind::Apply { effect, .. }
                | StatementKind::Copy { which: Which::Effect(effect), .. } => {
                    _ = only_had.remove(effect)
                }
                StatementKind::RemoveHaving { all: false, having, .. } => {
                    removals.push((having, &statement.line))
                }
                _ => {}
            });
        }
        for (having, line) in removals {
            let all = catalog.effects.iter().enumerate();
            let mut matched =
                all.filter(|(_, effect)| catalog.passes(&effect.tags, having)).peekable();
            let Some(&(_, first)) = matched.peek() else { continue };
            if matched.all(|(index, it)| {
                it.permanent || (only_had.contains(&EffectId(index)) && !it.worn)
            }) {
                let message = "`remove having` spares every effect with these tags: each is `permanent`, or is only given by `has`";
                let warning = Diagnostic::warning(line.span, message)
                    .label(first.head.line.span, "such as this one");
                self.report.add(warning.hint("to take those too, write `remove all having`"));
            }
        }
    }
}
