//! Rules and counted limits: the tests of their headers, around their blocks.

use std::collections::BTreeSet;

use quote::quote;

use super::Scope;
use super::form::{Code, Function, Op};
use crate::model::*;

/// A kind of happening, by the runtime's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Activate,
    Cost,
    Cooldown,
    Hit,
    Damage,
    Drain,
    Heal,
    Gain,
    Lose,
    Apply,
    Remove,
    Interrupt,
    Make,
    Death,
    Raised,
    Move,
    Leave,
}

impl Kind {
    pub const ALL: [Self; 17] = {
        use Kind::*;
        [
            Activate, Cost, Cooldown, Hit, Damage, Drain, Heal, Gain, Lose, Apply, Remove,
            Interrupt, Make, Death, Raised, Move, Leave,
        ]
    };

    pub fn of(pattern: &Pattern) -> Self {
        match pattern.happening {
            Happening::Activate(_) => Self::Activate,
            Happening::Cost(_) => Self::Cost,
            Happening::Cooldown(_) => Self::Cooldown,
            Happening::Hit(_) => Self::Hit,
            Happening::Damage => Self::Damage,
            Happening::Drain(_) => Self::Drain,
            Happening::Heal => Self::Heal,
            Happening::Gain(_) => Self::Gain,
            Happening::Lose(_) => Self::Lose,
            Happening::Apply(_) => Self::Apply,
            Happening::Remove(_) => Self::Remove,
            Happening::Interrupt(_) => Self::Interrupt,
            Happening::Make => Self::Make,
            Happening::Death => Self::Death,
            Happening::Event(_) => Self::Raised,
            Happening::Move { .. } => Self::Move,
            Happening::Leave => Self::Leave,
        }
    }

    /// What a rule calls its happening. None is a statement's word.
    pub fn variable(self) -> &'static str {
        match self {
            Self::Activate => "activation",
            Self::Cost => "cost",
            Self::Cooldown => "cooldown",
            Self::Hit => "hit",
            Self::Damage => "damage",
            Self::Drain => "drain",
            Self::Heal => "healing",
            Self::Gain => "gaining",
            Self::Lose => "loss",
            Self::Apply => "application",
            Self::Remove => "removal",
            Self::Interrupt => "interruption",
            Self::Make => "making",
            Self::Death => "death",
            Self::Raised => "event",
            Self::Move => "moving",
            Self::Leave => "leaving",
        }
    }
}

impl<'a> Scope<'a> {
    pub fn rule(&self, rule: &'a Rule) -> Function<'a> {
        let (me, header) = (Code::word(quote!(me)), self.header(&rule.pattern, rule.before));
        let test = match &rule.pattern.when {
            Some(when) => me
                .clone()
                .method("notices", [header])
                .binary(BinaryOp::And, me.method("fires", [self.expr(when)])),
            None => me.method("hears", [header]),
        };
        let Function { ops, is_call, given } = self.function_of(&rule.body.statements, true);
        Function {
            ops: vec![
                Op::If(vec![(None, test, ops)], Vec::new()),
                Op::Return(Code::word(quote!(Ok(())))),
            ],
            is_call,
            given,
        }
    }

    /// Whether a happening counts towards a limit.
    pub fn limit(&self, pattern: &Pattern) -> Function<'a> {
        let tests = [self.header(pattern, false)]
            .into_iter()
            .chain(pattern.when.as_ref().map(|when| self.expr(when)));
        Function {
            ops: vec![Op::Return(Code::joined(BinaryOp::And, tests).flow())],
            is_call: false,
            given: Vec::new(),
        }
    }

    /// The test of a `having` clause, on anything that has tags.
    pub fn having(&self, having: &Having, set: &Code) -> Code {
        let (operator, tags) = match having {
            Having::All(tags) => (BinaryOp::And, tags),
            Having::Any(tags) => (BinaryOp::Or, tags),
        };
        Code::joined(
            operator,
            BTreeSet::from_iter(tags)
                .into_iter()
                .map(|tag| set.clone().method("has", [self.lowerer.names.code(*tag)])),
        )
    }

    /// A closure over tags, which holds if they pass any of these.
    pub fn test_of_tags<'h>(&self, any: impl IntoIterator<Item = &'h Having>) -> Code {
        let tests = any.into_iter().map(|having| self.having(having, &Code::word(quote!(tags))));
        Code::closure(quote!(tags), Code::joined(BinaryOp::Or, tests))
    }

    /// The tests of a header, `when` aside. The `match` that leads to a rule has tested its kind.
    fn header(&self, pattern: &Pattern, is_before: bool) -> Code {
        let (names, it) = (&self.lowerer.names, || self.happening());
        let subject = match pattern.happening {
            Happening::Activate(id)
            | Happening::Cooldown(id)
            | Happening::Hit(id)
            | Happening::Interrupt(id) => id.map(|id| names.code(id)),
            Happening::Cost(id)
            | Happening::Drain(id)
            | Happening::Gain(id)
            | Happening::Lose(id) => Some(names.code(id)),
            Happening::Apply(id) | Happening::Remove(id) => id.map(|id| names.code(id)),
            Happening::Event(id) => Some(names.code(id)),
            Happening::Damage
            | Happening::Heal
            | Happening::Make
            | Happening::Death
            | Happening::Move { .. }
            | Happening::Leave => None,
        };
        let mut piles = Vec::new();
        if let Happening::Move { from, into } = pattern.happening {
            piles.extend(from.map(|pile| it().method("is_from", [names.code(pile)])));
            piles.extend(into.map(|pile| it().method("is_into", [names.code(pile)])));
        }
        let related =
            |method: String| it().method(&method, [self.subject(), Code::word(quote!(world))]);
        let parties = [(pattern.by, "by", "actor"), (pattern.to, "to", "target")].into_iter();
        let parties = parties.filter_map(|(party, word, who)| match party? {
            Party::Holder => Some(it().method(word, [self.subject()])),
            Party::Source => Some(it().method(word, [Code::word(quote!(world.source(me)))])),
            Party::Ally => Some(Code::read("is_ally", [self.subject(), it().field(who)])),
            Party::Enemy => Some(Code::read("is_enemy", [self.subject(), it().field(who)])),
            Party::Owner => Some(related(format!("{word}_owner"))),
            Party::Owned => Some(related(format!("{word}_owned"))),
            Party::Anyone => None,
        });
        let without = BTreeSet::from_iter(&pattern.without)
            .into_iter()
            .map(|tag| Code::Not(it().method("has", [names.code(*tag)]).into()));
        let can_be_prevented = !is_before
            && !matches!(
                Kind::of(pattern),
                Kind::Activate | Kind::Remove | Kind::Interrupt | Kind::Make | Kind::Leave
            );
        let prevented = match pattern.prevented {
            true => Some(it().field("prevented")),
            false => can_be_prevented.then(|| Code::Not(it().field("prevented").into())),
        };
        let tests = subject
            .map(|subject| it().method("is", [subject]))
            .into_iter()
            .chain(piles)
            .chain(parties);
        let having = pattern.having.as_ref().map(|having| self.having(having, &it()));
        Code::joined(BinaryOp::And, tests.chain(having).chain(without).chain(prevented))
    }
}
