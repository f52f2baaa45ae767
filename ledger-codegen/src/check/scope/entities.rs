//! The statements that make entities, move them between piles, use them and kill them.

use std::collections::HashMap;

use super::*;
use crate::check::names::described;
use crate::syntax::ast::{self, Name};

impl Scope<'_> {
    pub fn making(&mut self, written: &ast::Making, span: Span) -> Option<Making> {
        let made = match &written.made {
            ast::Made::Archetype(name) => self.resolve(name).map(Made::Archetype),
            ast::Made::CopyOf(original) => self.entity(original).map(Made::CopyOf),
            ast::Made::OneHaving(tags) => self.pick(tags, written),
        };
        let into = optional(&written.into, |pile| self.pile_of(pile, span));
        let with = self.each_once(&written.with, |scope, ast::Argument { name, value }| {
            let (stat, value) = (scope.resolve(name), scope.number(value));
            let (stat, value) = (stat?, value?);
            scope.give_to_stat(stat, &value);
            Some((stat, value))
        });
        let at = optional(&written.at, |at| {
            self.needs_space("make … at", span)?;
            self.point(at)
        });
        let making = Making { made: made?, into: into?, at: at?, with: with? };
        self.report.uses_owners |=
            making.archetype().is_none() || making.into.is_some() || !making.with.is_empty();
        Some(making)
    }

    fn pick(&mut self, tags: &ast::TagsThenFlags, written: &ast::Making) -> Option<Made> {
        let (having, flags) = self.tags_then_flags(tags, &["new"])?;
        let new = written.new.or(flags.first().map(|flag| flag.span));
        if let Some(span) = new.filter(|_| written.into.is_none()) {
            let hint = "it leaves out those that a pile has already: add `into` and that pile";
            return self.error(span, "`new` needs `into`", hint);
        }
        let listed = tags.having.tags.iter().chain(&tags.rest[..tags.rest.len() - flags.len()]);
        self.report.picks.push((having.clone(), listed.map(|tag| tag.span).reduce(Span::to)?));
        Some(Made::OneHaving { having, new_only: new.is_some() })
    }

    /// A pile, and the entity after its `of` or else the subject.
    pub fn pile_of(&mut self, written: &ast::Whose, span: Span) -> Option<(PileId, Expr)> {
        let (pile, text) = (self.resolve(&written.name), &written.name.text);
        if written.of.is_none() && self.context.owner == Owner::Play {
            let message = format!("in a play, `{text}` needs `of` and the entity whose pile it is");
            return self.error(written.name.span, message, format!("write `{text} of hero`"));
        }
        let of = self.acted_on(&written.of, "of", span);
        Some((pile?, of?))
    }

    pub(super) fn destination(
        &mut self,
        written: &ast::Destination,
        mover: Option<&Expr>,
        span: Span,
    ) -> Option<Destination> {
        let found = self.pile_of(&written.pile, span);
        let at = written.at.as_ref().map_or(Some(At::Bottom), |place| self.place_in_pile(place));
        let (pile, of) = found?;
        if let Some(mover @ Expr { kind: ExprKind::Subject, .. }) = mover
            && written.pile.of.is_none()
        {
            let (who, pile) = (self.quoted(mover.span), &written.pile.name.text);
            let message = format!(
                "this moves `{who}` into its own `{pile}`: did you mean `{pile} of owner`?"
            );
            let hint = "a pile with no `of` is the subject's, and no entity can own itself";
            return self.error(written.pile.name.span, message, hint);
        }
        Some(Destination { pile, of, at: at?, swapping: written.swapping })
    }

    fn place_in_pile(&mut self, written: &ast::Expr) -> Option<At> {
        if let ast::ExprKind::Name(Name { text, .. }) = &written.kind
            && !self.is_named_value(text)
        {
            match text.as_str() {
                "top" => return Some(At::Top),
                "bottom" => return Some(At::Bottom),
                "random" => return Some(At::Random),
                _ => {}
            }
        }
        self.number(written).map(At::Place)
    }

    pub(super) fn trigger_use(
        &mut self,
        thing: &ast::Expr,
        target: &Option<ast::Expr>,
        with: &[ast::Argument],
        span: Span,
    ) -> Option<StatementKind> {
        self.report.uses_owners = true;
        let (thing, target) = (self.entity(thing), self.acted_on(target, "at", span));
        let with = self.with_for_any_thing(with);
        Some(StatementKind::TriggerUse { thing: thing?, target: target?, with: with? })
    }

    /// The values after the `with` of a `use`.
    pub fn with_for_any_thing(&mut self, written: &[ast::Argument]) -> Option<NamedArguments> {
        self.each_once(written, |scope, ast::Argument { name, value }| {
            let (names, text) = (scope.names, &name.text);
            let Some(takers) = names.use_parameters.get(text) else {
                scope.expr(value);
                // Any line that could not be read may have been a thing's.
                if !names.doubted.is_empty() || names.incomplete {
                    return None;
                }
                let message = format!("no thing's `use` has a parameter named `{text}`");
                let known = names.use_parameters.keys().map(String::as_str);
                let error =
                    scope.report.suggest(Diagnostic::error(name.span, message), text, known);
                return scope
                    .report
                    .fail(error.hint(format!("a `use` gets one from `takes {text}`")));
            };
            takers.iter().for_each(|(span, _)| scope.report.refer(name.span, *span));
            let types: Vec<_> = takers.iter().map(|(_, ty)| *ty).collect::<Option<_>>()?;
            let value = match types.iter().all(|ty| *ty == types[0]) {
                true => scope.typed(value, types[0])?,
                false => scope.expr(value)?,
            };
            if !types.contains(&value.ty) {
                let message = format!("no thing's `use` takes {} as `{text}`", described(value.ty));
                let error = Diagnostic::error(value.span, message);
                let first = format!("here it is {}", described(types[0]));
                return scope.report.fail(error.label(takers[0].0, first));
            }
            Some((text.clone(), value))
        })
    }

    /// Checks the values after a `with`, of which no two may have one name.
    fn each_once<T>(
        &mut self,
        written: &[ast::Argument],
        mut check: impl FnMut(&mut Self, &ast::Argument) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut given = HashMap::new();
        all(written.iter().map(|argument| {
            let Name { text, span } = &argument.name;
            let checked = check(self, argument)?;
            let Some(first) = given.insert(text, *span) else { return Some(checked) };
            let error = Diagnostic::error(*span, format!("`with` gives `{text}` twice"));
            self.report.fail(error.label(first, "first here"))
        }))
    }
}
