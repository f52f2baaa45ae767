//! The lines of each kind of declaration.

mod abilities;
mod archetypes;
mod draws;
mod effects;
mod piles;
mod removals;
mod routines;
mod stats;
mod texts;
mod trades;

use std::collections::HashMap;

use super::Checker;
use super::declare::{Parts, claimed_twice};
use super::scope::Context;
use crate::diagnostic::Diagnostic;
use crate::model::*;
use crate::source::Span;
use crate::syntax::ast::{self, MemberKind};

fn stated<T>(value: T, line: &Line) -> Stated<T> {
    Stated { value, line: line.clone() }
}

/// An entry or an offer.
struct Listed<'a, T> {
    head: Head,
    written: &'a T,
}

impl<'a> Checker<'a> {
    /// Warns of a property that one declaration states twice. An extension may do so on purpose.
    fn warn_of_repeats(&mut self, block: &Parts) {
        for part in &block.parts {
            let mut seen = HashMap::new();
            for member in *part {
                let Some(key) = single_property(&member.kind) else { continue };
                if let Some(earlier) = seen.insert(key, member.line.span) {
                    let message = format!("this replaces the earlier `{}` line", key.0);
                    let warning = Diagnostic::warning(member.line.span, message);
                    self.report.add(warning.label(earlier, "this one has no effect"));
                }
            }
        }
    }

    fn grants(
        &mut self,
        names: &[ast::Name],
        with: &[ast::Argument],
        line: &Line,
        context: Context,
    ) -> Vec<Stated<Grant>> {
        let mut scope = self.scope(context);
        let grants = names.iter().filter_map(|name| {
            let ability: AbilityId = scope.resolve(name)?;
            if scope.names.find(&name.text, crate::symbols::Kind::Thing).is_some() {
                let message = format!("`{}` is a thing, so its `use` cannot be granted", name.text);
                return scope.error(
                    name.span,
                    message,
                    "whoever has one in a pile can `use` it: `make` it `into` that pile",
                );
            }
            let with = scope.with(with, &scope.names.abilities[ability.0], &name.text)?;
            Some(stated(Grant { ability, with }, line))
        });
        grants.collect()
    }

    /// A whole constant, which a message calls `what`.
    fn whole(&mut self, written: &ast::Expr, what: &'static str, least: u64) -> Option<u64> {
        self.scope(Context::constant(what)).whole(written, least..=u64::MAX)
    }

    /// A whole constant that the runtime keeps in 32 bits.
    fn small(&mut self, written: &ast::Expr, what: &'static str, least: u64) -> Option<u32> {
        let value = self.scope(Context::constant(what)).whole(written, least..=u32::MAX.into())?;
        u32::try_from(value).ok()
    }

    /// The entries of a draw or the offers of a profession, without those that are dropped.
    fn listed<T>(
        &mut self,
        block: &Parts<'a>,
        word: &str,
        pick: impl Fn(&'a MemberKind) -> Option<(&'a ast::Declared, &'a T)>,
    ) -> Vec<Listed<'a, T>> {
        let mut all: Vec<Option<(&ast::Member, &ast::Declared, &T)>> = Vec::new();
        let mut places: HashMap<&str, (usize, Span)> = HashMap::new();
        for member in block.members() {
            if let MemberKind::Drop(name) = &member.kind {
                // Two mods may well drop the same one.
                if let Some(&(place, span)) = places.get(name.text.as_str()) {
                    self.report.refer(name.span, span);
                    all[place] = None;
                } else if !self.names.incomplete && !self.names.doubted.contains(&name.text) {
                    let message = format!(
                        "`{}` has no {word} named `{}` to drop",
                        block.name.text, name.text
                    );
                    let error = self.report.suggest(
                        Diagnostic::error(name.span, message),
                        &name.text,
                        places.keys().copied(),
                    );
                    self.report.add(error);
                }
            } else if let Some((declared, written)) = pick(&member.kind) {
                let ast::Name { text, span } = &declared.name;
                if let Some((_, first)) = places
                    .insert(text, (all.len(), *span))
                    .filter(|(place, _)| all[*place].is_some())
                {
                    let error = Diagnostic::error(
                        *span,
                        format!("`{}` has a second {word} named `{text}`", block.name.text),
                    );
                    let hint = format!(
                        "rename one; or to replace the first, an extension says `drop {text}` before this"
                    );
                    self.report.add(error.label(first, "the first is here").hint(hint));
                }
                all.push(Some((member, declared, written)));
            }
        }
        let is_listed =
            |name: &str| places.get(name).is_some_and(|(place, _)| all[*place].is_some());
        let mut claimed = HashMap::new();
        let kept = all.iter().flatten().map(|&(member, declared, written)| {
            let old = declared.was.as_ref().filter(|old| !is_listed(&old.text));
            if let Some((old, first)) =
                old.and_then(|old| Some((old, claimed.insert(&old.text, old.span)?)))
            {
                self.report.add(claimed_twice(old, first));
            }
            let (name, was) = (declared.name.text.clone(), old.map(|old| old.text.clone()));
            Listed {
                head: Head { name, was, doc: member.doc.clone(), line: member.line.clone() },
                written,
            }
        });
        kept.collect()
    }
}

/// The keyword of a line that replaces an earlier one, and the name that it is about.
fn single_property(kind: &MemberKind) -> Option<(&'static str, &str)> {
    Some(match kind {
        MemberKind::Base(stat, _) => ("base", &stat.text),
        MemberKind::Start(pool, _) => ("start", &pool.text),
        MemberKind::Show(name, _) => ("show", &name.text),
        MemberKind::Text(part, _) => (part.word(), ""),
        MemberKind::Cooldown { shared, .. } => {
            ("cooldown", shared.as_ref().map_or("", |name| &name.text))
        }
        MemberKind::Trades { .. } => ("trades", ""),
        MemberKind::Target(_) => ("target", ""),
        MemberKind::Range(_) => ("range", ""),
        MemberKind::Strongest(_) => ("strongest", ""),
        MemberKind::Cast(_) => ("cast", ""),
        MemberKind::Channel { .. } => ("channel", ""),
        MemberKind::Stacks(_) => ("stacks", ""),
        MemberKind::Separate { .. } => ("separate", ""),
        MemberKind::Again(_) => ("again", ""),
        MemberKind::Offers(_) => ("offers", ""),
        MemberKind::Levels(_) => ("levels", ""),
        MemberKind::Restocks { .. } => ("restocks", ""),
        _ => return None,
    })
}
