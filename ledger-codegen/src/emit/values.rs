//! Stats and pools: their tables, bases and bounds.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::dispatch::{Arm, matching};
use super::expr::Frame;
use super::table::{Fields, quoted};
use super::{Emitter, names, print};
use crate::model::*;

impl<'a> Emitter<'a> {
    pub(super) fn stat_info(&self, id: StatId) -> TokenStream {
        let modifiers = self.plan.modifiers.get(&id).map_or(&[][..], Vec::as_slice);
        let defers = |it: &Modifier| {
            it.strongest.is_some() || matches!(it.operator, Operator::Multiply | Operator::Override)
        };
        let mut fields = Fields::default();
        fields.flag("modified", !modifiers.is_empty());
        fields.flag("deferring", modifiers.iter().any(|(_, modifier)| defers(modifier)));
        fields.list("readers", self.readers([Input::Derived(Derived::Stat(id))]));
        self.depth(&mut fields, "depth", Derived::Stat(id));
        let base_readers = self.readers([Input::Derived(Derived::Base(id))]);
        if !base_readers.is_empty() {
            self.depth(&mut fields, "base_depth", Derived::Base(id));
        }
        fields.list("base_readers", base_readers);
        let comment = print::comment(&format!("stat {}", self.catalog[id].head.name));
        let info = fields.of("StatInfo", 6, quote!(StatInfo::PLAIN));
        quote!(#comment #info)
    }

    pub(super) fn pool_info(&'a self, id: PoolId) -> TokenStream {
        let (pool, scope) = (&self.catalog[id], self.scope(Frame::Entity));
        let mut fields = Fields::default();
        fields.flag("whole", pool.whole);
        if pool.follows != Follows::Stays {
            let follows = names::plain(&format!("{:?}", pool.follows));
            fields.set("follows", quote!(Follows::#follows));
        }
        if let Some(refill) = &pool.refill {
            let (amount, period) = (scope.given(&refill.amount), scope.given(&refill.period));
            fields.set("refill", quote!(Some(Refill { amount: #amount, period: #period })));
        }
        if let PoolKind::Item { stack } = pool.kind {
            let stack = print::number(stack.into(), false);
            fields.set("stack", quote!(Some(#stack)));
        }
        fields.list("readers", self.readers([Input::Derived(Derived::Pool(id))]));
        self.depth(&mut fields, "depth", Derived::Pool(id));
        quoted(&pool.head.line, fields.of("PoolInfo", 6, quote!(PoolInfo::PLAIN)))
    }

    /// The trait's functions for bases and bounds, and for the parents of tags.
    pub(super) fn value_functions(&'a self) -> TokenStream {
        let scope = self.scope(Frame::Entity);
        let pools = |bound: fn(&Pool) -> Option<&Expr>, wrap: fn(TokenStream) -> TokenStream| {
            let arms = self.plan.pools.iter().filter_map(|&id| {
                let pool = &self.catalog[id];
                Some(Arm::new([&pool.head.line], self.pool(id), wrap(scope.value(bound(pool)?))))
            });
            arms.collect::<Vec<_>>()
        };
        let (stat_count, pool_count) = (self.catalog.stats.len(), self.catalog.pools.len());
        let mut code = TokenStream::new();
        let mut add = |name: &str,
                       key: &str,
                       arms: Vec<Arm>,
                       cases,
                       otherwise,
                       result: TokenStream| {
            if !arms.is_empty() {
                let (name, kind, key) =
                    (names::plain(name), names::plain(key), names::plain(&key.to_lowercase()));
                let body = matching(&quote!(#key), &arms, cases, &otherwise);
                let (cx, who) = (print::parameter("cx", &body), print::parameter("who", &body));
                let value = (name == "limit").then(|| quote!(, value: Num));
                code.extend(quote!(#[inline] fn #name(#cx: &Context<'_>, #who: Who, #key: #kind #value) -> #result { #body }));
            }
        };
        add("base", "Stat", self.bases(), stat_count, quote!(Num::ZERO), quote!(Num));
        add("limit", "Stat", self.stat_limits(), stat_count, quote!(value), quote!(Num));
        add(
            "pool_min",
            "Pool",
            pools(|pool| pool.min.as_ref(), |min| min),
            pool_count,
            quote!(Num::ZERO),
            quote!(Num),
        );
        add(
            "pool_max",
            "Pool",
            pools(|pool| pool.max.as_ref(), |max| quote!(Some(#max))),
            pool_count,
            quote!(None),
            quote!(Option<Num>),
        );
        code.extend(self.parents());
        code
    }

    fn bases(&'a self) -> Vec<Arm> {
        let scope = self.scope(Frame::Entity);
        let mut of_archetypes = BTreeMap::<_, Vec<_>>::new();
        for (index, archetype) in self.catalog.archetypes.iter().enumerate() {
            for Stated { value: (stat, base), line } in &archetype.bases {
                let arm = Arm::new([line], self.archetype(ArchetypeId(index)), scope.value(base));
                of_archetypes.entry(*stat).or_default().push(arm);
            }
        }
        let arms = self.catalog.stats.iter().enumerate().filter_map(|(index, stat)| {
            let own = stat.base.as_ref().map(|base| scope.value(base));
            let value = match of_archetypes.get(&StatId(index)) {
                Some(arms) => matching(
                    &quote!(cx.archetype(who)),
                    arms,
                    self.catalog.archetypes.len(),
                    &own.unwrap_or(quote!(Num::ZERO)),
                ),
                None => own?,
            };
            Some(Arm::new([&stat.head.line], self.stat(StatId(index)), value))
        });
        arms.collect()
    }

    fn stat_limits(&'a self) -> Vec<Arm> {
        let scope = self.scope(Frame::Entity);
        let arms = self.catalog.stats.iter().enumerate().filter_map(|(index, stat)| {
            let [min, max] =
                [&stat.min, &stat.max].map(|bound| bound.as_ref().map(|bound| scope.value(bound)));
            let bounds = match (min, max) {
                (Some(min), Some(max)) => quote!(.clamp(#min, #max)),
                (Some(min), None) => quote!(.max(#min)),
                (None, Some(max)) => quote!(.min(#max)),
                (None, None) => stat.rounding.map(|_| quote!())?,
            };
            let rounding = stat.rounding.map(|rounding| match rounding {
                Rounding::Down => quote!(.floor()),
                Rounding::Up => quote!(.ceil()),
                Rounding::Nearest => quote!(.round()),
            });
            Some(Arm::new(
                [&stat.head.line],
                self.stat(StatId(index)),
                quote!(value #bounds #rounding),
            ))
        });
        arms.collect()
    }

    fn parents(&self) -> Option<TokenStream> {
        let arms = self.catalog.tags.iter().enumerate().filter_map(|(index, tag)| {
            let parent = self.tag(tag.parent?);
            Some(Arm::new([], self.tag(TagId(index)), quote!(Some(#parent))))
        });
        let arms: Vec<_> = arms.collect();
        let body = matching(&quote!(tag), &arms, self.catalog.tags.len(), &quote!(None));
        (!arms.is_empty()).then(|| quote!(#[inline] fn parent(tag: Tag) -> Option<Tag> { #body }))
    }

    fn depth(&self, fields: &mut Fields, name: &str, derived: Derived) {
        if let Some(&depth) =
            self.catalog.dependencies.depths.get(&derived).filter(|depth| **depth > 0)
        {
            fields.set(name, print::integer(depth));
        }
    }
}
