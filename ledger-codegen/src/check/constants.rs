//! Constants, formulas, tables and the worth of coins.

use super::scope::Context;
use super::settle::{Calls, Node};
use super::{Checker, limits, names};
use crate::diagnostic::Diagnostic;
use crate::model::*;
use crate::source::Span;
use crate::symbols::Kind;
use crate::syntax::ast::{Declaration, Part};

impl Checker<'_> {
    pub fn evaluate_constants(&mut self) {
        let pools = self.written.pools.iter().enumerate();
        let coins = pools.filter(|(_, pool)| matches!(pool, Declaration::Coins(_)));
        let coins: Vec<_> = coins.map(|(index, _)| Node::Coins(PoolId(index))).collect();
        self.settle(coins);
        self.settle((0..self.catalog.consts.len()).map(ConstId).map(Node::Const));
        self.settle((0..self.catalog.formulas.len()).map(FormulaId).map(Node::Formula));
        self.settle((0..self.catalog.tables.len()).map(TableId).map(Node::Table));
    }

    pub(super) fn constant(&mut self, id: ConstId) -> Option<()> {
        let written = self.written.consts[id.0];
        let (ty, value) = self.scope(Context::constant("a constant")).constant(written)?;
        (self.catalog[id].ty, self.catalog[id].value) = (ty, value);
        Some(())
    }

    pub(super) fn formula(&mut self, id: FormulaId) -> Option<Calls> {
        let (parameters, written) = self.written.formulas[id.0];
        self.limit_parameters(
            parameters.get(limits::PARAMETERS).map(|name| name.span),
            "a formula",
        )?;
        let mut scope = self.scope(Context::constant("a formula"));
        for parameter in parameters {
            scope.bind_parameter(parameter, Type::Number);
        }
        let body = scope.expr(written);
        scope.reach(written.span);
        let (locals, calls) = (scope.finish(), scope.uses.calls);
        let body = body?;
        if body.ty == Type::Ability {
            let error = Diagnostic::error(body.span, "a formula cannot give an ability");
            return self.report.fail(error.hint("a routine can"));
        }
        let head = self.catalog[id].head.clone();
        let calls = self.limit_calls(calls, &head, Kind::Formula)?;
        self.catalog[id] = Formula { head, locals, body };
        Some(calls)
    }

    pub(super) fn table(&mut self, id: TableId) -> Option<()> {
        let table = self.written.tables[id.0];
        let (choices, default, places) = match table.from.as_deref() {
            Some((_, Part::TwoWay { choices, default, places })) => {
                (Some(choices), default, &places[..])
            }
            Some((_, Part::Column(_))) | None => (None, &None, &[][..]),
        };
        let mut scope = self.scope(Context::constant("a table"));
        let choices = choices.map(|both| both.each_ref().map(|it| scope.resolve::<ChoiceId>(it)));
        let written: Vec<_> = table.values.iter().chain(default).collect();
        let values: Vec<_> = written.iter().map(|value| scope.constant(value)).collect();
        let values: Vec<_> = values.into_iter().collect::<Option<_>>()?;
        let ty = values.first().map_or(Type::Number, |(ty, _)| *ty);
        if let Some(odd) = values.iter().position(|(other, _)| *other != ty) {
            let error =
                Diagnostic::error(written[odd].span, "a table cannot mix numbers and durations");
            let first = format!("its first value is {}", names::described(ty));
            return self.report.fail(error.label(written[0].span, first));
        }
        let mut values: Vec<_> = values.into_iter().map(|(_, value)| value).collect();
        if let Some([rows, columns]) = choices {
            let size @ [rows, columns] = [rows?, columns?].map(|it| self.catalog[it].members.len());
            if rows * columns > limits::TWO_WAY {
                let span = self.catalog[id].head.line.span;
                return self.report.fail(limits::exceeded(
                    span,
                    "a two-way table",
                    limits::TWO_WAY,
                    "cells",
                ));
            }
            let mut all =
                vec![values.get(places.len()).copied().unwrap_or_default(); 1 + rows * columns];
            for (&[row, column], value) in places.iter().zip(values) {
                *all.get_mut(1 + row * columns + column)? = value;
            }
            (values, self.catalog[id].size) = (all, Some(size));
        }
        values.first()?;
        (self.catalog[id].ty, self.catalog[id].values) = (ty, values);
        Some(())
    }

    pub(super) fn coins(&mut self, id: PoolId) -> Option<()> {
        let Declaration::Coins(written) = self.written.pools[id.0] else { return None };
        let mut scope = self.scope(Context::constant("a coin's worth"));
        let coins: Vec<_> = (written.iter())
            .map(|(name, worth)| Some((scope.whole(worth, 1..=u64::MAX)?, name)))
            .collect();
        let mut coins: Vec<_> = coins.into_iter().collect::<Option<_>>()?;
        coins.sort_by_key(|(worth, _)| std::cmp::Reverse(*worth));
        let &(least, smallest) = coins.last()?;
        if least != 1 {
            let message = format!(
                "the smallest coin must be worth 1, but `{}` is worth {least}",
                smallest.text
            );
            let error = Diagnostic::error(smallest.span, message);
            return self.report.fail(error.hint("coins are counted in the smallest of them"));
        }
        if let Some([(_, first), (_, second)]) =
            coins.windows(2).find(|pair| pair[0].0 == pair[1].0)
        {
            let message = format!("`{}` is worth the same as `{}`", second.text, first.text);
            return self.report.fail(
                Diagnostic::error(second.span, message).hint("give each coin its own worth"),
            );
        }
        let coins: Vec<_> =
            coins.iter().map(|&(worth, name)| Coin { name: name.text.clone(), worth }).collect();
        self.names
            .worths
            .extend(coins.iter().map(|coin| (coin.name.clone(), Num::new(coin.worth as i64))));
        self.catalog[id].kind = PoolKind::Coins(coins);
        Some(())
    }

    /// Refuses the first parameter past the limit, if there is one.
    pub(super) fn limit_parameters(&mut self, extra: Option<Span>, holder: &str) -> Option<()> {
        let Some(span) = extra else { return Some(()) };
        self.report.fail(limits::exceeded(span, holder, limits::PARAMETERS, "parameters"))
    }

    /// What calling a formula or routine sets off, from what its body does.
    pub(super) fn limit_calls(&mut self, inner: Calls, head: &Head, kind: Kind) -> Option<Calls> {
        let name = &head.name;
        let message = if inner.depth >= limits::NESTING {
            format!("calls nest deeper than {} from `{name}`", limits::NESTING)
        } else if kind == Kind::Formula && inner.count > limits::EXPANSION {
            format!("`{name}` expands to over {} calls", limits::grouped(limits::EXPANSION as u64))
        } else {
            return Some(Calls { depth: inner.depth + 1, count: inner.count.saturating_add(1) });
        };
        let error = Diagnostic::error(head.line.span, message);
        self.report.fail(error.hint("write some of the steps out, or put their results in a table"))
    }
}
