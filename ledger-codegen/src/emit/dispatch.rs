//! The `match` arms through which the runtime reaches each declaration's functions.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::effect::{hook, numbered};
use super::table;
use super::{Emitter, names, print};
use crate::model::*;
use crate::plan::Moment;

/// One arm: the comments above it, its pattern and its value.
pub(super) struct Arm {
    pub(super) comments: TokenStream,
    pub(super) pattern: TokenStream,
    pub(super) value: TokenStream,
}

impl Arm {
    pub(super) fn new<'l>(
        lines: impl IntoIterator<Item = &'l Line>,
        pattern: TokenStream,
        value: TokenStream,
    ) -> Self {
        Self {
            comments: lines.into_iter().map(|line| print::comment(&line.text)).collect(),
            pattern,
            value,
        }
    }
}

/// A `match` over `cases` possible values. Those with no arm give `otherwise`.
pub(super) fn matching(
    scrutinee: &TokenStream,
    arms: &[Arm],
    cases: usize,
    otherwise: &TokenStream,
) -> TokenStream {
    let rest = (arms.len() < cases).then(|| quote!(_ => #otherwise,));
    let arms =
        arms.iter().map(|Arm { comments, pattern, value }| quote!(#comments #pattern => #value,));
    quote!(match #scrutinee { #(#arms)* #rest })
}

impl Emitter<'_> {
    /// The trait's functions for bodies, blocks, limits and modifiers.
    pub(super) fn dispatchers(&self) -> TokenStream {
        let bodies = self.act_dispatcher("body", |ability| Some(&ability.body));
        let hits = self.act_dispatcher("on_hit", |ability| ability.on_hit.as_ref());
        [bodies, hits, self.hooks(), self.beats(), self.counters(), self.modifiers()]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The trait's `hear`, and beside it a function for each moment that any rule hears.
    pub(super) fn hearers(&self) -> (TokenStream, TokenStream) {
        let mut moments = BTreeMap::<Moment, BTreeMap<_, Vec<_>>>::new();
        for (id, effect) in self.effects() {
            for (index, rule) in effect.rules.iter().enumerate() {
                let rules = moments.entry(Moment::of_rule(&rule.value)).or_default();
                rules.entry((id, rule.value.stage)).or_default().push((index, &rule.line));
            }
        }
        let (mut arms, mut functions) = (Vec::new(), TokenStream::new());
        for (moment, rules) in moments {
            let name = names::plain(&format!("{:?}_{}", moment.step, moment.kind).to_lowercase());
            let mut stage_counts = BTreeMap::<_, usize>::new();
            rules.keys().for_each(|(effect, _)| *stage_counts.entry(*effect).or_default() += 1);

            let pattern = table::moment(moment);
            let rules = rules.into_iter().map(|((effect, stage), rules)| {
                let calls = rules.iter().map(|(index, _)| {
                    self.effect_call(effect, &numbered("rule", *index), &quote!(cx, me, happening))
                });
                let value =
                    in_turn(calls.collect(), &quote!(cx.still_hears(#pattern, me, happening)));
                // The runtime asks only for the stages that an effect has.
                let stage = match stage_counts[&effect] {
                    1 => quote!(_),
                    _ => table::option(stage.map(|stage| self.stage(stage))),
                };
                let effect = self.effect(effect);
                Arm::new(rules.iter().map(|(_, line)| *line), quote!((#effect, #stage)), value)
            });
            let rules: Vec<_> = rules.collect();
            let every_stage = self.catalog.stages.len() + 1;
            let whole =
                stage_counts.values().filter(|count| [1, every_stage].contains(count)).count();
            let cases = if whole == self.catalog.effects.len() { rules.len() } else { usize::MAX };
            let body = matching(&quote!(rule), &rules, cases, &quote!(Ok(())));
            functions.extend(quote!(fn #name(cx: &mut Context<'_>, me: Held, rule: Listener, happening: &mut Happening) -> Flow { #body }));
            arms.push(Arm::new([], pattern, quote!(#name(cx, me, rule, happening))));
        }
        let hear = (!arms.is_empty()).then(|| {
            let body = matching(&quote!(moment), &arms, usize::MAX, &quote!(Ok(())));
            quote!(#[inline] fn hear(cx: &mut Context<'_>, moment: Moment, me: Held, rule: Listener, happening: &mut Happening) -> Flow { #body })
        });
        (hear.unwrap_or_default(), functions)
    }

    fn act_dispatcher(
        &self,
        name: &str,
        block: impl Fn(&Ability) -> Option<&Block>,
    ) -> Option<TokenStream> {
        let name = names::plain(name);
        let abilities = self.catalog.abilities.iter().enumerate();
        let arms = abilities
            .filter(|(_, ability)| block(ability).is_some_and(|block| !block.statements.is_empty()))
            .map(|(index, ability)| {
                let module = self.names.module("ability", &ability.head);
                Arm::new([], self.ability(AbilityId(index)), quote!(#module::#name(cx, act)))
            });
        let body = flow_match(&quote!(act.ability), arms.collect(), self.catalog.abilities.len())?;
        Some(quote!(#[inline] fn #name(cx: &mut Context<'_>, act: &Act) -> Flow { #body }))
    }

    fn hooks(&self) -> Option<TokenStream> {
        let mut arms = Vec::new();
        for (id, effect) in self.effects() {
            for moment in [Hook::Start, Hook::Apply, Hook::Expire, Hook::End] {
                let blocks =
                    effect.hooks.iter().enumerate().filter(|(_, block)| block.value.0 == moment);
                let calls: Vec<_> = blocks
                    .map(|(index, _)| {
                        self.effect_call(id, &numbered("block", index), &quote!(cx, me))
                    })
                    .collect();
                let goes_on = if moment <= Hook::Apply { quote!(cx.is_held(me)) } else { quote!() };
                if !calls.is_empty() {
                    let (effect, moment) = (self.effect(id), hook(moment));
                    arms.push(Arm::new([], quote!((#effect, #moment)), in_turn(calls, &goes_on)));
                }
            }
        }
        let body = flow_match(&quote!((effect, hook)), arms, self.catalog.effects.len() * 4)?;
        Some(
            quote!(fn hook(cx: &mut Context<'_>, me: Held, effect: Effect, hook: Hook) -> Flow { #body }),
        )
    }

    fn beats(&self) -> Option<TokenStream> {
        let arms = self.effects().flat_map(|(id, effect)| {
            effect.beats.iter().enumerate().map(move |(index, beat)| {
                let (effect, place) = (self.effect(id), print::integer(index));
                Arm::new(
                    [&beat.line],
                    quote!((#effect, #place)),
                    self.effect_call(id, &numbered("beat", index), &quote!(cx, me)),
                )
            })
        });
        let body = flow_match(&quote!((effect, beat)), arms.collect(), usize::MAX)?;
        Some(
            quote!(#[inline] fn beat(cx: &mut Context<'_>, me: Held, effect: Effect, beat: usize) -> Flow { #body }),
        )
    }

    fn counters(&self) -> Option<TokenStream> {
        let arms = self.effects().filter(|(_, effect)| !effect.counted_limits.is_empty()).map(
            |(id, effect)| {
                let call = self.effect_call(id, &names::plain("count"), &quote!(cx, me, happening));
                Arm::new(
                    effect.counted_limits.iter().map(|limit| &limit.line),
                    self.effect(id),
                    call,
                )
            },
        );
        let body = flow_match(&quote!(effect), arms.collect(), self.catalog.effects.len())?;
        Some(
            quote!(#[inline] fn count(cx: &mut Context<'_>, me: Held, effect: Effect, happening: &Happening) -> Flow { #body }),
        )
    }

    fn modifiers(&self) -> Option<TokenStream> {
        let mut arms = Vec::new();
        for (id, effect) in self.effects() {
            let mut by_stat = BTreeMap::<_, Vec<_>>::new();
            effect.modifiers.iter().enumerate().for_each(|(index, it)| {
                by_stat.entry(it.value.stat).or_default().push((index, &it.line))
            });
            arms.extend(by_stat.into_iter().map(|(stat, lines)| {
                let calls: Vec<_> = lines
                    .iter()
                    .map(|(index, _)| {
                        self.effect_call(id, &numbered("modifier", *index), &quote!(cx, me, sum))
                    })
                    .collect();
                let value = if let [only] = calls.as_slice() {
                    only.clone()
                } else {
                    quote!({ #(#calls;)* })
                };
                let (effect, stat) = (self.effect(id), self.stat(stat));
                Arm::new(lines.iter().map(|(_, line)| *line), quote!((#effect, #stat)), value)
            }));
        }
        let cases = self.catalog.effects.len() * self.catalog.stats.len();
        let body = match arms.as_slice() {
            [] => return None,
            [Arm { comments, pattern, value }] if cases > 1 => {
                let body: TokenStream = match value.clone().into_iter().next() {
                    Some(proc_macro2::TokenTree::Group(calls)) => calls.stream(),
                    _ => quote!(#value;),
                };
                quote!(#comments if let #pattern = (effect, stat) { #body })
            }
            _ => matching(&quote!((effect, stat)), &arms, cases, &quote!({})),
        };
        Some(
            quote!(#[inline] fn modify(cx: &Context<'_>, me: Held, effect: Effect, stat: Stat, sum: &mut Sum<'_>) { #body }),
        )
    }

    pub(super) fn effects(&self) -> impl Iterator<Item = (EffectId, &Effect)> {
        self.catalog.effects.iter().enumerate().map(|(index, effect)| (EffectId(index), effect))
    }

    fn effect_call(
        &self,
        effect: EffectId,
        function: &Ident,
        arguments: &TokenStream,
    ) -> TokenStream {
        let module = self.names.module("effect", &self.catalog[effect].head);
        quote!(#module::#function(#arguments))
    }
}

fn flow_match(scrutinee: &TokenStream, arms: Vec<Arm>, cases: usize) -> Option<TokenStream> {
    (!arms.is_empty()).then(|| matching(scrutinee, &arms, cases, &quote!(Ok(()))))
}

/// Calls one after another, each later one only if `goes_on`, where that is given.
fn in_turn(mut calls: Vec<TokenStream>, goes_on: &TokenStream) -> TokenStream {
    let first = calls.remove(0);
    if calls.is_empty() {
        first
    } else if goes_on.is_empty() {
        quote!({ #first?; #(#calls?;)* Ok(()) })
    } else {
        quote!({ #first?; #(if #goes_on { #calls?; })* Ok(()) })
    }
}
