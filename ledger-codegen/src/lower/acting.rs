//! The statements that set off an ability: `act`, `use` and `trigger`.

use quote::quote;

use super::Ops;
use super::form::Code;
use crate::model::*;

impl Ops<'_, '_> {
    /// It gives whether the act was done.
    pub(super) fn attempt(&mut self, doing: &Doing, at: &Aimed) -> Code {
        let actor = self.scope.subject();
        match doing {
            Doing::Ability(ability, with) => {
                let (attempted, targets) = (self.argument("attempted", ability), self.aimed(at));
                Code::change("attempt", [actor, self.call_of(ability, attempted, with), targets])
            }
            Doing::Thing(thing, with) => {
                let (thing, targets) = (self.argument("thing", thing), self.aimed(at));
                Code::change("attempt_use", [actor, thing, targets, self.named_arguments(with)])
            }
        }
    }

    pub(super) fn trigger(&mut self, ability: &Expr, target: &Expr, with: &Arguments) -> Code {
        let (triggered, target) =
            (self.argument("triggered", ability), self.argument("target", target));
        Code::change(
            "trigger",
            [self.scope.subject(), self.call_of(ability, triggered, with), target],
        )
    }

    pub(super) fn trigger_same(&mut self, target: Option<&Expr>) -> Code {
        let target = Code::option(target.map(|target| self.argument("target", target)));
        Code::change("trigger_same", [self.scope.subject(), self.scope.borrowed(), target])
    }

    /// The call of an ability, if `value`, which is that ability lowered, is not `none`.
    fn call_of(&mut self, ability: &Expr, value: Code, with: &Arguments) -> Code {
        match ability.kind {
            ExprKind::AbilityName(Some(id)) => Code::option(Some(self.ability_call(id, with))),
            _ => value.method("map", [Code::word(quote!(AbilityCall::new))]),
        }
    }

    fn aimed(&mut self, at: &Aimed) -> Code {
        match at {
            Aimed::Each(targets) => {
                let each = targets.iter().zip(1..);
                Code::Array(
                    each.map(|(it, number)| self.argument(&format!("target_{number}"), it))
                        .collect(),
                )
            }
            Aimed::Group(members) => {
                let members = self.members(members);
                self.worked_out("group", members)
            }
        }
    }
}
