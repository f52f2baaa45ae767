//! The steps that own a block, and `advance until`.

use proc_macro2::TokenStream;
use quote::quote;

use super::Writer;
use crate::emit::code;
use crate::lower::form::Code;
use crate::model::{BinaryOp, Expr, Sorting, Statement, StatementKind, Step, StepKind};

impl<'a> Writer<'_, 'a> {
    /// An `if` with each `else` after it, or a loop.
    pub(super) fn block(&mut self, header: &'a Step, elses: &'a [Step]) -> TokenStream {
        let (scope, body) = (&self.scopes[self.catalog][0], self.body(header));
        let code = match &header.kind {
            StepKind::If(condition) => {
                let condition = scope.expr(condition);
                let elses: TokenStream = elses.iter().map(|step| self.otherwise(step)).collect();
                quote!(if #condition { play.enter(world); #body } #elses)
            }
            StepKind::RepeatUntil { condition, most } => {
                let (most, (is_unmet, shown, what)) = (scope.expr(most), self.until(condition));
                quote! {
                    play.allow_turns(#most);
                    while #is_unmet {
                        if play.is_out_of_turns() { #shown play.give_up(#what); }
                        play.turn(world, None);
                        #body
                    }
                }
            }
            StepKind::Loop(Statement { kind: StatementKind::Repeat { times, .. }, .. }) => {
                let times = scope.expr(times);
                quote!(for _ in play.times(#times) { play.turn(world, None); #body })
            }
            StepKind::Loop(statement) => self.over_group(&statement.kind, body),
            _ => TokenStream::new(),
        };
        quote!(play.open(); #code play.close();)
    }

    pub(super) fn advance_until(&self, condition: &Expr, most: Code) -> TokenStream {
        let (is_unmet, shown, what) = self.until(condition);
        quote! {
            play.allow_time(#most);
            while #is_unmet {
                if !play.tick(world) { #shown play.give_up_waiting(#what); break; }
            }
        }
    }

    /// That a condition is false, what shows the values that it reads, and its text.
    fn until(&self, condition: &Expr) -> (Code, TokenStream, TokenStream) {
        let is_unmet = Code::Not(self.scope().expr(condition).into());
        (is_unmet, self.show(&[condition]), self.text(condition))
    }

    fn body(&mut self, header: &'a Step) -> TokenStream {
        // What the block names is gone after it, and nothing is waiting when it starts.
        let outside = self.is_bound.clone();
        self.pending = None;
        let steps: TokenStream = super::chains(&header.body).map(|it| self.chain(it).0).collect();
        (self.is_bound, self.pending) = (outside, None);
        quote!(#steps play.resume(world);)
    }

    fn otherwise(&mut self, step: &'a Step) -> TokenStream {
        let (line, body) = (self.line_of(step), self.body(step));
        let reached = quote!(play.otherwise(#line, world));
        let StepKind::Else(Some(condition)) = &step.kind else {
            return quote!(else { #reached; play.enter(world); #body });
        };
        let condition = self.scopes[self.catalog][0].expr(condition);
        let test = Code::Word(reached).binary(BinaryOp::And, condition);
        quote!(else if #test { play.enter(world); #body })
    }

    fn over_group(&self, header: &StatementKind, body: TokenStream) -> TokenStream {
        let StatementKind::For { one, name, members, sorting, up_to, when, .. } = header else {
            return TokenStream::new();
        };
        let scope = &self.scopes[self.catalog][0];
        let (local, written) = (&scope.locals[name.0], &self.play.locals[name.0].name);
        let mut ops = scope.ops();
        let (group, mut when) = (ops.group(members), when.as_ref().map(|when| scope.expr(when)));
        let mut code = code::ops(&ops.ops, self.marks);
        // As in a catalog, `when` is tested at each one's turn unless some are to be chosen.
        if let Some(when) = when.take_if(|_| *one || sorting.is_some() || up_to.is_some()) {
            code.extend(quote!(#group.keep(world, |world, #local| #when);));
        }
        let by_key = |method, key| {
            let key = scope.expr(key);
            quote!(#group.#method(world, |world, #local| #key);)
        };
        code.extend(sorting.as_ref().map(|sorting| match sorting {
            Sorting::Lowest(key) => by_key(quote!(lowest), key),
            Sorting::Highest(key) => by_key(quote!(highest), key),
            Sorting::Shuffled => quote!(#group.shuffle(world);),
        }));
        code.extend(up_to.as_ref().map(|it| scope.expr(it)).map(|it| quote!(#group.up_to(#it);)));
        code.extend(one.then(|| quote!(#group.pick(world);)));
        let turn = quote!(play.turn(world, Some((#written, #local))); #body);
        let turn = when.iter().fold(turn, |turn, when| quote!(if #when { #turn }));
        quote!(#code while let Some(#local) = #group.next(world) { #turn })
    }
}
