//! Which features a catalog uses, and how much room its rows need.

use std::path::Path;

use super::{Plan, Reader, Step, is_live};
use crate::driver::{Compiler, Disk};
use crate::lower::Kind;
use crate::model::*;

impl Plan<'_> {
    /// The fields of the runtime's `Uses`.
    pub fn uses(&self) -> [(&'static str, bool); 20] {
        let Catalog { abilities, effects, pools, .. } = self.catalog;
        let mut limits = effects.iter().flat_map(|it| &it.counted_limits);
        let mut auras = effects.iter().flat_map(|it| &it.auras);
        [
            ("acting", self.has(|it| matches!(it, StatementKind::Act { .. }))),
            ("afterwards", self.has(|it| matches!(it, StatementKind::Afterwards(_)))),
            ("auras", effects.iter().any(|it| !it.auras.is_empty())),
            ("conditional_limits", limits.any(|it| it.value.pattern.when.is_some())),
            ("fading", effects.iter().any(|it| it.fades)),
            ("granting_effects", !self.lent.is_empty()),
            ("groups", self.catalog.reads_groups),
            ("hits", abilities.iter().any(|it| it.on_hit.is_some())),
            ("hooks", effects.iter().any(|it| !it.hooks.is_empty())),
            ("idling", effects.iter().any(Self::makes_idle)),
            ("items", pools.iter().any(|it| !matches!(it.kind, PoolKind::Plain))),
            ("live_values", self.values.all_readers().next().is_some()),
            (
                "live_sources",
                self.catalog.dependencies.edges.iter().any(|it| it.source_of.is_some()),
            ),
            ("many_deals", self.has_many_deals()),
            ("overhearing", self.lists.rounds.values().any(|round| round.is_overheard)),
            ("places", self.reads_places()),
            ("questions", self.catalog.has_questions),
            ("radii", auras.any(|it| it.value.radius.is_some())),
            ("requirements", abilities.iter().any(|it| !it.requires.is_empty())),
            ("together", self.has(|it| matches!(it, StatementKind::Together(_)))),
        ]
    }

    /// The lengths of the runtime's `Layout`.
    pub fn lengths(&self) -> [(&'static str, usize); 25] {
        let catalog @ Catalog { abilities, effects, .. } = self.catalog;
        let most = |of_ability: fn(&Ability) -> usize, of_effect: fn(&Effect) -> usize| {
            abilities.iter().map(of_ability).chain(effects.iter().map(of_effect)).max().unwrap_or(0)
        };
        let beats = most(|_| 0, |it| it.beats.len());
        let values = most(|_| 0, |it| it.value_names().count() + it.strongest.iter().len());
        [
            ("StatCount", catalog.stats.len()),
            ("SumCount", self.values.sums.len()),
            (
                "PoolCount",
                catalog.pools.iter().filter(|it| matches!(it.kind, PoolKind::Plain)).count(),
            ),
            ("MemoryCount", self.values.memory_count),
            ("RefillCount", self.values.timers.len()),
            ("ListCount", self.lists.count),
            ("TailCount", self.lists.long_count),
            ("LinkCount", self.lists.link_count),
            ("TagWords", catalog.tags.len().div_ceil(64)),
            ("Dimensions", catalog.space.map_or(0, Space::dimensions)),
            ("BeatCount", beats),
            (
                "CostCount",
                catalog
                    .offers()
                    .map(|it| it.costs.len())
                    .fold(most(|it| it.costs.len(), |_| 0), usize::max),
            ),
            ("LimitCount", most(|_| 0, |it| it.counted_limits.len())),
            ("ParameterCount", most(|it| it.parameters.len(), |it| it.parameters.len())),
            ("ValueCount", values),
            ("HasCasts", most(|it| it.timing.is_some().into(), |_| 0)),
            (
                "HasCooldowns",
                most(|it| (it.cooldown.is_some() || !it.shared_cooldowns.is_empty()).into(), |_| 0),
            ),
            ("HasExtras", (beats + values).min(1)),
            ("HasGuards", self.has_guards().into()),
            ("HasOwners", catalog.uses_owners.into()),
            ("HasRepeats", self.has(|it| matches!(it, StatementKind::TriggerSame(_))).into()),
            ("HasSpace", catalog.space.is_some().into()),
            ("HasUses", catalog.archetypes.iter().any(|it| it.uses.is_some()).into()),
            ("HasWearing", most(|_| 0, |it| it.worn.into())),
            ("HasStacks", most(|_| 0, |it| it.stacks.is_some().into())),
        ]
    }
}

/// Each way in which a catalog's code may leave something out, with whether this one's does. One
/// that applies to parts of a catalog is listed for each. It is for the comparison of releases.
pub fn shortcuts(path: &Path) -> Vec<(&'static str, bool)> {
    let mut compiler = Compiler::new(&Disk);
    let Some(catalog) = compiler.catalog(path) else { return Vec::new() };
    let plan = Plan::new(&catalog, compiler.sources());
    let mut all: Vec<_> = plan.uses().map(|(name, is_used)| (name, !is_used)).into();
    let may_be_empty = |(name, _): &(&str, usize)| {
        !["StatCount", "PoolCount", "ListCount", "LinkCount", "TagWords"].contains(name)
    };
    all.extend(
        plan.lengths().into_iter().filter(may_be_empty).map(|(name, length)| (name, length == 0)),
    );
    for kind in Kind::ALL {
        all.push(("never prevented", !plan.can_prevent(kind)));
        all.push((kind.variable(), plan.lists.rounds.keys().all(|key| key.0 != kind)));
    }
    for (key @ (_, step, _), round) in &plan.lists.rounds {
        all.extend([
            ("a list for each side", round.lists[0] != round.lists[1]),
            ("calm round", plan.is_calm(*key)),
            ("needs a tag", round.needs.iter().any(|bits| (1..u32::MAX).contains(bits))),
            ("no bystanders", !round.is_overheard),
        ]);
        let counted = round.parts.keys().filter(|_| *step == Step::Count);
        all.extend(counted.map(|&id| ("spent at once", plan.ends_quietly(id))));
    }
    for effect in &catalog.effects {
        all.extend(effect.modifiers.iter().map(|it| ("running sum", !is_live(&it.value))));
        all.extend(effect.rules.iter().map(|it| ("no guard", !plan.needs_guard(&it.value))));
    }
    all.extend((0..catalog.effects.len()).map(|id| ("bare", plan.is_bare(EffectId(id)))));
    all.extend(
        plan.values
            .all_readers()
            .map(|it| ("only for holders", matches!(it, (0, Reader::Modified(_))))),
    );
    // The first release has none of these to compare with.
    let newer = "acting afterwards idling places questions radii together Dimensions HasOwners \
        HasRepeats HasSpace HasUses HasWearing moving leaving";
    all.retain(|(name, _)| !newer.split(' ').any(|new| new == *name));
    all
}
