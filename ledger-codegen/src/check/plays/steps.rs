//! The steps of a play.

use super::start::Starts;
use super::*;
use crate::check::scope::{all, optional};

impl Scope<'_> {
    pub(super) fn step(&mut self, step: &ast::Step, starts: &mut Starts) -> Option<StepKind> {
        self.step_of_kind(&step.kind, step.line.span, starts)
    }

    fn step_of_kind(
        &mut self,
        kind: &ast::StepKind,
        span: Span,
        starts: &mut Starts,
    ) -> Option<StepKind> {
        Some(match kind {
            ast::StepKind::Make { name, making, team, look } => {
                let making = self.making(making, span);
                self.make(name, making, team, look)?
            }
            ast::StepKind::Answer(replies) => StepKind::Answer(self.answer(replies)?),
            ast::StepKind::Act(act) => StepKind::Act(self.act(act)?),
            ast::StepKind::Land(written) => {
                let act = self.act(written)?;
                if let (Deed::Ability(ability, _), ast::Deed::Ability(name)) =
                    (&act.deed, &written.deed)
                    && !self.catalog[*ability].travels
                {
                    let message =
                        format!("`{}` does not say `travels`, so it cannot `land`", name.text);
                    return self.error(
                        name.span,
                        message,
                        "its hits follow its body at once, unless it has the line `travels`",
                    );
                }
                StepKind::Land(act)
            }
            ast::StepKind::Advance(time) => StepKind::Advance(self.duration(time)?),
            ast::StepKind::AdvanceUntil { condition, most } => {
                let (most, condition) = (self.duration(most), self.until(condition));
                StepKind::AdvanceUntil { condition: condition?, most: most? }
            }
            ast::StepKind::RepeatUntil { condition, most } => {
                let (most, condition) = (self.number(most), self.until(condition));
                StepKind::RepeatUntil { condition: condition?, most: most? }
            }
            ast::StepKind::If(condition) => StepKind::If(self.condition(condition)?),
            ast::StepKind::Else(condition) => {
                StepKind::Else(optional(condition, |condition| self.condition(condition))?)
            }
            ast::StepKind::Loop(header) => StepKind::Loop(self.statement(header)?),
            ast::StepKind::Try(tried) => {
                StepKind::Try(self.step_of_kind(tried, span, starts)?.into())
            }
            ast::StepKind::Report(name, value) => {
                StepKind::Report(name.text.clone(), self.reported(name, value)?)
            }
            ast::StepKind::Statement(statement) => StepKind::Statement(self.statement(statement)?),
            ast::StepKind::Leave(who) => StepKind::Leave(self.entity(who)?),
            ast::StepKind::Save => StepKind::Save,
            ast::StepKind::Trade { buyer, trader, offer } => {
                let (buyer, trader) = (self.entity(buyer), self.entity(trader));
                StepKind::Trade { offer: self.any_offer(offer), buyer: buyer?, trader: trader? }
            }
            ast::StepKind::Restock(trader) => StepKind::Restock(self.entity(trader)?),
            ast::StepKind::Expect(written, origin) => {
                self.context = Context::without_dice(Owner::Play, "an expectation");
                let expectation = self.expectation(written, span)?;
                optional(origin, |origin| self.origin(origin, &expectation, starts))?;
                StepKind::Expect(expectation)
            }
            ast::StepKind::Error(names) => {
                for name in names {
                    if self.locals.find(&name.text).is_none()
                        && !self.names.shared.contains_key(&name.text)
                    {
                        self.bind(name, Kind::Local, None);
                    }
                }
                return None;
            }
            ast::StepKind::Seed(_) | ast::StepKind::Covers(_) | ast::StepKind::Reload(_) => {
                return None;
            }
        })
    }

    fn until(&mut self, condition: &ast::Expr) -> Option<Expr> {
        self.context = Context::without_dice(Owner::Play, "the condition after `until`");
        self.condition(condition)
    }

    pub(super) fn act(&mut self, written: &ast::Act) -> Option<Act> {
        let actor = self.entity(&written.actor);
        let targets = all(written.targets.iter().map(|target| self.entity(target)));
        let deed = match &written.deed {
            ast::Deed::Ability(name) => {
                let ability: AbilityId = self.resolve(name)?;
                Deed::Ability(
                    ability,
                    self.with(&written.with, &self.names.abilities[ability.0], &name.text)?,
                )
            }
            ast::Deed::Thing(thing) => {
                let (thing, with) = (self.entity(thing), self.with_for_any_thing(&written.with));
                Deed::Thing(thing?, with?)
            }
        };
        Some(Act { actor: actor?, deed, targets: targets? })
    }

    /// An offer's name where an unknown one is no error, but a refusal or a failed expectation.
    pub(super) fn any_offer(&mut self, name: &ast::Name) -> String {
        if let Some(span) = self.find_listed(&name.text, Kind::Offer) {
            self.report.refer(name.span, span);
        }
        name.text.clone()
    }

    fn make(
        &mut self,
        name: &Option<ast::Name>,
        making: Option<Making>,
        team: &Option<ast::Expr>,
        look: &Option<ast::Expr>,
    ) -> Option<StepKind> {
        let name = optional(name, |name| self.new_entity(name));
        self.context = Context::constant("a `team`");
        let team = optional(team, |team| match team.kind {
            ast::ExprKind::Number { value: Num::ZERO, .. } => self.error(
                team.span,
                "there is no `team 0`: teams count from 1",
                "for an entity with no team, leave `team` out",
            ),
            _ => self.whole(team, 1..=u32::MAX.into()),
        });
        self.context = Context::constant("a `look`");
        let look = optional(look, |look| self.whole(look, 0..=u64::MAX));
        Some(StepKind::Make { name: name?, making: making?, team: team?, look: look? })
    }

    fn new_entity(&mut self, name: &ast::Name) -> Option<LocalId> {
        let earlier = self.locals.find(&name.text).filter(|(_, earlier)| earlier.ty.is_some());
        let Some(first) = earlier.map(|(_, earlier)| earlier.name.span) else {
            return Some(self.bind(name, Kind::Entity, Some(Type::Entity)));
        };
        let message = format!("`{}` is already made, or named, in this play", name.text);
        let error = Diagnostic::error(name.span, message).label(first, "first here");
        self.report.fail(error.hint("give this entity another name"))
    }
}
