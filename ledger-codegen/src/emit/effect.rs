//! An effect's module: its table, its modifiers and its blocks.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::expr::Frame;
use super::print::{self, Page};
use super::table::{self, Fields, quoted};
use super::{Emitter, names};
use crate::model::*;
use crate::plan::{ears, earshot, headers};

impl<'a> Emitter<'a> {
    pub(super) fn effect_module(&'a self, page: &mut Page, id: EffectId) {
        let effect = &self.catalog[id];
        self.module(page, "effect", &effect.head, |page| {
            page.items(self.tags_constant(&effect.tags));
            self.slot_constants(page, &effect.parameters, &effect.keeps);
            let info = self.effect_info(id);
            page.items(quote!(pub const INFO: EffectInfo<Catalog> = #info;));
            for (index, modifier) in effect.modifiers.iter().enumerate() {
                page.items(quoted(&modifier.line, self.modifier(effect, index, &modifier.value)));
            }
            for (index, hook) in effect.hooks.iter().enumerate() {
                page.items(quoted(
                    &hook.line,
                    self.held_function(&numbered("block", index), effect, &hook.value.1),
                ));
            }
            for (index, beat) in effect.beats.iter().enumerate() {
                page.items(quoted(
                    &beat.line,
                    self.held_function(&numbered("beat", index), effect, &beat.value.1),
                ));
            }
            for (index, rule) in effect.rules.iter().enumerate() {
                page.items(quoted(&rule.line, self.rule(effect, index, rule)));
            }
            if !effect.counted_limits.is_empty() {
                page.items(self.counter(effect));
            }
            self.effect_impls(page, id);
        });
    }

    fn effect_info(&'a self, id: EffectId) -> TokenStream {
        let effect = &self.catalog[id];
        let held = self.scope(Frame::Held(effect));
        let mut fields = Fields::default();
        fields.list("parameters", table::parameters(&effect.parameters));
        self.limits(&mut fields, effect);
        fields.flag("per_source", effect.per_source);
        fields.flag("permanent", effect.permanent);
        fields.flag("fades", effect.fades);
        fields.list(
            "keeps",
            effect.keeps.iter().map(|keep| held.named_value(&keep.line, &keep.name, &keep.value)),
        );
        fields.list("grants", held.grants(&effect.grants));
        let auras = effect.auras.iter().map(|Stated { value: (given, group), .. }| {
            let (given, group) = (self.effect(*given), table::group(*group));
            quote!((#given, #group))
        });
        fields.list("auras", auras);
        fields.list(
            "beats",
            effect.beats.iter().map(|beat| quoted(&beat.line, held.given(&beat.value.0))),
        );
        let hooks: BTreeSet<_> = effect.hooks.iter().map(|hook| hook.value.0).collect();
        if !hooks.is_empty() {
            let hooks = hooks.into_iter().map(hook);
            fields.set("hooks", quote!(Hooks::of(&[#(#hooks),*])));
        }
        self.hearing(&mut fields, effect);

        let stats: BTreeSet<_> =
            effect.modifiers.iter().map(|modifier| modifier.value.stat).collect();
        fields.list("modifies", stats.into_iter().map(|stat| self.stat(stat)));
        let tags = self.plan.with_parents(&effect.tags).into_iter().map(Input::Tag);
        fields.list("readers", self.readers(tags.chain([Input::Effect(id)])));
        let mut read = effect
            .modifiers
            .iter()
            .flat_map(|it| [&it.value.value].into_iter().chain(&it.value.when));
        fields.flag(
            "reads_source",
            read.any(|expr| expr.any(|part| matches!(part.kind, ExprKind::Source))),
        );
        fields.of("EffectInfo", 19, quote!(EffectInfo::plain(TAGS)))
    }

    /// What is worked out as it is applied.
    fn limits(&'a self, fields: &mut Fields, effect: &'a Effect) {
        let scope = self.scope(Frame::Applying(effect));
        let up_to =
            |limit: &Option<Expr>| table::option(limit.as_ref().map(|limit| scope.given(limit)));
        match effect.durations.as_slice() {
            [] => {}
            [only] => {
                fields.quoted(&only.line, "lasts", table::option(Some(scope.given(&only.value))))
            }
            several => {
                let durations = several.iter().map(|duration| scope.value(&duration.value));
                let shortest = scope.worked(&quote!(shortest([#(#durations),*])));
                fields.quoted(&several[0].line, "lasts", quote!(Some(#shortest)));
            }
        }
        fields.list(
            "limits",
            effect
                .counted_limits
                .iter()
                .map(|limit| quoted(&limit.line, scope.given(&limit.value.count))),
        );
        if let Some(Stated { value, line }) = &effect.stacks {
            fields.quoted(
                line,
                "stacks",
                value.as_ref().map_or(quote!(Given::Fixed(Num::MAX)), |most| scope.given(most)),
            );
        }
        if let Some(Stated { value, line }) = &effect.separate {
            let most = up_to(value);
            fields.quoted(line, "again", quote!(Again::Separate { up_to: #most }));
        } else if let Some(Stated { value, line }) = &effect.again {
            let again = match value {
                Again::Refresh => quote!(Again::Refresh),
                Again::Restart => quote!(Again::Restart),
                Again::Continue => quote!(Again::Continue),
                Again::Ignore => quote!(Again::Ignore),
                Again::Extend { up_to: cap } => {
                    let cap = up_to(cap);
                    quote!(Again::Extend { up_to: #cap })
                }
            };
            fields.quoted(line, "again", again);
        }
    }

    fn hearing(&self, fields: &mut Fields, effect: &Effect) {
        let ears = ears(effect).into_iter().map(|((moment, stage), ear)| {
            let (moment, stage) = (table::moment(moment), stage.map(|it| self.stage(it)));
            let (stage, tags) = (stage.into_iter(), ear.having.iter().map(|tag| self.tag(*tag)));
            let by = ear.by_holder.then(|| quote!(.by_holder()));
            let to = ear.to_holder.then(|| quote!(.to_holder()));
            quote!(Ear::of(#moment) #(.at(#stage as usize))* #by #to #(.having(#tags as usize))*)
        });
        fields.list("ears", ears);
        let far: BTreeSet<_> = headers(effect)
            .filter_map(|(moment, _, pattern)| Some((moment, earshot(pattern)?)))
            .collect();
        let overhears = far.into_iter().map(|(moment, earshot)| {
            let (moment, earshot) = (table::moment(moment), names::plain(earshot));
            quote!((#moment, Earshot::#earshot))
        });
        fields.list("overhears", overhears);
    }

    fn modifier(&'a self, effect: &'a Effect, index: usize, modifier: &Modifier) -> TokenStream {
        let scope = self.scope(Frame::Held(effect));
        let (operator, value) =
            (names::plain(&format!("{:?}", modifier.operator)), scope.expr(&modifier.value));
        let mut body = match modifier.strongest.map(|rivalry| self.rivalry(rivalry)) {
            Some(rivalry) => quote!(sum.push_rival(Operator::#operator, #value, #rivalry);),
            None => quote!(sum.push(Operator::#operator, #value);),
        };
        let having = modifier.having.as_ref().map(|having| self.having(having, &quote!(sum.tags)));
        let tests: Vec<_> =
            having.into_iter().chain(modifier.when.as_ref().map(|when| scope.expr(when))).collect();
        if !tests.is_empty() {
            let holds = super::rule::all(&tests);
            body = quote!(if #holds { #body });
        }
        let (name, cx, me) = (
            numbered("modifier", index),
            print::parameter("cx", &body),
            print::parameter("me", &body),
        );
        quote!(pub fn #name(#cx: &Context<'_>, #me: Held, sum: &mut Sum<'_>) { #body })
    }

    fn held_function(&'a self, name: &Ident, effect: &'a Effect, block: &Block) -> TokenStream {
        let body = self.body(Frame::Held(effect), block).function(block);
        let (cx, me) = (print::parameter("cx", &body), print::parameter("me", &body));
        quote!(pub fn #name(#cx: &mut Context<'_>, #me: Held) -> Flow { #body })
    }
}

/// The function for one of an effect's rules, blocks or modifiers, counted from 1.
pub(super) fn numbered(kind: &str, index: usize) -> Ident {
    names::plain(&format!("{kind}_{}", index + 1))
}

pub(super) fn hook(hook: Hook) -> TokenStream {
    let name = names::plain(&format!("{hook:?}"));
    quote!(Hook::#name)
}
