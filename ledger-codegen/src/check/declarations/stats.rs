//! `stat`, `pool` and `item` lines.

use super::*;
use crate::check::scope::Owner;
use crate::syntax::ast::Declaration;

impl Checker<'_> {
    pub fn check_stats_and_pools(&mut self) {
        for (index, written) in self.written.stats.clone().into_iter().enumerate() {
            let mut scope = self.scope(Context::live(Owner::Entity, "a `stat` line"));
            let [base, min, max] = [&written.base, &written.min, &written.max]
                .map(|part| scope.number(part.as_ref()?));
            let choice = written.choice.as_ref().and_then(|choice| scope.resolve(choice));
            let stat = &mut self.catalog.stats[index];
            (stat.base, stat.min, stat.max, stat.choice, stat.rounding) =
                (base, min, max, choice, written.rounding);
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
        let mut scope = self.scope(Context::live(Owner::Entity, "a `pool` line"));
        let [min, max] = [&written.min, &written.max].map(|bound| scope.number(bound.as_ref()?));
        let refill = written.refill.as_ref().and_then(|(amount, period)| {
            let (amount, period) = (scope.number(amount), scope.duration(period));
            Some(Refill { amount: amount?, period: period? })
        });
        let pool = &mut self.catalog[id];
        (pool.min, pool.max, pool.refill, pool.whole) = (min, max, refill, written.whole);
        pool.follows = written.follows.unwrap_or_default();
    }
}
