//! Stats, pools, piles and archetypes.

use quote::quote;

use super::{Emitter, Fields, Page, Parts};
use crate::lower::form::Code;
use crate::lower::{Frame, integer, names};
use crate::model::*;

/// One that is only a name has no table of its own.
pub fn is_plain_stat(stat: &Stat) -> bool {
    [&stat.base, &stat.min, &stat.max].iter().all(|it| it.is_none()) && stat.rounding.is_none()
}

pub fn is_plain_pool(pool: &Pool) -> bool {
    pool.min.is_none()
        && pool.max.is_none()
        && pool.refill.is_none()
        && !pool.whole
        && pool.follows == Follows::Stays
}

impl<'a> Emitter<'a> {
    pub(super) fn stat(&self, page: &mut Page<'a>, index: usize) {
        let (stat, mut fields) = (&self.catalog.stats[index], Fields::default());
        if is_plain_stat(stat) {
            return;
        }
        self.bounds(&mut fields, [("base", &stat.base), ("min", &stat.min), ("max", &stat.max)]);
        let round = stat.rounding.map(|rounding| match rounding {
            Rounding::Down => quote!(Num::floor),
            Rounding::Up => quote!(Num::ceil),
            Rounding::Nearest => quote!(Num::round),
        });
        fields.some("round", round);
        let (name, path) = (
            self.lowerer.names.shouted(&stat.head, "STAT_"),
            self.lowerer.names.path(StatId(index)),
        );
        let info = fields.of("StatInfo", quote!(stat(#path)));
        self.constant(page, &stat.head, quote!(const #name: StatInfo = #info;));
    }

    pub(super) fn pool(&self, page: &mut Page<'a>, index: usize) {
        let (pool, scope, mut fields) =
            (&self.catalog.pools[index], self.lowerer.line(Frame::Entity), Fields::default());
        if is_plain_pool(pool) {
            return;
        }
        self.bounds(&mut fields, [("min", &pool.min), ("max", &pool.max)]);
        fields.flag("whole", pool.whole);
        if pool.follows != Follows::Stays {
            fields.set("follows", names::case("Follows", pool.follows));
        }
        let refill = pool.refill.as_ref().map(|refill| {
            let (amount, period) = (scope.given(&refill.amount), scope.given(&refill.period));
            quote!(Refill { amount: #amount, period: #period })
        });
        fields.some("refill", refill);
        fields.flag("carrying", pool.refill.as_ref().is_some_and(|refill| refill.carrying));
        if let PoolKind::Item { stack } = pool.kind {
            fields.some("stack", Some(integer(stack)));
        }
        let (name, path) = (
            self.lowerer.names.shouted(&pool.head, "POOL_"),
            self.lowerer.names.path(PoolId(index)),
        );
        let info = fields.of("PoolInfo", quote!(pool(#path)));
        self.constant(page, &pool.head, quote!(const #name: PoolInfo = #info;));
    }

    pub(super) fn pile(&self, page: &mut Page<'a>, index: usize) {
        let (pile, names, mut fields) =
            (&self.catalog.piles[index], &self.lowerer.names, Fields::default());
        self.bounds(&mut fields, [("up_to", &pile.up_to)]);
        let (scope, tags) = (self.lowerer.line(Frame::Entity), Code::word(quote!(tags)));
        let holding = pile.holding.as_ref().map(|having| scope.having(having, &tags));
        fields.some("holding", holding.map(|test| Code::closure(quote!(tags), test)));
        fields.flag("worn", pile.worn);
        fields.flag("away", pile.away);
        let (name, path) = (names.shouted(&pile.head, "PILE_"), names.path(PileId(index)));
        let info = fields.of("PileInfo", quote!(pile_plan(#path)));
        self.constant(page, &pile.head, quote!(const #name: PileInfo = #info;));
    }

    pub(super) fn archetype_parts(&self, id: ArchetypeId) -> Parts {
        let (archetype, names) = (&self.catalog[id], &self.lowerer.names);
        let (scope, mut fields) = (self.lowerer.line(Frame::Entity), Fields::default());
        fields.flag("is_thing", archetype.is_thing);
        self.tags(&mut fields, &archetype.tags);
        let bases = archetype.bases.iter().map(|Stated { value: (stat, base), line }| {
            let (stat, base) = (names.path(*stat), scope.given(base));
            self.quoted(line, quote!((#stat, #base)))
        });
        fields.list("bases", bases);
        let pools = archetype.pools.iter().map(|Stated { value: (pool, start), line }| {
            let pool = names.path(*pool);
            match start.as_ref().map(|start| scope.given(start)) {
                Some(start) => self.quoted(line, quote!((#pool, Start::At(#start)))),
                None => quote!((#pool, Start::Full)),
            }
        });
        fields.list("pools", pools);
        fields.list("has", archetype.has.iter().map(|effect| names.path(*effect)));
        self.grants(&mut fields, &scope, &archetype.grants);
        let trades = archetype.trades.map(|(species, profession)| {
            let (species, profession) =
                (names.prefixed("species", &self.catalog[species].head), names.path(profession));
            quote!((&rules::#species::INFO, #profession))
        });
        fields.some("trades", trades);
        let uses = archetype.uses.as_ref().map(|Use { ability, from, into }| {
            let (ability, from) = (names.path(*ability), names.list(from.iter().copied()));
            let into = Code::option(into.map(|pile| names.code(pile)));
            quote!(Use { ability: #ability, from: #from, into: #into })
        });
        fields.some("uses", uses);
        self.shows(&mut fields, &scope, &archetype.shows);
        fields.list("showing_worn", archetype.showing_worn.iter().map(|it| names.path(*it)));
        let plain = quote!(ArchetypeInfo::PLAIN);
        Parts { kind: "ArchetypeInfo", fields, plain, functions: Vec::new() }
    }

    fn bounds<const N: usize>(&self, fields: &mut Fields, bounds: [(&str, &Option<Expr>); N]) {
        let scope = self.lowerer.line(Frame::Entity);
        for (name, bound) in bounds {
            fields.some(name, bound.as_ref().map::<Code, _>(|bound| scope.given(bound)));
        }
    }
}
