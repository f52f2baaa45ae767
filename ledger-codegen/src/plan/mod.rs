//! What the compiler can tell from a whole catalog: who can hear what, what reads what, what is
//! stored, and so which steps nobody can notice.
//!
//! A fact here holds under every public call and every load, not only under the catalog's own
//! statements. None depends on an amount, a chance, a duration or a period, since those can be tuned.

mod features;
mod lists;
mod values;

use std::collections::BTreeSet;

pub use features::shortcuts;
pub use lists::{List, Lists, Round, Step};
pub use values::{Reader, Values, is_live};

use crate::model::*;

pub struct Plan<'a> {
    catalog: &'a Catalog,
    pub lists: Lists,
    pub values: Values,
    /// The pools that have a field in each entity, then the items and coins.
    pub pools: Vec<PoolId>,
    /// The abilities that some effect grants.
    pub lent: BTreeSet<AbilityId>,
}

impl<'a> Plan<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let mut pools: Vec<_> = (0..catalog.pools.len()).map(PoolId).collect();
        pools.sort_by_key(|&pool| !matches!(catalog[pool].kind, PoolKind::Plain));
        let grants = catalog.effects.iter().flat_map(|effect| &effect.grants);
        let lent = grants.map(|grant| grant.value.ability).collect();
        Self { catalog, lists: Lists::new(catalog), values: Values::new(catalog), pools, lent }
    }

    /// What reads whether an effect is held, its stacks or its tags.
    pub fn readers_of(&self, id: EffectId) -> BTreeSet<Reader> {
        let line = |&tag: &TagId| std::iter::successors(Some(tag), |&tag| self.catalog[tag].parent);
        let tags = self.catalog[id].tags.iter().flat_map(line).map(Input::Tag);
        self.values.readers(tags.chain([Input::Effect(id)]))
    }

    /// Whether an effect's ending runs no block, and changes no stat and no aura.
    pub fn ends_quietly(&self, id: EffectId) -> bool {
        let effect = &self.catalog[id];
        effect.hooks.iter().all(|hook| hook.value.0 < Hook::Expire)
            && effect.modifiers.is_empty()
            && effect.auras.is_empty()
            && self.readers_of(id).is_empty()
    }

    pub fn reads_source(effect: &Effect) -> bool {
        let modifiers = effect.modifiers.iter().map(|it| &it.value);
        let mut read = modifiers.flat_map(|it| [&it.value].into_iter().chain(&it.when));
        read.any(|expr| expr.any(|part| matches!(part.kind, ExprKind::Source)))
    }

    /// Whether a rule could hear a happening that it has itself set off, and must not.
    pub fn needs_guard(&self, rule: &Rule) -> bool {
        use StatementKind::*;
        let mut sets_off = false;
        rule.body.walk(&mut |statement| {
            sets_off |= match &statement.kind {
                Let(_, Expr { kind: ExprKind::Routine(routine, _), .. }) | Call(routine, _) => {
                    self.catalog[*routine].changes_world
                }
                Set(place, _) => matches!(place, Place::Team(_)),
                // An instance that has ended hears nothing more.
                RemoveSelf { stacks } => stacks.is_some(),
                Let(..)
                | If { .. }
                | Repeat { .. }
                | For { .. }
                | Return(_)
                | Reset(..)
                | HastenCooldown { .. } => false,
                Scale(_) | Reduce(_) | Add(_) | Tag(_) | Prevent | Refuse(_) => false,
                Change { .. }
                | Apply { .. }
                | Remove { .. }
                | RemoveHaving { .. }
                | RemoveInstance(_)
                | Trigger { .. } => true,
                Interrupt(_)
                | Restart(..)
                | HastenRefill { .. }
                | Make { .. }
                | Revive { .. }
                | Draw(..) => true,
            };
        });
        sets_off && !rule.chains
    }
}
