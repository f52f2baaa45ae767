//! Rules and counted limits.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::effect::numbered;
use super::expr::{Binding, Code, Frame, Scope};
use super::table::quoted;
use super::{Emitter, names, print};
use crate::model::*;
use crate::plan::{Moment, Step, headers};

impl<'a> Emitter<'a> {
    pub(super) fn rule(
        &'a self,
        effect: &'a Effect,
        index: usize,
        Stated { value: rule, line }: &Stated<Rule>,
    ) -> TokenStream {
        let body = self.body(Frame::Rule(effect), &rule.body);
        let (site, number) = (self.site(line), print::integer(index + 1));
        let tests = self.header(&rule.pattern, Moment::of_rule(rule).step, false);
        let hears = (!tests.is_empty()).then(|| {
            let hears = all(&tests);
            quote!(let hears = #hears; if !hears { return Ok(()); })
        });
        let fires = rule.pattern.when.as_ref().map(|when| {
            let (at, when) =
                (body.scope.can_fault(when).then(|| quote!(cx.at(#site);)), body.scope.expr(when));
            quote!(#at let fires = #when; if !fires { return Ok(()); })
        });
        let statements = body.function(&rule.body);
        let mut run = quote! {
            cx.heard(#site, #number, me, happening);
            #fires
            cx.fired(#site, #number, happening);
            #statements
        };
        if !rule.chains && self.sets_off_happenings(&rule.body) {
            run = quote!(cx.unless_running(me, #number, |cx| { #run }));
        }
        let name = numbered("rule", index);
        quote!(pub fn #name(cx: &mut Context<'_>, me: Held, happening: &mut Happening) -> Flow { #hears #run })
    }

    /// The function that counts a happening towards an effect's limits.
    pub(super) fn counter(&'a self, effect: &'a Effect) -> TokenStream {
        let scope = Scope { is_block: true, ..self.scope(Frame::Rule(effect)) };
        let kinds: BTreeSet<_> =
            headers(effect).map(|it| it.0).filter(|it| it.step == Step::Count).collect();
        let limits = effect.counted_limits.iter().enumerate().map(
            |(index, Stated { value: limit, line })| {
                let mut tests = self.header(&limit.pattern, Step::Count, kinds.len() > 1);
                if let Some(when) = &limit.pattern.when {
                    let site = self.site(line);
                    tests.extend(
                        scope.can_fault(when).then(|| Code::tight(quote!(cx.tests_at(#site)))),
                    );
                    tests.push(scope.expr(when));
                }
                let (test, index) = (all(&tests), print::integer(index));
                let count = quote!(cx.count_down(me, #index););
                quoted(line, if tests.is_empty() { count } else { quote!(if #test { #count }) })
            },
        );
        let body: TokenStream = limits.collect();
        let happening = print::parameter("happening", &body);
        quote!(pub fn count(cx: &mut Context<'_>, me: Held, #happening: &Happening) -> Flow { #body Ok(()) })
    }

    /// The tests of a header, `when` aside. The `match` that leads to a rule has tested its kind.
    fn header(&self, pattern: &Pattern, step: Step, tests_kind: bool) -> Vec<Code> {
        let kind = Moment::new(step, pattern).kind;
        let about = match pattern.happening {
            Happening::Activate(it)
            | Happening::Cooldown(it)
            | Happening::Hit(it)
            | Happening::Interrupt(it) => it.map(|it| self.ability(it)),
            Happening::Cost(it)
            | Happening::Drain(it)
            | Happening::Gain(it)
            | Happening::Lose(it) => Some(self.pool(it)),
            Happening::Apply(it) | Happening::Remove(it) => it.map(|it| self.effect(it)),
            Happening::Event(it) => Some(self.event(it)),
            Happening::Damage | Happening::Heal | Happening::Make | Happening::Death => None,
        };
        let variant = names::plain(kind);
        let what = match about {
            Some(about) => Some(quote!(matches!(happening.what, What::#variant(#about)))),
            None if !tests_kind => None,
            None if matches!(kind, "Damage" | "Heal" | "Death") => {
                Some(quote!(matches!(happening.what, What::#variant)))
            }
            None => Some(quote!(matches!(happening.what, What::#variant(_)))),
        };
        let parties =
            [(pattern.by, quote!(happening.actor)), (pattern.to, quote!(happening.target))];
        let parties = parties.into_iter().filter_map(|(party, who)| match party? {
            Party::Holder => Some(quote!(#who == me.holder)),
            Party::Source => Some(quote!(#who == cx.source(me))),
            Party::Ally => Some(quote!(cx.is_ally(me.holder, #who))),
            Party::Enemy => Some(quote!(cx.is_enemy(me.holder, #who))),
            Party::Anyone => None,
        });
        let without = pattern.without.iter().collect::<BTreeSet<_>>().into_iter().map(|tag| {
            let tag = self.tag(*tag);
            quote!(!happening.tags.has(#tag))
        });
        let can_be_prevented =
            step != Step::Before && !matches!(kind, "Activate" | "Remove" | "Interrupt" | "Make");
        let prevented = match pattern.prevented {
            true => Some(quote!(happening.prevented)),
            false => can_be_prevented.then(|| quote!(!happening.prevented)),
        };
        let comparison = |test| Code::new(test, Binding::Comparison);
        let having =
            pattern.having.as_ref().map(|having| self.having(having, &quote!(happening.tags)));
        what.into_iter()
            .chain(parties)
            .map(comparison)
            .chain(having)
            .chain(without.chain(prevented).map(comparison))
            .collect()
    }

    /// A rule that sets nothing off cannot be entered again, and needs no guard.
    fn sets_off_happenings(&self, block: &Block) -> bool {
        let mut sets_off = false;
        block.walk(&mut |statement| {
            use StatementKind::*;
            sets_off |= match &statement.kind {
                Let(_, Expr { kind: ExprKind::Routine(routine, _), .. }) | Call(routine, _) => {
                    self.catalog[*routine].changes_world
                }
                Set(place, _) => matches!(place, Place::Team(_)),
                Let(..)
                | If { .. }
                | Repeat { .. }
                | For { .. }
                | Reset(..)
                | HastenCooldown { .. } => false,
                Scale(_) | Reduce(_) | Add(_) | Tag(_) | Prevent | Refuse(_) => false,
                _ => true,
            };
        });
        // Nor can one that has ended, which hears nothing.
        let only_ends = matches!(
            block.statements.as_slice(),
            [Statement { kind: StatementKind::RemoveSelf { stacks: None }, .. }]
        );
        sets_off && !only_ends
    }
}

pub(super) fn all(tests: &[Code]) -> TokenStream {
    let least = if tests.len() > 1 { Binding::And } else { Binding::If };
    let tests = tests.iter().map(|test| test.within(least));
    quote!(#(#tests)&&*)
}
