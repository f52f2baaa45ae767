//! The reads that give an entity, from which a further read can go on, and the tests after `is`.

use super::*;
use crate::check::limits;
use crate::check::names;
use crate::symbols::Kind;
use crate::syntax::ast::{self, Name};

impl Scope<'_> {
    /// `Effect.source`, or an effect's value that holds an entity, at the start of some fields.
    /// The outer `None` means that they start with neither, and the inner an error.
    pub(super) fn entity_of_effect(&mut self, fields: &[Name]) -> Option<Option<Reading>> {
        let [effect, name, ..] = fields else { return None };
        let named = self.names.find(&effect.text, Kind::Effect)?;
        let reading = match self.effect_value(EffectId(named.index), name) {
            Some(Some((reading, ty))) => (ty == Type::Entity).then_some(Some(reading))?,
            Some(None) => None,
            None => {
                (name.text == "source").then_some(Some(Reading::SourceOf(EffectId(named.index))))?
            }
        };
        self.report.refer(effect.span, named.span);
        self.report.uses_owners |= reading.is_some();
        Some(reading)
    }

    /// `who.Pile(e)`, or with no `who`, the subject's.
    pub(super) fn pile_member(
        &mut self,
        who: Option<&ast::Expr>,
        name: &Name,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Option<Expr> {
        let of = match who {
            Some(who) => self.entity(who),
            None => {
                self.subject(span, || format!("say whose it is, as in `hero.{}(1)`", name.text))
            }
        };
        let pile = self.resolve(name)?;
        let place = self.arguments(name, arguments, &[("place", Type::Number)], span)?.pop()?;
        let of = of?;
        self.may_read(Reach::World, "the members of a pile", span)?;
        self.linked(ExprKind::PileMember { of: of.into(), pile, place: place.into() }, span)
    }

    /// An entity that is read from another. Later passes recurse over a chain, so it has a limit.
    pub(super) fn linked(&mut self, kind: ExprKind, span: Span) -> Option<Expr> {
        let (expr, mut links) = (Expr { kind, ty: Type::Entity, span }, 0);
        expr.walk(&mut |part| {
            let is_read = matches!(part.kind, ExprKind::Read(..) | ExprKind::PileMember { .. });
            links += usize::from(is_read && part.ty == Type::Entity);
        });
        if links > limits::NESTING {
            let error =
                limits::exceeded(span, "a chain of reads", limits::NESTING, "entities in it");
            return self.report.fail(error.hint("name a part of it with `let`"));
        }
        Some(expr)
    }

    /// What follows `is`.
    pub(super) fn status(&mut self, status: &ast::Status) -> Option<Reading> {
        match status {
            ast::Status::Alive => Some(Reading::Alive),
            ast::Status::Dead => Some(Reading::Dead),
            ast::Status::Busy => Some(Reading::Busy),
            ast::Status::In(pile) => self.resolve(pile).map(Reading::IsIn),
            ast::Status::Of(name)
                if name.text == "placed" && !self.may_be_declared("placed", &[Kind::Archetype]) =>
            {
                Some(Reading::Placed)
            }
            ast::Status::Of(name) => self.archetype_tested(name).map(Reading::IsOf),
        }
    }

    fn archetype_tested(&mut self, name: &Name) -> Option<ArchetypeId> {
        let (names, text) = (self.names, name.text.as_str());
        let hint = match names.shared.get(text).or(names.tags.get(text)) {
            _ if names.is_in_doubt(text) || names.find(text, Kind::Archetype).is_some() => {
                self.report.uses_owners = true;
                return self.resolve(name);
            }
            Some(names::Named { kind: Kind::Pile, .. }) => format!("write `is in {text}`"),
            Some(names::Named { kind: Kind::Effect | Kind::Tag, .. }) => {
                format!("write `has {text}`")
            }
            _ => "what follows `is` is `alive`, `dead`, `busy`, `placed`, `in` and a pile, or an archetype"
                .to_owned(),
        };
        let error = Diagnostic::error(name.span, format!("`{text}` is no state and no archetype"));
        let known = names.of_kind(Kind::Archetype).chain(["alive", "dead", "busy", "placed"]);
        let error = self.report.suggest(error, text, known);
        self.report.fail(if error.hints.is_empty() { error.hint(hint) } else { error })
    }
}
