//! Blocks and statements.

use std::collections::HashSet;

use proc_macro2::Ident;
use quote::quote;

use super::expr::to_kept;
use super::form::{Code, Function, Op};
use super::loops::Loop;
use super::{Frame, Scope, names};
use crate::model::*;

/// The ops of one list of statements, as they are written.
pub struct Ops<'s, 'a> {
    pub(super) scope: &'s Scope<'a>,
    /// The locals that some `set` changes, or `None` if any may be.
    set: Option<&'s HashSet<LocalId>>,
    gives_value: bool,
    pub ops: Vec<Op<'a>>,
}

impl<'a> Scope<'a> {
    /// A block that gives no value.
    pub fn body(&self, statements: &'a [Statement]) -> Function<'a> {
        let mut function = self.function_of(statements, true);
        if !matches!(function.ops.last(), Some(Op::Return(_))) {
            function.ops.push(Op::Return(Code::word(quote!(Ok(())))));
        }
        function
    }

    pub fn routine_body(&self, routine: &'a Routine) -> Function<'a> {
        let body = if routine.returns.is_some() {
            self.function_of(&routine.body.statements, false)
        } else {
            self.body(&routine.body.statements)
        };
        let parameters = routine.body.locals[..routine.parameter_count].iter().zip(&self.locals);
        let given =
            parameters.filter(|(it, _)| it.ty != Type::Entity).map(|(_, name)| name.clone());
        Function { is_call: true, given: given.collect(), ..body }
    }

    /// A value that gets a name or is returned, which explanations show.
    fn noted(&self, ty: Type, value: Code) -> Code {
        match ty {
            _ if matches!(self.frame, Frame::Play) => value,
            Type::Number | Type::Condition => Code::plain(quote!(noted), [value]),
            Type::Duration => Code::plain(quote!(noted_time), [value]),
            Type::Entity | Type::Ability | Type::Instance => value,
        }
    }

    /// For a step of a play.
    pub fn ops(&self) -> Ops<'_, 'a> {
        Ops { scope: self, set: None, gives_value: false, ops: Vec::new() }
    }

    pub(super) fn function_of(&self, statements: &'a [Statement], is_plain: bool) -> Function<'a> {
        let (mut set, mut is_call) = (HashSet::new(), false);
        let mut note = |statement: &Statement| match statement.kind {
            StatementKind::Together(_) => is_call = true,
            StatementKind::Set(Place::Local(local), _) => _ = set.insert(local),
            StatementKind::For { .. } | StatementKind::Ask { .. } => statement.walk(&mut |inner| {
                is_call |= matches!(inner.kind, StatementKind::Prevent | StatementKind::Refuse(_));
            }),
            _ => {}
        };
        statements.iter().for_each(|statement| statement.walk(&mut note));
        let ops = Ops { scope: self, set: Some(&set), gives_value: !is_plain, ops: Vec::new() };
        Function { ops: ops.list(statements, true), is_call, given: Vec::new() }
    }
}

impl<'a> Ops<'_, 'a> {
    pub(super) fn list(&self, statements: &'a [Statement], is_whole_block: bool) -> Vec<Op<'a>> {
        let mut list = Ops { ops: Vec::new(), ..*self };
        for (place, statement) in statements.iter().enumerate() {
            list.ops.push(Op::Step(&statement.line));
            let StatementKind::Make { ref making, result: Some(local) } = statement.kind else {
                list.statement(statement);
                continue;
            };
            // If the `make` is skipped as too deep, so is the rest of its list.
            let (name, made) = (self.name(local), list.make(making));
            if self.gives_value {
                list.bind(
                    local,
                    Code::Try(made.method("ok_or", [Code::word(quote!(Stop))]).into()),
                );
            } else if is_whole_block {
                list.ops.push(Op::LetFound(name, made));
                list.ops.extend(self.rebound(local));
            } else {
                let rest = self
                    .rebound(local)
                    .into_iter()
                    .chain(self.list(&statements[place + 1..], false));
                list.ops.push(Op::If(
                    vec![(None, Code::Found(name, made.into()), rest.collect())],
                    Vec::new(),
                ));
                break;
            }
        }
        list.ops
    }

    pub fn statement(&mut self, statement: &'a Statement) {
        let Some(when) = &statement.when else { return self.always(&statement.kind) };
        let mut inner = Ops { ops: Vec::new(), ..*self };
        inner.always(&statement.kind);
        self.ops.push(Op::If(vec![(None, self.scope.expr(when), inner.ops)], Vec::new()));
    }

    /// An argument of a call that has the world. One that itself takes that is worked out first.
    pub fn argument(&mut self, name: &str, expr: &Expr) -> Code {
        self.worked_out(name, self.scope.expr(expr))
    }

    pub(super) fn worked_out(&mut self, name: &str, value: Code) -> Code {
        if !value.takes_world() {
            return value;
        }
        let name = self.scope.variables.passing(name);
        self.ops.push(Op::Let { name: name.clone(), is_set: false, value });
        Code::word(name)
    }

    /// What follows `up to`.
    fn most(&mut self, up_to: &Option<Expr>) -> Code {
        Code::option(up_to.as_ref().map(|most| self.argument("most", most)))
    }

    fn always(&mut self, kind: &'a StatementKind) {
        let scope = self.scope;
        let (names, cause, me) = (&scope.lowerer.names, scope.cause(), Code::word(quote!(me)));
        let adjust = |method, value| scope.happening().method(method, [scope.expr(value)]);
        let call = match kind {
            StatementKind::Change { change, amount, target, by, tags, result } => {
                let (amount, target) =
                    (self.argument("amount", amount), self.argument("target", target));
                let cause = self.cause_by(by);
                let cause = self.tagged(cause, tags);
                let call = match *change {
                    Change::Deal => Code::change("deal", [cause, target, amount]),
                    Change::Heal => Code::change("heal", [cause, target, amount]),
                    Change::Gain(pool) => {
                        Code::change("gain", [cause, names.code(pool), target, amount])
                    }
                    Change::Lose(pool) => {
                        Code::change("lose", [cause, names.code(pool), target, amount])
                    }
                    Change::Raise(event) => {
                        Code::change("raise", [cause, names.code(event), target, amount])
                    }
                };
                let call = if result.is_some() { scope.noted(Type::Number, call) } else { call };
                return self.keep(*result, call);
            }
            StatementKind::Apply { effect, target, by, duration, stacks, with, result } => {
                let (target, cause) = (self.argument("target", target), self.cause_by(by));
                let more = [("for_time", "duration", duration), ("stacks", "stacks", stacks)];
                let more = more.map(|(method, name, value)| {
                    value.as_ref().map(|value| (method, self.argument(name, value)))
                });
                let plain = self.application(*effect, with);
                let application = more
                    .into_iter()
                    .flatten()
                    .fold(plain, |all, (method, value)| all.method(method, [value]));
                return self.keep(*result, Code::change("apply", [cause, target, application]));
            }
            StatementKind::RemoveSelf { stacks: None } => Code::change("remove_self", [cause, me]),
            StatementKind::RemoveSelf { stacks: Some(stacks) } => {
                Code::change("remove_own_stacks", [cause, me, self.argument("stacks", stacks)])
            }
            StatementKind::Remove { effect, target, stacks } => {
                let stacks = stacks.as_ref().map(|stacks| self.argument("stacks", stacks));
                let function = if stacks.is_some() { "remove_stacks" } else { "remove" };
                let arguments = [cause, names.code(*effect), self.argument("target", target)];
                Code::change(function, arguments.into_iter().chain(stacks).collect::<Vec<_>>())
            }
            StatementKind::RemoveHaving { all, having, target, up_to } => {
                let (target, up_to) = (self.argument("target", target), self.most(up_to));
                let function = if *all { "remove_all_having" } else { "remove_having" };
                Code::change(function, [cause, target, up_to, scope.test_of_tags([having])])
            }
            StatementKind::Copy { passes, which, from, to, up_to } => {
                let (from, to) = (self.argument("from", from), self.argument("to", to));
                let (verb, up_to) = (if *passes { "pass" } else { "copy" }, self.most(up_to));
                match which {
                    Which::Effect(id) => Code::change(
                        &format!("{verb}_effect"),
                        [cause, names.code(*id), from, to, up_to],
                    ),
                    Which::Having(tags) => Code::change(
                        &format!("{verb}_having"),
                        [cause, from, to, up_to, scope.test_of_tags([tags])],
                    ),
                }
            }
            StatementKind::RemoveInstance(local) => {
                Code::change("remove_instance", [Code::word(self.name(*local))])
            }
            StatementKind::Trigger { ability, target, with } => self.trigger(ability, target, with),
            StatementKind::TriggerSame(target) => self.trigger_same(target.as_ref()),
            StatementKind::Act { doing, at, result } => {
                let call = self.attempt(doing, at);
                return self.keep(*result, call);
            }
            StatementKind::Restock(who) => Code::change("restock", [self.argument("target", who)]),
            StatementKind::Interrupt(target) => {
                Code::change("interrupt", [cause, self.argument("target", target)])
            }
            StatementKind::Reset(ability, target) => {
                Code::change("reset", [self.argument("target", target), names.code(*ability)])
            }
            StatementKind::Restart(ability, target) => {
                Code::change("restart", [self.argument("target", target), names.code(*ability)])
            }
            StatementKind::RestartRefill(pool, target) => {
                Code::change("restart_refill", [self.argument("target", target), names.code(*pool)])
            }
            StatementKind::HastenCooldown { delays, ability, target, by } => Code::change(
                if *delays { "delay" } else { "hasten" },
                [self.argument("target", target), names.code(*ability), self.argument("by", by)],
            ),
            StatementKind::HastenRefill { delays, pool, target, by } => Code::change(
                if *delays { "delay_refill" } else { "hasten_refill" },
                [self.argument("target", target), names.code(*pool), self.argument("by", by)],
            ),
            StatementKind::Place(placings) => self.place(placings),
            StatementKind::Unplace(who) => Code::change("unplace", [self.argument("target", who)]),
            StatementKind::Make { making, .. } => self.make(making),
            StatementKind::Kill { target, by, tags } => {
                let (target, cause) = (self.argument("target", target), self.cause_by(by));
                Code::change("kill", [self.tagged(cause, tags), target])
            }
            StatementKind::Leave(target) => {
                Code::change("leave", [self.argument("target", target)])
            }
            StatementKind::Move { target, into, by, tags, result } => {
                let call = self.move_to(target, into.as_ref(), by, tags);
                return self.keep(*result, call);
            }
            StatementKind::Swap { one, other, by, tags, result } => {
                let (one, other) = (self.argument("one", one), self.argument("other", other));
                let call = Code::change("swap", [self.cause_of_move(by, tags), one, other]);
                return self.keep(*result, call);
            }
            StatementKind::Shuffle(pile, of) => {
                Code::change("shuffle", [names.code(*pile), self.argument("owner", of)])
            }
            StatementKind::TriggerUse { thing, target, with } => {
                let (thing, target) =
                    (self.argument("thing", thing), self.argument("target", target));
                Code::change(
                    "trigger_use",
                    [scope.subject(), thing, target, self.named_arguments(with)],
                )
            }
            StatementKind::AskChoice { choice, question, result } => {
                let call = self.ask_choice(*choice, question, *result);
                return self.keep(*result, call);
            }
            StatementKind::Revive { target, life } => Code::change(
                "revive",
                [self.argument("target", target), self.argument("life", life)],
            ),
            StatementKind::Draw(draw, who) => {
                Code::change("draw", [names.code(*draw), self.argument("target", who)])
            }
            StatementKind::Let(local, value) => {
                return self.bind(*local, scope.noted(value.ty, scope.expr(value)));
            }
            StatementKind::Set(place, value) => return self.set(place, value),
            StatementKind::Call(routine, arguments) => scope.routine(*routine, arguments),
            StatementKind::Return(value) => {
                let value = value.as_ref().map_or(Code::word(quote!(())), |value| {
                    scope.noted(value.ty, scope.expr(value))
                });
                return self.ops.push(Op::Return(value.flow()));
            }
            StatementKind::If { branches, otherwise } => {
                let branches = branches.iter().enumerate().map(
                    |(place, Stated { value: (test, body), line })| {
                        ((place > 0).then_some(line), scope.expr(test), self.list(body, false))
                    },
                );
                let otherwise = otherwise.as_ref().map(|it| self.list(&it.value, false));
                return self.ops.push(Op::If(branches.collect(), otherwise.unwrap_or_default()));
            }
            StatementKind::Repeat { times, body } => return self.repeat(times, body),
            StatementKind::For { one, name, members, sorting, up_to, when, body } => {
                let each = Loop { name: *name, members, when: when.as_ref(), body };
                return match one {
                    true => self.for_one(each),
                    false => self.for_each(each, sorting.as_ref(), up_to.as_ref()),
                };
            }
            StatementKind::Ask { name, members, how_many, question, when, body } => {
                let each = Loop { name: *name, members, when: when.as_ref(), body };
                return self.ask(each, how_many.as_ref(), question);
            }
            StatementKind::Together(body) => return self.together(body),
            StatementKind::Afterwards(body) => return self.afterwards(body),
            StatementKind::Scale(factor) => adjust("scale", factor),
            StatementKind::Reduce(flat) => adjust("reduce", flat),
            StatementKind::Add(flat) => adjust("add", flat),
            StatementKind::Tag(tags) | StatementKind::Untag(tags) => {
                let method = if matches!(kind, StatementKind::Tag(_)) { "tag" } else { "untag" };
                let each =
                    |tag: &TagId| Op::Do(scope.happening().method(method, [names.code(*tag)]));
                return self.ops.extend(tags.iter().map(each));
            }
            StatementKind::Prevent => {
                return self.ops.push(Op::Return(scope.happening().method("prevent", [])));
            }
            StatementKind::Refuse(reason) => {
                return self
                    .ops
                    .push(Op::Return(scope.happening().method("refuse", [names.code(*reason)])));
            }
        };
        self.ops.push(Op::Do(call));
    }

    fn set(&mut self, place: &Place, value: &Expr) {
        let (scope, names) = (self.scope, &self.scope.lowerer.names);
        let mut of = |function, who, about: Option<Code>| {
            let arguments =
                [Some(self.argument("target", who)), about, Some(self.argument("value", value))];
            Op::Do(Code::change(function, arguments.into_iter().flatten().collect::<Vec<_>>()))
        };
        let op = match place {
            Place::Local(local) => {
                Op::Set(self.name(*local), scope.noted(value.ty, scope.expr(value)))
            }
            Place::Kept(index) => {
                let value = to_kept(value.ty, self.argument("value", value));
                Op::Do(Code::change(
                    "set_value",
                    [Code::word(quote!(me)), scope.own_slot(*index, true), value],
                ))
            }
            Place::Amount => Op::Do(scope.happening().method("set_amount", [scope.expr(value)])),
            Place::Count => Op::Do(scope.happening().method("set_count", [scope.expr(value)])),
            Place::StatBase(who, stat) => of("set_base", who, Some(names.code(*stat))),
            Place::Pool(who, pool) => of("set_pool", who, Some(names.code(*pool))),
            Place::Team(who) => of("set_team", who, None),
            Place::Owner(who) => of("set_owner", who, None),
            Place::DrawCount(who, draw) => of("set_draw_count", who, Some(names.code(*draw))),
            Place::Xp(who) => of("set_xp", who, None),
        };
        self.ops.push(op);
    }

    /// An ability with its `with`. A play uses the ability's struct, as a game would, but a row may have none.
    pub fn ability_call(&mut self, id: AbilityId, with: &Arguments) -> Code {
        let (ability, variant) =
            (&self.scope.lowerer.catalog[id], self.scope.lowerer.names.code(id));
        match self.scope.frame {
            Frame::Play if !self.scope.lowerer.is_row(&ability.head) => {
                self.record("abilities", &ability.head, &ability.parameters, with)
            }
            _ => self.giving(
                Code::plain(quote!(AbilityCall::new), [variant]),
                "ability",
                &ability.head,
                &ability.parameters,
                with,
            ),
        }
    }

    fn application(&mut self, id: EffectId, with: &Arguments) -> Code {
        let (effect, variant) =
            (&self.scope.lowerer.catalog[id], self.scope.lowerer.names.code(id));
        match self.scope.frame {
            Frame::Play if !self.scope.lowerer.is_row(&effect.head) => Code::plain(
                quote!(Application::from),
                [self.record("effects", &effect.head, &effect.parameters, with)],
            ),
            _ => self.giving(
                Code::plain(quote!(Application::new), [variant]),
                "effect",
                &effect.head,
                &effect.parameters,
                with,
            ),
        }
    }

    fn giving(
        &mut self,
        plain: Code,
        kind: &str,
        head: &Head,
        parameters: &[Parameter],
        with: &Arguments,
    ) -> Code {
        with.iter().fold(plain, |call, (index, value)| {
            let slot = self.scope.slot(kind, head, &parameters[*index].name, *index);
            let given = self.argument(&format!("argument_{}", index + 1), value);
            call.method("giving", [slot, to_kept(value.ty, given)])
        })
    }

    fn record(
        &mut self,
        module: &str,
        head: &Head,
        parameters: &[Parameter],
        with: &Arguments,
    ) -> Code {
        let (module, name, fields) =
            (names::plain(module), names::type_name(&head.name), names::fields(parameters));
        if parameters.is_empty() {
            return Code::word(quote!(#module::#name));
        }
        let given = with.iter().map(|(index, expr)| {
            let value = self.argument(&format!("argument_{}", index + 1), expr);
            let value = if expr.ty == Type::Duration {
                Code::plain(quote!(Ticks::from_num), [value])
            } else {
                value
            };
            (fields[*index].clone(), Code::option(Some(value)))
        });
        Code::Record(quote!(#module::#name), given.collect())
    }

    /// A cause, with the tags after `as`.
    pub(super) fn tagged(&self, cause: Code, tags: &Tagging) -> Code {
        let names = &self.scope.lowerer.names;
        let cause = match &tags.same {
            // A play's statement has no tags but those that it adds.
            Some(without) if !matches!(self.scope.frame, Frame::Play) => {
                let less = |all: Code, tag: &TagId| all.method("without", [names.code(*tag)]);
                cause.method("with_tags", [without.iter().fold(self.scope.current_tags(), less)])
            }
            _ => cause,
        };
        tags.added.iter().fold(cause, |cause, tag| cause.method("tagged", [names.code(*tag)]))
    }

    pub(super) fn cause_by(&mut self, by: &Option<Expr>) -> Code {
        by.iter()
            .fold(self.scope.cause(), |cause, by| cause.method("by", [self.argument("by", by)]))
    }

    fn keep(&mut self, result: Option<LocalId>, call: Code) {
        match result {
            Some(local) => self.bind(local, call),
            None => self.ops.push(Op::Do(call)),
        }
    }

    fn bind(&mut self, local: LocalId, value: Code) {
        let is_set = self.set.is_none_or(|set| set.contains(&local));
        self.ops.push(Op::Let { name: self.name(local), is_set, value });
    }

    /// A name that a pattern gave, again, if a `set` changes it.
    pub(super) fn rebound(&self, local: LocalId) -> Option<Op<'a>> {
        let (name, value) = (self.name(local), Code::word(self.name(local)));
        self.set.is_none_or(|set| set.contains(&local)).then_some(Op::Let {
            name,
            is_set: true,
            value,
        })
    }

    pub(super) fn name(&self, local: LocalId) -> Ident {
        self.scope.locals[local.0].clone()
    }
}
