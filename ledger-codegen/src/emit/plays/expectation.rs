//! Expectations. Each is taken apart as far as it can be, so that a failure has values to show.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::Writer;
use crate::lower::Scope;
use crate::lower::form::Code;
use crate::model::{
    About, Act, BinaryOp, Claim, Counter, Deed, Expectation, Expr, ExprKind, Reading, Spot,
    TextPart, Type,
};

impl<'a> Writer<'_, 'a> {
    pub(super) fn scope(&self) -> &Scope<'a> {
        &self.scopes[self.catalog][1]
    }

    fn expr(&self, expr: &Expr) -> Code {
        self.scope().expr(expr)
    }

    pub(super) fn expectation(&self, expectation: &Expectation) -> TokenStream {
        match expectation {
            Expectation::Holds(claim) => self.claim(claim),
            Expectation::Mean { value, expected, within } => {
                let values = [value, expected, within].map(|expr| self.value(expr));
                quote!(play.expect_mean(#(#values),*);)
            }
            Expectation::Done => quote!(play.expect_done();),
            Expectation::Refused(name) => quote!(play.expect_refused(#name);),
            Expectation::Preview(act, claim) => {
                let (preview, claim) = (self.preview(act), self.claim(claim));
                quote!({ let world = &play.expect_preview(#preview); #claim })
            }
            Expectation::PreviewRefused(act, name) => {
                let preview = self.preview(act);
                quote!(play.expect_preview_refused(#preview, #name);)
            }
            Expectation::Asks { who, among } => {
                let among = Code::option(among.as_ref().map(|among| Code::Word(self.reply(among))));
                let who = self.expr(who);
                quote!(play.expect_asks(#who, #among);)
            }
            Expectation::Coverage(counter, count) => {
                let (counter, count) = (self.counter(*counter), self.expr(count));
                quote!(play.expect_coverage(world, #counter, #count);)
            }
            Expectation::Dropped(names) => quote!(play.expect_dropped(&[#(#names),*]);),
            Expectation::Fault => quote!(play.expect_fault();),
            Expectation::Shows { coins, amount, text } => {
                let coins = self.scope().lowerer.names.coins(*coins);
                let (what, amount) = (self.text(amount), self.expr(amount));
                quote!(play.expect_shown(#what, &coins::#coins.show(#amount), #text);)
            }
            Expectation::Text { who, about, part, text, span } => {
                let what = crate::syntax::on_one_line(self.scope().lowerer.sources.slice(*span));
                let read = self.read_text(self.expr(who), *about, *part);
                quote!(play.expect_text(#what, &#read, #text);)
            }
            Expectation::Offers { trader, offers } => {
                let trader = self.expr(trader);
                quote!(play.expect_offers(world.view(), #trader, &[#(#offers),*]);)
            }
        }
    }

    fn read_text(&self, who: Code, about: About, part: TextPart) -> TokenStream {
        let (names, read) = (&self.scope().lowerer.names, format_ident!("{}", part.word()));
        let (variant, it) = match about {
            About::Itself => return quote!(world.view().#read(#who).to_string()),
            About::Ability(id) => {
                let ability = names.path(id);
                return quote!(world.view().#read((#who, #ability)).to_string());
            }
            About::Effect(id) => {
                let (read, effect) = (format_ident!("{read}_of_effect"), names.path(id));
                return quote!(world.#read(#who, #effect));
            }
            About::Pile(id) => (quote!(Pile), names.path(id)),
            About::Pool(id) => (quote!(Pool), names.path(id)),
            About::Stat(id) => (quote!(Stat), names.path(id)),
        };
        quote!(world.view().#read(::ledger_runtime::About::#variant(#it)).to_string())
    }

    fn preview(&self, act: &Act) -> TokenStream {
        let arguments = self.act(&mut self.scope().ops(), act);
        match act.deed {
            Deed::Ability(..) => quote!(world.preview(#arguments)),
            Deed::Thing(..) => quote!(world.preview_use(#arguments)),
        }
    }

    fn claim(&self, claim: &Claim) -> TokenStream {
        match claim {
            Claim::Condition(condition) => self.condition(condition),
            Claim::Within { actual, expected, tolerance } => {
                let (shown, what) = (self.show(&[actual, expected]), self.text(actual));
                let values = [actual, expected, tolerance].map(|expr| self.value(expr));
                quote!(#shown play.expect_within(#what, #(#values),*);)
            }
        }
    }

    fn condition(&self, condition: &Expr) -> TokenStream {
        match &condition.kind {
            ExprKind::Binary(BinaryOp::And, left, right) => {
                [left, right].map(|side| self.condition(side)).into_iter().collect()
            }
            ExprKind::Binary(operator, left, right) if *operator != BinaryOp::Or => {
                let relation = format_ident!("{}", format!("{operator:?}"));
                let (shown, what) = (self.show(&[left, right]), self.text(left));
                let (actual, expected) = (self.value(left), self.value(right));
                quote!(#shown play.expect(#what, #actual, Relation::#relation, #expected);)
            }
            ExprKind::Drew(outcome) => {
                let outcome = outcome.as_ref().map_or(quote!(None), |name| quote!(Some(#name)));
                quote!(play.expect_drew(world.view(), #outcome);)
            }
            _ => {
                let (shown, what) = (self.show(&[condition]), self.text(condition));
                let holds = self.expr(condition);
                quote!(#shown play.expect_that(#what, #holds);)
            }
        }
    }

    /// Shows what these expressions read, where a failure's own values would not tell it.
    pub(super) fn show(&self, tested: &[&Expr]) -> TokenStream {
        let mut readings = Vec::new();
        for whole in tested {
            whole.walk(&mut |part| readings.push((part, std::ptr::eq(part, *whole))));
        }
        let mut lines: Vec<TokenStream> = Vec::new();
        let mut seen = std::collections::HashSet::new();
        for (part, is_whole) in readings {
            // Each quotation has a place of its own, so the code of two that are alike differs.
            if !seen.insert((
                self.scope().lowerer.sources.slice(part.span),
                is_whole,
                std::mem::discriminant(&part.kind),
            )) {
                continue;
            }
            let line = match &part.kind {
                ExprKind::Read(who, Reading::Stat(stat)) => {
                    let (who, stat) = (self.expr(who), self.scope().lowerer.names.path(*stat));
                    quote!(play.show_stat(world.view(), #who, #stat);)
                }
                ExprKind::Read(who, Reading::Has(..)) => {
                    let who = self.expr(who);
                    quote!(play.show_effects(world.view(), #who);)
                }
                ExprKind::Read(who, Reading::Placed) => {
                    let who = self.expr(who);
                    quote!(play.show_position(world.view(), #who);)
                }
                ExprKind::Distance(from, to) => {
                    let other = if let Spot::Entity(other) = &**to { Some(other) } else { None };
                    let ends = [&**from].into_iter().chain(other).map(|who| self.expr(who));
                    let (what, value) = (self.text(part), self.value(part));
                    let distance = (!is_whole).then(|| quote!(play.show(#what, #value);));
                    quote!(#distance #(play.show_position(world.view(), #ends);)*)
                }
                _ if is_whole || part.ty == Type::Condition => continue,
                ExprKind::Read(..) | ExprKind::GroupCount(_) | ExprKind::Now => {
                    let (what, value) = (self.text(part), self.value(part));
                    quote!(play.show(#what, #value);)
                }
                _ => continue,
            };
            if !lines.iter().any(|earlier| earlier.to_string() == line.to_string()) {
                lines.push(line);
            }
        }
        lines.into_iter().collect()
    }

    fn counter(&self, counter: Counter) -> TokenStream {
        let catalog = self.scope().lowerer.catalog;
        let number = |index: usize| Literal::usize_unsuffixed(index + 1);
        let (kind, name, rule) = match counter {
            Counter::Heard(id, rule) => (quote!(Heard), &catalog[id].head.name, Some(number(rule))),
            Counter::Fired(id, rule) => (quote!(Fired), &catalog[id].head.name, Some(number(rule))),
            Counter::Used(id) => (quote!(Used), &catalog[id].head.name, None),
            Counter::Refused(id) => (quote!(Refused), &catalog[id].head.name, None),
        };
        let rule = rule.iter();
        quote!(Counter::#kind(#name #(, #rule)*))
    }

    /// A value that a report can spell.
    pub(super) fn value(&self, expr: &Expr) -> TokenStream {
        let code = self.expr(expr);
        if expr.ty == Type::Duration { quote!(duration(#code)) } else { quote!(#code) }
    }

    /// What a report quotes of an expression.
    pub(super) fn text(&self, expr: &Expr) -> TokenStream {
        let text = crate::syntax::on_one_line(self.scope().lowerer.sources.slice(expr.span));
        let Some(mut texts) = self.texts.map(|it| it.borrow_mut()) else { return quote!(#text) };
        let place = texts.len();
        texts.push(text);
        quote!(given::text(#place))
    }
}
