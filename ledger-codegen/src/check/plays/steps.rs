//! The steps of a play.

use super::start::Starts;
use super::*;
use crate::check::scope::{all, optional};

impl Scope<'_> {
    pub(super) fn step(&mut self, step: &ast::Step, starts: &mut Starts) -> Option<StepKind> {
        Some(match &step.kind {
            ast::StepKind::Make { name, archetype, team, look } => {
                self.make(name, archetype, team, look)?
            }
            ast::StepKind::Act(act) => StepKind::Act(self.act(act)?),
            ast::StepKind::Land(written) => {
                let act = self.act(written)?;
                if !self.catalog[act.ability].travels {
                    let message = format!(
                        "`{}` does not say `travels`, so it cannot `land`",
                        written.ability.text
                    );
                    return self.error(
                        written.ability.span,
                        message,
                        "its hits follow its body at once, unless it has the line `travels`",
                    );
                }
                StepKind::Land(act)
            }
            ast::StepKind::Advance(time) => StepKind::Advance(self.duration(time)?),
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
                let expectation = self.expectation(written, step.line.span)?;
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

    pub(super) fn act(&mut self, written: &ast::Act) -> Option<Act> {
        let (actor, ability) =
            (self.entity(&written.actor), self.resolve::<AbilityId>(&written.ability));
        let targets = all(written.targets.iter().map(|target| self.entity(target)));
        let with =
            self.with(&written.with, &self.names.abilities[ability?.0], &written.ability.text)?;
        Some(Act { actor: actor?, ability: ability?, targets: targets?, with })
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
        name: &ast::Name,
        archetype: &ast::Name,
        team: &Option<ast::Expr>,
        look: &Option<ast::Expr>,
    ) -> Option<StepKind> {
        let archetype = self.resolve(archetype);
        let earlier = self.locals.find(&name.text).filter(|(_, earlier)| earlier.ty.is_some());
        let name = match earlier.map(|(_, earlier)| earlier.name.span) {
            Some(first) => {
                let error = Diagnostic::error(
                    name.span,
                    format!("`{}` is already made, or named, in this play", name.text),
                );
                self.report
                    .fail(error.label(first, "first here").hint("give this entity another name"))
            }
            None => Some(self.bind(name, Kind::Entity, Some(Type::Entity))),
        };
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
        Some(StepKind::Make { name: name?, archetype: archetype?, team: team?, look: look? })
    }
}
