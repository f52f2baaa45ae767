//! All that can be read of a world or a preview without running a rule.

use std::collections::{BTreeMap, BTreeSet};

use ledger_runtime::{Catalog, Entity, Group, Named, Tags, View};

use crate::transcript::Transcript;

/// Adds the answers to some questions, each after its label.
macro_rules! add {
    ($facts:ident, $topic:literal: $($label:ident = $answer:expr),+) => {
        $facts.0.insert(
            format!($topic),
            format!(concat!($(stringify!($label), " {:?}; "),+), $($answer),+),
        )
    };
}

/// Each answer, under whom and what it is about.
#[derive(Default)]
pub struct Facts(BTreeMap<String, String>);

impl Facts {
    pub fn of<C: Catalog>(world: &View<'_, C>) -> Self {
        let (mut facts, entities) = (Self::default(), world.entities());
        add!(facts, "world": now = world.now(), drew = world.drew());
        add!(facts, "entities": all = entities, living = world.living());
        // One that has left can be read for as long as an effect names it.
        let sources = entities.iter().flat_map(|&who| world.instances(who)).map(|it| it.source());
        for who in sources.chain(entities.iter().copied()).collect::<BTreeSet<_>>() {
            facts.add_status(world, who);
            facts.add_numbers(world, who);
            facts.add_effects(world, who);
            facts.add_economy(world, who);
        }
        facts
    }

    pub fn write_changes(&self, before: &Self, transcript: &mut Transcript) {
        for (topic, answer) in self.0.iter().filter(|it| before.0.get(it.0) != Some(it.1)) {
            transcript.line(format_args!("  {topic}: {answer}"));
        }
        for topic in before.0.keys().filter(|&topic| !self.0.contains_key(topic)) {
            transcript.line(format_args!("  {topic} is no more"));
        }
    }

    fn add_status<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) {
        let tags: Vec<_> = C::Tag::ALL.iter().filter(|&&tag| world.has_tag(who, tag)).collect();
        add!(self, "{who:?}": archetype = world.archetype(who), present = world.contains(who),
            alive = world.is_alive(who), team = world.team(who), tags = tags,
            abilities = world.abilities(who));
        let group = |group| world.group(who, group);
        add!(self, "{who:?} groups": allies = group(Group::Allies), team = group(Group::Team),
            enemies = group(Group::Enemies), all = group(Group::All));
        let cast = world.cast(who).map(|it| (it.ability, it.targets, it.time, it.period));
        add!(self, "{who:?} cast": busy = world.is_busy(who), cast = cast);
        for &ability in C::Ability::ALL {
            add!(self, "{who:?} ability {ability}": cooldown = world.cooldown(who, ability));
        }
    }

    fn add_numbers<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) {
        let tags: Tags<C> = C::Tag::ALL.last().copied().into_iter().collect();
        for &stat in C::Stat::ALL {
            add!(self, "{who:?} stat {stat}": value = world.stat(who, stat),
                base = world.base(who, stat), tagged = world.stat_tagged(who, stat, tags));
            let breakdowns = [world.breakdown(who, stat), world.breakdown_tagged(who, stat, tags)];
            for (kind, it) in ["plain", "tagged"].into_iter().zip(breakdowns.iter().flatten()) {
                let lines = it.modifiers.iter().map(|it| {
                    (it.effect, it.instance.to_bits()[1], it.operator, it.value, it.is_outdone)
                });
                add!(self, "{who:?} stat {stat}, {kind} breakdown": base = it.base,
                    modifiers = lines.collect::<Vec<_>>(), value = it.value);
            }
        }
        for &pool in C::Pool::ALL {
            add!(self, "{who:?} pool {pool}": value = world.pool(who, pool),
                min = world.pool_min(who, pool), max = world.pool_max(who, pool),
                refill = world.refill(who, pool));
        }
    }

    fn add_effects<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) {
        let ages: Vec<_> = world.instances(who).map(|it| it.id().to_bits()[1]).collect();
        add!(self, "{who:?} instances": ages = ages);
        for (age, listed) in ages.iter().zip(world.instances(who)) {
            let it = world.instance(listed.id()).expect("a listed instance is found by its id");
            add!(self, "{who:?} instance {age}": effect = it.effect(), source = it.source(),
                origin = it.origin(), stacks = it.stacks(), time = it.time(), tags = it.tags(),
                counts = it.counts_left().collect::<Vec<_>>(),
                values = it.values().collect::<Vec<_>>(), kept = it.value("Kept"));
        }
        for &effect in C::Effect::ALL {
            let oldest = world.oldest(who, effect).map(|it| it.id().to_bits()[1]);
            add!(self, "{who:?} effect {effect}": held = world.has_effect(who, effect),
                stacks = world.stacks(who, effect), remaining = world.remaining(who, effect),
                oldest = oldest);
        }
    }

    fn add_economy<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) {
        for &draw in C::Draw::ALL {
            add!(self, "{who:?} draw {draw}": count = world.draw_count(who, draw));
        }
        let Some(it) = world.trader(who) else { return };
        let offers =
            it.offers.iter().map(|it| (it.offer, it.uses, it.demand, it.price, it.is_sold_out));
        add!(self, "{who:?} trader": profession = it.profession, look = it.look, level = it.level,
            xp = [it.xp_min, it.xp, it.xp_max], offers = offers.collect::<Vec<_>>());
    }
}
