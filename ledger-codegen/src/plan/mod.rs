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
pub use lists::{List, Lists, Round, RoundKey, Step};
pub use values::{Reader, Readers, Values, is_live};

use crate::lower::Kind;
use crate::model::{self, *};
use crate::source::Sources;

pub struct Plan<'a> {
    catalog: &'a Catalog,
    sources: &'a Sources,
    pub lists: Lists,
    pub values: Values,
    /// The pools that have a field in each entity, then the items and coins.
    pub pools: Vec<PoolId>,
    /// The abilities that some effect grants.
    pub lent: BTreeSet<AbilityId>,
}

impl<'a> Plan<'a> {
    pub fn new(catalog: &'a Catalog, sources: &'a Sources) -> Self {
        let mut pools: Vec<_> = (0..catalog.pools.len()).map(PoolId).collect();
        pools.sort_by_key(|&pool| !matches!(catalog[pool].kind, PoolKind::Plain));
        let grants = catalog.effects.iter().flat_map(|effect| &effect.grants);
        let lent = grants.map(|grant| grant.value.ability).collect();
        let (lists, values) = (Lists::new(catalog, sources), Values::new(catalog));
        Self { catalog, sources, lists, values, pools, lent }
    }

    /// What reads whether an effect is held, its stacks or its tags.
    pub fn readers_of(&self, id: EffectId) -> Readers {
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
            && !Self::makes_idle(effect)
            && self.readers_of(id).is_empty()
    }

    /// Whether starting an effect, where no statement applies it, only lists it and adds its modifiers.
    pub fn is_bare(&self, id: EffectId) -> bool {
        let effect = &self.catalog[id];
        effect.value_names().count() + effect.counted_limits.len() + effect.beats.len() == 0
            && effect.durations.is_empty()
            && self.lists.overhears[id.0].is_empty()
            && !(effect.worn || Self::reads_source(effect))
            && !Self::makes_idle(effect)
    }

    /// For each ability, words with a bit for each archetype that grants it. Empty if that would be large.
    pub fn grants(&self) -> Vec<u8> {
        const MOST_BYTES: usize = 32 << 10;
        let Catalog { abilities, archetypes, .. } = self.catalog;
        let width = archetypes.len().div_ceil(64) * 8;
        if width * abilities.len() > MOST_BYTES {
            return Vec::new();
        }
        let mut bytes = vec![0; width * abilities.len()];
        for (index, archetype) in archetypes.iter().enumerate() {
            for grant in &archetype.grants {
                bytes[grant.value.ability.0 * width + index / 8] |= 1 << (index % 8);
            }
        }
        bytes
    }

    /// Whether the tags of a Damage can tell that none of its target's rules will hear it.
    pub fn has_guards(&self) -> bool {
        self.lists.guards.iter().any(|bits| (1..u32::MAX).contains(bits))
    }

    fn makes_idle(effect: &Effect) -> bool {
        !effect.suppresses.is_empty() || effect.strongest.is_some()
    }

    /// The effects that blocks apply, if they do so in few enough places for each to get its own code.
    pub fn applied_in_place(&self) -> BTreeSet<EffectId> {
        const MOST_PLACES: usize = 128;
        let mut applied = Vec::new();
        self.walk(|statement| {
            if let StatementKind::Apply { effect, .. } = statement.kind {
                applied.push(effect);
            }
        });
        applied.iter().copied().filter(|_| applied.len() <= MOST_PLACES).collect()
    }

    /// Whether so many statements deal damage that they should share their code.
    fn has_many_deals(&self) -> bool {
        const MOST_PLACES: usize = 16;
        let deals = |it: &_| matches!(it, StatementKind::Change { change: Change::Deal, .. });
        self.count(deals) > MOST_PLACES
    }

    fn has(&self, passes: fn(&StatementKind) -> bool) -> bool {
        self.count(passes) > 0
    }

    /// A statement that rows share counts once.
    fn count(&self, passes: fn(&StatementKind) -> bool) -> usize {
        let mut places = BTreeSet::new();
        self.walk(|statement| {
            if passes(&statement.kind) {
                places.insert(self.sources.in_block(statement.line.span));
            }
        });
        places.len()
    }

    /// Whether places are read often enough to be kept: live, or in any block.
    fn reads_places(&self) -> bool {
        let mut reads = !self.values.readers([Input::Place]).is_empty();
        self.walk(|statement| {
            statement.for_each_expr(&mut |expr| {
                reads |= matches!(expr.kind, ExprKind::Read(_, Reading::Place))
            });
        });
        reads
    }

    /// Visits every statement of the catalog.
    fn walk(&self, mut visit: impl FnMut(&Statement)) {
        self.catalog.blocks().for_each(|block| block.walk(&mut visit));
    }

    /// Whether a modifier of an effect reads its source.
    pub fn reads_source(effect: &Effect) -> bool {
        let modifiers = effect.modifiers.iter().map(|it| &it.value);
        let mut read = modifiers.flat_map(|it| [&it.value].into_iter().chain(&it.when));
        read.any(|expr| expr.any(|part| matches!(part.kind, ExprKind::Source)))
    }

    /// Whether a rule could hear a happening that it has itself set off, and must not.
    pub fn needs_guard(&self, rule: &Rule) -> bool {
        self.reach(rule) == Reach::Rules && !rule.chains
    }

    /// Whether a rule is short and sets nothing off. Only such a one may be copied into its callers:
    /// any other would bring the rules that hear it, and those theirs, until rustc ran out of memory.
    pub fn is_light(&self, rule: &Rule) -> bool {
        const MOST_STATEMENTS: usize = 8;
        let mut count = 0;
        rule.body.walk(&mut |_| count += 1);
        count <= MOST_STATEMENTS && self.reach(rule) == Reach::Values
    }

    /// Whether no instance can start or end, and nobody die, in a round or in those before it.
    pub fn is_calm(&self, (kind, step, stage): RoundKey) -> bool {
        let rounds = self.lists.rounds.range((kind, step, None)..=(kind, step, stage));
        let mut parts = rounds.flat_map(|(_, round)| &round.parts);
        step == Step::Before
            && parts.all(|(&effect, rules)| {
                let rules = rules.iter().map(|&rule| &self.catalog[effect].rules[rule].value);
                rules.map(|rule| self.reach(rule)).all(|reach| reach == Reach::Values)
            })
    }

    /// Whether some `before` rule may prevent a kind of happening, or kill its target.
    pub fn can_prevent(&self, kind: Kind) -> bool {
        let rounds = self.lists.rounds.iter().filter(|it| (it.0.0, it.0.1) == (kind, Step::Before));
        rounds.flat_map(|(_, round)| &round.parts).any(|(&id, rules)| {
            let effect = &self.catalog[id];
            let mut prevents = false;
            for rule in rules.iter().map(|&rule| &effect.rules[rule].value) {
                rule.body.walk(&mut |Statement { kind, .. }| {
                    prevents |= match kind {
                        StatementKind::Prevent | StatementKind::Refuse(_) => true,
                        StatementKind::RemoveSelf { .. } => self.may_run_rules(id, Kind::Remove),
                        other => self.reach_of(other) == Reach::Rules,
                    }
                });
            }
            prevents
        })
    }

    /// Whether the Apply or the Remove of an effect can lead to a block or a rule.
    fn may_run_rules(&self, id: EffectId, kind: Kind) -> bool {
        let effect @ Effect { hooks, auras, separate, .. } = &self.catalog[id];
        !hooks.is_empty()
            || !auras.is_empty()
            || separate.is_some()
            || Self::makes_idle(effect)
            || self.is_heard(kind)
    }

    fn is_heard(&self, kind: Kind) -> bool {
        self.lists.rounds.keys().any(|key| key.0 == kind)
    }

    fn reach(&self, rule: &Rule) -> Reach {
        let mut reach = Reach::Values;
        rule.body.walk(&mut |statement| reach = reach.max(self.reach_of(&statement.kind)));
        reach
    }

    fn reach_of(&self, statement: &StatementKind) -> Reach {
        use StatementKind::*;
        let unless = |may_run_rules, reach| if may_run_rules { Reach::Rules } else { reach };
        match statement {
            Let(_, Expr { kind: ExprKind::Routine(routine, _), .. }) | Call(routine, _) => {
                unless(self.catalog[*routine].changes_world, Reach::Values)
            }
            Set(place, _) => unless(
                matches!(place, model::Place::Team(_) | model::Place::Owner(_)),
                Reach::Values,
            ),
            // An instance that has ended hears nothing more.
            RemoveSelf { stacks } => unless(stacks.is_some(), Reach::Instances),
            Change { change, .. } => match change {
                model::Change::Heal => unless(self.is_heard(Kind::Heal), Reach::Values),
                model::Change::Gain(_) => unless(self.is_heard(Kind::Gain), Reach::Values),
                model::Change::Deal | model::Change::Lose(_) | model::Change::Raise(_) => {
                    Reach::Rules
                }
            },
            Apply { effect, .. } => {
                unless(self.may_run_rules(*effect, Kind::Apply), Reach::Instances)
            }
            Let(..) | If { .. } | Repeat { .. } | For { .. } | Return(_) => Reach::Values,
            Reset(..) | HastenCooldown { .. } => Reach::Values,
            Scale(_) | Reduce(_) | Add(_) | Tag(_) | Prevent | Refuse(_) => Reach::Values,
            Remove { .. } | RemoveHaving { .. } | RemoveInstance(_) => Reach::Rules,
            Trigger { .. } | Interrupt(_) | Restart(..) | HastenRefill { .. } => Reach::Rules,
            Make { .. } | Revive { .. } | Draw(..) => Reach::Rules,
            // The statements of a block count for themselves.
            Together(_) | Afterwards(_) | Untag(_) | Restock(_) | RestartRefill(..) => {
                Reach::Values
            }
            Copy { .. } | TriggerSame(_) | Act { .. } | Place(_) | Unplace(_) => Reach::Rules,
            Ask { .. } | AskChoice { .. } | Shuffle(..) => Reach::Values,
            Kill { .. } | Leave(_) | Move { .. } | Swap { .. } | TriggerUse { .. } => Reach::Rules,
        }
    }
}

/// The most that a statement can do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// It changes amounts, pools and the like.
    Values,
    /// It starts or ends instances.
    Instances,
    /// It may run other rules, and so do anything.
    Rules,
}
