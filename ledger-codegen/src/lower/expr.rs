//! Expressions.

use quote::quote;

use super::form::Code;
use super::names::{self, plain};
use super::{Frame, Scope};
use crate::model::*;

impl Scope<'_> {
    pub fn expr(&self, expr: &Expr) -> Code {
        if let Some(copy) = self.copy_of(expr) {
            return Code::word(copy);
        }
        if let Some(cell) = self.cell(expr) {
            return cell;
        }
        let (names, me) = (&self.lowerer.names, || Code::word(quote!(me)));
        let all = |arguments: &[Expr]| arguments.iter().map(|it| self.expr(it)).collect::<Vec<_>>();
        match &expr.kind {
            ExprKind::Literal(value) => self.number(*value, expr),
            ExprKind::Const(constant) => self.number(self.lowerer.catalog[*constant].value, expr),
            ExprKind::Member(_, index) => self.number((index + 1).into(), expr),
            ExprKind::Truth(truth) => Code::word(truth),
            ExprKind::Local(local) => Code::word(&self.locals[local.0]),
            ExprKind::Parameter(index) => {
                let slot = self.own_slot(*index, false);
                let kept = match self.frame {
                    Frame::Act(_) | Frame::Hit(_) => {
                        Code::word(quote!(act)).method("value", [slot])
                    }
                    Frame::Applying(_) => Code::word(quote!(applying)).method("value", [slot]),
                    _ => Code::read("value", [me(), slot]),
                };
                from_kept(expr.ty, kept)
            }
            ExprKind::Kept(index) => {
                from_kept(expr.ty, Code::read("value", [me(), self.own_slot(*index, true)]))
            }
            ExprKind::Nobody => Code::word(quote!(NOBODY)),
            ExprKind::Thing if matches!(self.frame, Frame::Act(_) | Frame::Hit(_)) => {
                Code::word(quote!(act)).method("thing", [])
            }
            ExprKind::Thing => self.happening().method("thing", []),
            ExprKind::Subject => self.subject(),
            ExprKind::Source if matches!(self.frame, Frame::Applying(_)) => {
                Code::word(quote!(applying.source))
            }
            ExprKind::Source => Code::read("source", [me()]),
            ExprKind::Actor => self.happening().field("actor"),
            ExprKind::Target => match self.frame {
                Frame::Act(ability) if ability.aim == Aim::Own => self.subject(),
                Frame::Act(_) | Frame::Hit(_) => Code::word(quote!(act.target)),
                _ => self.happening().field("target"),
            },
            ExprKind::Stacks => Code::read("stacks", [me()]),
            ExprKind::Remaining => Code::read("remaining", [me()]),
            ExprKind::Amount => self.happening().field("amount"),
            ExprKind::Excess => self.happening().field("excess"),
            ExprKind::Original => self.happening().field("original"),
            ExprKind::Count => self.happening().field("details").field("count"),
            ExprKind::Paid(pool) => Code::word(quote!(act)).method("paid", [names.code(*pool)]),
            ExprKind::AbilityName(Some(ability)) => Code::option(Some(names.code(*ability))),
            ExprKind::AbilityName(None) => Code::word(quote!(None::<Ability>)),
            ExprKind::CurrentAbility => self.happening().field("ability"),
            ExprKind::Tagged(tag) => self.current_tags().method("has", [names.code(*tag)]),
            ExprKind::Now => Code::read("now", []),
            ExprKind::Drew(outcome) => {
                Code::read("drew", [Code::option(outcome.as_ref().map(Code::word))])
            }
            ExprKind::Read(who, reading) => {
                self.reading_of(who, |who| self.reading(who, reading, expr.ty))
            }
            ExprKind::GroupCount(Members::Targets) => {
                Code::word(quote!(act)).method("target_count", [])
            }
            ExprKind::GroupCount(Members::All) => Code::read("living_count", []),
            ExprKind::GroupCount(Members::Of(group, who)) => self.reading_of(who, |who| {
                Code::read("group_count", [names::case("Group", group), who])
            }),
            ExprKind::GroupCount(Members::Pile(pile, of)) => {
                self.reading_of(of, |of| self.reading(of, &Reading::PileCount(*pile), expr.ty))
            }
            ExprKind::PileMember { of, pile, place } => self.reading_of(of, |of| {
                self.reading_as("place", place, |place| {
                    Code::read("member", [of, names.code(*pile), place])
                })
            }),
            ExprKind::GroupCount(Members::Near(near)) => {
                self.near(near).method("count", [Code::word(quote!(world))])
            }
            ExprKind::Distance(from, to) => self.distance(from, to),
            ExprKind::Not(inner) => Code::Not(self.expr(inner).into()),
            // A number that is tuned across 0 must not change the code.
            ExprKind::Negate(inner)
                if self.table().is_some() && matches!(inner.kind, ExprKind::Literal(_)) =>
            {
                self.number(self.constant(expr).unwrap_or_default(), expr)
            }
            ExprKind::Negate(inner) => Code::Negate(self.expr(inner).into()),
            ExprKind::Binary(operator, left, right) if self.is_checked(expr) => {
                let function = if *operator == BinaryOp::Divide { "divide" } else { "modulo" };
                self.checked(Code::plain(plain(function), [self.expr(left), self.expr(right)]))
            }
            ExprKind::Binary(BinaryOp::Multiply, left, right)
                if matches!(right.kind, ExprKind::Stacks) =>
            {
                self.expr(left).method("times", [self.expr(right)])
            }
            ExprKind::Binary(operator, left, right) => {
                self.expr(left).binary(*operator, self.expr(right))
            }
            ExprKind::If { condition, then, otherwise } => {
                Code::If([condition, then, otherwise].map(|it| self.expr(it)).into())
            }
            ExprKind::Function(function, arguments) => self.function(*function, all(arguments)),
            ExprKind::Formula(formula, arguments) => {
                let call = self.formula(*formula, all(arguments));
                if self.is_checked(expr) { self.checked(call) } else { call }
            }
            ExprKind::Table(table, place) => self.look_up(*table, place),
            ExprKind::Routine(routine, arguments) if matches!(self.frame, Frame::Play) => {
                self.routine_in_play(*routine, all(arguments), expr.ty)
            }
            ExprKind::Routine(routine, arguments) => self.routine(*routine, arguments),
        }
    }

    /// An expression as the whole of a function that cannot stop early.
    pub fn whole_value(&self, expr: &Expr) -> Code {
        self.never_stopping(self.expr(expr))
    }

    /// The same, as the number that is kept of it.
    pub(super) fn whole_kept_value(&self, expr: &Expr) -> Code {
        // An entity has no default to give if it stops, but its number has.
        match expr.ty == Type::Entity {
            true => self.never_stopping(to_kept(expr.ty, self.expr(expr))),
            false => to_kept(expr.ty, self.whole_value(expr)),
        }
    }

    fn never_stopping(&self, value: Code) -> Code {
        if !value.may_stop() {
            return value;
        }
        let flow = [Code::closure(quote!(world), value.flow())];
        match self.is_block {
            true => Code::change("call", flow).method("unwrap_or_default", []),
            false => Code::change("quietly", flow),
        }
    }

    /// Whether this one operation can go wrong, and so gives a `Checked`.
    pub(super) fn is_checked(&self, expr: &Expr) -> bool {
        // Where a number cannot be tuned, a plain divisor is known.
        let is_known = |divisor: &Expr| {
            let is_plain = |it: &Expr| {
                !matches!(
                    it.kind,
                    ExprKind::Function(..)
                        | ExprKind::Formula(..)
                        | ExprKind::If { .. }
                        | ExprKind::Binary(BinaryOp::Mod, ..)
                )
            };
            self.has_no_world()
                && self.table().is_none()
                && !divisor.any(|it| !is_plain(it))
                && self.constant(divisor).is_some_and(|it| it != Num::ZERO)
        };
        match &expr.kind {
            ExprKind::Binary(BinaryOp::Divide | BinaryOp::Mod, _, divisor) => {
                self.records_faults() && !is_known(divisor)
            }
            ExprKind::Function(function, _) => {
                matches!(function, Function::Sqrt | Function::Pow | Function::Power | Function::Log)
            }
            ExprKind::Formula(formula, _) => self.is_formula_checked(*formula),
            _ => false,
        }
    }

    fn records_faults(&self) -> bool {
        self.is_block || matches!(self.frame, Frame::Formula | Frame::PublicFormula)
    }

    fn checked(&self, operation: Code) -> Code {
        match (self.records_faults(), self.is_block) {
            (true, true) => operation.method("or_fault", [Code::word(quote!(world))]),
            (true, false) => operation.method("or_fault", [Code::word(quote!(fault))]),
            (false, _) => operation.field("value"),
        }
    }

    fn function(&self, function: Function, mut arguments: Vec<Code>) -> Code {
        let name = format!("{function:?}").to_lowercase();
        match function {
            Function::Min | Function::Max => {
                let first = arguments.remove(0);
                arguments.into_iter().fold(first, |all, next| all.method(&name, [next]))
            }
            Function::Clamp
            | Function::Abs
            | Function::Floor
            | Function::Ceil
            | Function::Round => arguments.remove(0).method(&name, arguments),
            Function::TwoWay(size) => {
                let [rows, columns] = size.map(super::numbers::integer);
                arguments.push(Code::Word(quote!([#rows, #columns])));
                arguments.remove(0).method("two_way", arguments)
            }
            Function::Sqrt | Function::Pow => self.checked(Code::plain(plain(&name), arguments)),
            Function::Power | Function::Log => {
                let name = plain(&name);
                self.checked(Code::plain(quote!(real::#name), arguments))
            }
            Function::Chance | Function::Roll | Function::Dice => {
                Code::using(plain(&name), arguments)
            }
        }
    }

    fn formula(&self, formula: FormulaId, mut arguments: Vec<Code>) -> Code {
        if self.has_no_world() {
            let name = self.lowerer.names.formula(formula);
            return Code::plain(quote!(formulas::#name), arguments);
        }
        arguments.push(Code::word(quote!(world)));
        Code::plain(
            self.beside(
                &self.lowerer.names.prefixed("formula", &self.lowerer.catalog[formula].head),
            ),
            arguments,
        )
    }

    pub(super) fn routine(&self, id: RoutineId, arguments: &[Expr]) -> Code {
        let routine = &self.lowerer.catalog[id];
        let function = self.beside(&self.lowerer.names.prefixed("routine", &routine.head));
        let arguments = arguments.iter().map(|argument| self.expr(argument));
        Code::Try(
            Code::using(
                function,
                arguments.chain(routine.uses_caller.then(|| self.caller())).collect::<Vec<_>>(),
            )
            .into(),
        )
    }

    /// One that is given an entity which the world has forgotten gives a default.
    fn routine_in_play(&self, id: RoutineId, arguments: Vec<Code>, returns: Type) -> Code {
        let name = self.lowerer.names.routine(id);
        let given: Vec<_> = (0..arguments.len())
            .map(|place| self.variables.passing(&format!("given_{place}")))
            .collect();
        let call = Code::using(
            quote!(routines_in_plays::#name),
            given.iter().map(Code::word).collect::<Vec<_>>(),
        );
        let run = Code::word(quote!(world)).method(
            if self.is_block { "run" } else { "ask" },
            [Code::closure(quote!(world), call)],
        );
        let value = match returns {
            Type::Entity => run.method("unwrap_or", [Code::word(quote!(NOBODY))]),
            _ => run.method("unwrap_or_default", []),
        };
        given
            .into_iter()
            .zip(arguments)
            .rfold(value, |rest, (name, argument)| Code::With(name, [argument, rest].into()))
    }

    /// The constant that holds the index of one of its own parameters or kept values.
    pub(super) fn own_slot(&self, index: usize, is_kept: bool) -> Code {
        let (name, place) = match self.frame {
            Frame::Act(ability) | Frame::Hit(ability) => (&ability.parameters[index].name, index),
            Frame::Applying(effect) | Frame::Held(effect) | Frame::Rule(effect, _) if is_kept => {
                (&effect.keeps[index].name, effect.parameters.len() + index)
            }
            Frame::Applying(effect) | Frame::Held(effect) | Frame::Rule(effect, _) => {
                (&effect.parameters[index].name, index)
            }
            Frame::Formula
            | Frame::PublicFormula
            | Frame::Entity
            | Frame::Routine
            | Frame::Play => {
                unreachable!("only abilities and effects have values")
            }
        };
        // A row has no module of its own to name its values in.
        if self.lowerer.is_sharing() {
            return Code::Word(super::integer(place));
        }
        let name = names::variant(name);
        Code::word(quote!(value::#name))
    }

    /// The same, for a value of any ability or effect.
    pub fn slot(&self, kind: &str, head: &Head, name: &str, index: usize) -> Code {
        if matches!(self.frame, Frame::Play) || self.lowerer.is_row(head) {
            return Code::Word(super::integer(index));
        }
        let (module, name) =
            (self.beside(&self.lowerer.names.prefixed(kind, head)), names::variant(name));
        Code::word(quote!(#module::value::#name))
    }
}

pub(super) fn to_kept(ty: Type, value: Code) -> Code {
    match ty {
        Type::Condition | Type::Ability | Type::Entity => value.method("to_kept", []),
        Type::Number | Type::Duration | Type::Instance => value,
    }
}

pub(super) fn from_kept(ty: Type, kept: Code) -> Code {
    match ty {
        Type::Condition => Code::plain(quote!(bool::from_kept), [kept]),
        Type::Ability => Code::plain(quote!(Option::<Ability>::from_kept), [kept]),
        Type::Entity => Code::read("kept_entity", [kept]),
        Type::Number | Type::Duration | Type::Instance => kept,
    }
}
