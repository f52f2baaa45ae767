//! `stat`, `pool` and `item` lines.

use super::*;
use crate::check::scope::Owner;
use crate::syntax::ast::Declaration;

impl Checker<'_> {
    /// Before any block is checked, since those warn of a member of the wrong choice.
    pub fn find_choices_of_stats(&mut self) {
        for (index, written) in self.written.stats.clone().into_iter().enumerate() {
            let choice = written.choice.as_ref().and_then(|name| self.resolver().resolve(name));
            self.catalog.stats[index].choice = choice;
        }
    }

    pub fn check_stats_and_pools(&mut self) {
        for (index, written) in self.written.stats.clone().into_iter().enumerate() {
            let mut scope = self.scope(Context::live(Owner::Entity, "a `stat` line"));
            let [base, min, max] = [&written.base, &written.min, &written.max]
                .map(|part| scope.number(part.as_ref()?));
            base.iter().for_each(|base| scope.give_to_stat(StatId(index), base));
            let stat = &mut self.catalog.stats[index];
            (stat.base, stat.min, stat.max, stat.rounding) = (base, min, max, written.rounding);
        }
        for (index, written) in self.written.pools.clone().into_iter().enumerate() {
            match written {
                Declaration::Pool(pool) => self.pool(PoolId(index), pool),
                Declaration::Item { stack } => {
                    let stack = stack.as_ref().and_then(|size| self.whole(size, "a stack size", 1));
                    self.catalog.pools[index].kind = PoolKind::Item { stack: stack.unwrap_or(64) };
                }
                _ => {}
            }
        }
    }

    fn pool(&mut self, id: PoolId, written: &ast::Pool) {
        if let Some(ast::PoolWithCoins { coins, pool, mistake }) = written.with_coins.as_deref() {
            if coins.iter().any(|coin| self.names.coins.contains_key(&coin.text)) {
                return self.pool(id, pool);
            }
            if let Some(mistake) = mistake {
                return self.report.add(mistake.clone());
            }
        }
        let mut scope = self.scope(Context::live(Owner::Entity, "a `pool` line"));
        let [min, max] = [&written.min, &written.max].map(|bound| scope.number(bound.as_ref()?));
        let refill = written.refill.as_ref().and_then(|(amount, period)| {
            let (amount, period) = (scope.number(amount), scope.duration(period));
            Some(Refill { amount: amount?, period: period?, carrying: written.carrying.is_some() })
        });
        match (written.carrying, &refill) {
            (Some(span), _) if written.refill.is_none() => {
                let hint = "it ends a refill, as in `refill 0.5 every 1s carrying`";
                scope.error::<()>(span, "`carrying` needs a `refill`", hint);
            }
            (Some(span), _) if !written.whole => {
                let hint =
                    "any other pool keeps its fractions: add `whole`, or take `carrying` out";
                scope.error::<()>(span, "`carrying` is only for a `whole` pool", hint);
            }
            (None, Some(refill)) if written.whole => scope.warn_of_lost_fraction(&refill.amount),
            _ => {}
        }
        let pool = &mut self.catalog[id];
        (pool.min, pool.max, pool.refill, pool.whole) = (min, max, refill, written.whole);
        pool.follows = written.follows.unwrap_or_default();
    }
}
