//! All that a game can read of a world, as a list that can be compared and hashed.

use alloc::vec::Vec;
use core::fmt;

use ledger_runtime::{Catalog, Entity, Entry, Named, Num, Tags, Value, View, Wait};

use crate::Answer;
use crate::random::mix;

/// One thing that was read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fact {
    /// Whom it is about.
    pub of: Option<Entity>,
    /// What was asked, such as `stat`.
    pub topic: &'static str,
    /// The name that it was asked of, such as `Armor`.
    pub name: &'static str,
    /// The answer.
    pub value: Num,
}

/// What was read, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    list: Vec<Fact>,
    of: Option<Entity>,
}

impl Facts {
    /// The state of a world or of a preview.
    pub fn of<C: Catalog>(world: &View<'_, C>) -> Self {
        let mut facts = Self::default();
        facts.add("now", "", world.now().to_num());
        facts.add("drew", world.drew().map_or("nothing", |outcome| outcome.name()), 0);
        for who in world.entities() {
            facts.add_all(world, who);
        }
        facts
    }

    /// The entities that have left, and that an effect still names as its source.
    pub fn of_departed<C: Catalog>(world: &View<'_, C>) -> Self {
        let mut facts = Self::default();
        let instances = world.entities().into_iter().flat_map(|who| world.instances(who));
        for who in instances.map(|it| it.source()).filter(|&who| !world.contains(who)) {
            facts.add_all(world, who);
        }
        facts
    }

    /// Entries of a journal. Their ids start again after a load, so a parent is told by distance.
    pub fn of_journal<C: Catalog>(entries: &[Entry<C>]) -> Self {
        let mut facts = Self::default();
        for entry in entries {
            facts.of = Some(entry.target);
            let name = entry.what.about().unwrap_or_default();
            facts.add(entry.what.name(), name, entry.amount);
            facts.add("tick", name, entry.tick.to_num());
            facts.add("parent", name, entry.parent.map_or(0, |parent| entry.id - parent));
            facts.add("actor", entry.ability.map_or("", Named::name), entry.actor.to_bits());
            facts.add("original", name, entry.original);
            facts.add("adjusted", name, entry.adjusted);
            facts.add("excess", name, entry.excess);
            facts.add("prevented", name, u8::from(entry.prevented));
            entry.tags.iter().for_each(|tag| facts.add("tag", tag.name(), 1));
        }
        facts
    }

    /// What a step returned.
    pub fn of_answer<C: Catalog>(answer: Answer<C>) -> Self {
        let mut facts = Self::default();
        match answer {
            Answer::Done(result) => facts.add("done", "", Num::from_millionths(result)),
            Answer::Drew(name) => facts.add("drew", name, 0),
            Answer::Refused(refusal) => facts.add("refused", refusal.name(), 0),
            Answer::Gone => facts.add("gone", "", 0),
        }
        facts
    }

    /// Each fact.
    pub fn list(&self) -> &[Fact] {
        &self.list
    }

    /// The first place at which two lists differ.
    pub fn difference(&self, other: &Self) -> Option<[Option<Fact>; 2]> {
        let places = 0..self.list.len().max(other.list.len());
        let pairs = places.map(|place| [self, other].map(|facts| facts.list.get(place).copied()));
        pairs.into_iter().find(|[own, other]| own != other)
    }

    /// Carries a hash on over these facts.
    pub fn hash_onto(&self, hash: u64) -> u64 {
        self.list.iter().fold(hash, |hash, fact| {
            let text = fact.topic.bytes().chain(fact.name.bytes());
            let hash = text.fold(hash, |hash, byte| hash.rotate_left(7) ^ u64::from(byte));
            mix(mix(hash ^ fact.of.map_or(0, Entity::to_bits)) ^ fact.value.millionths() as u64)
        })
    }

    fn add_all<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) {
        self.of = Some(who);
        self.add_entity(world, who);
        self.add_instances(world, who);
        self.add_abilities(world, who);
        self.add_economy(world, who);
        if !C::Pile::ALL.is_empty() {
            self.add_piles(world, who);
        }
    }

    fn add_piles<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) {
        self.add_some("owner", "", world.owner(who).map(Entity::to_bits));
        self.add_some(
            "place",
            world.pile_of(who).map_or("", Named::name),
            world.place_in_pile(who),
        );
        for &pile in C::Pile::ALL {
            world.pile(who, pile).for_each(|it| self.add("member", pile.name(), it.to_bits()));
        }
    }

    fn add_entity<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) {
        let archetype = world.archetype(who).map_or("", Named::name);
        self.add("alive", archetype, u8::from(world.is_alive(who)));
        self.add_some("team", "", world.team(who));
        if let Some(at) = world.position(who) {
            [("x", at.x), ("y", at.y)].into_iter().for_each(|(axis, at)| self.add("at", axis, at));
        }
        let every_tag: Tags<C> = C::Tag::ALL.iter().copied().collect();
        for &stat in C::Stat::ALL {
            self.add_some("stat", stat.name(), world.stat(who, stat));
            self.add_some("base", stat.name(), world.base(who, stat));
            self.add_some("tagged stat", stat.name(), world.stat_tagged(who, stat, every_tag));
        }
        for &pool in C::Pool::ALL {
            self.add_some("pool", pool.name(), world.pool(who, pool));
            self.add_some("max", pool.name(), world.pool_max(who, pool));
            self.add_wait("refill", pool.name(), world.refill(who, pool));
        }
        for &tag in C::Tag::ALL {
            self.add_some("has", tag.name(), world.has_tag(who, tag).then_some(1));
        }
    }

    fn add_instances<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) {
        for instance in world.instances(who) {
            let name = instance.effect().name();
            self.add("instance", name, instance.id().to_bits()[1]);
            self.add("stacks", name, instance.stacks());
            self.add("source", name, instance.source().to_bits());
            self.add("origin", name, instance.origin() as u8);
            self.add_wait("time", name, instance.time());
            if instance.is_idle() {
                self.add("idle", name, 1);
            }
            instance.radii().for_each(|(effect, radius)| self.add("radius", effect.name(), radius));
            instance.counts_left().for_each(|left| self.add("count", name, left));
            instance.values().for_each(|(name, value)| self.add_value(name, value));
        }
    }

    fn add_abilities<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) {
        for ability in world.abilities(who) {
            self.add("granted", ability.name(), 1);
            self.add_wait("cooldown", ability.name(), world.cooldown(who, ability));
        }
        if let Some(cast) = world.cast(who) {
            self.add_wait("cast", cast.ability.name(), Some(cast.time));
            self.add_some("period", "", cast.period.map(|period| period.to_num()));
            cast.targets.iter().for_each(|target| self.add("target", "", target.to_bits()));
        }
    }

    fn add_economy<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity) {
        for &draw in C::Draw::ALL {
            self.add_some("draws", draw.name(), world.draw_count(who, draw));
        }
        let Some(trader) = world.trader(who) else { return };
        self.add("level", "", trader.level);
        self.add("xp", "", trader.xp);
        for offer in trader.offers {
            self.add("uses", offer.offer.name(), offer.uses);
            self.add("price", offer.offer.name(), offer.price);
        }
    }

    fn add_value<C: Catalog>(&mut self, name: &'static str, value: Value<C>) {
        self.add_some("number", name, value.number());
        self.add_some("duration", name, value.duration().map(|time| time.to_num()));
        self.add_some("condition", name, value.condition().map(u8::from));
        self.add_some("entity", name, value.entity().map(Entity::to_bits));
        if let Some(ability) = value.ability() {
            self.add(name, ability.name(), 1);
        }
    }

    fn add_wait<C: Catalog>(
        &mut self,
        topic: &'static str,
        name: &'static str,
        wait: Option<Wait<C>>,
    ) {
        self.add_some(topic, name, wait.map(|wait| wait.left.to_num()));
        self.add_some("in full", name, wait.map(|wait| wait.full.to_num()));
    }

    fn add_some(&mut self, topic: &'static str, name: &'static str, value: Option<impl Into<Num>>) {
        if let Some(value) = value {
            self.add(topic, name, value);
        }
    }

    fn add(&mut self, topic: &'static str, name: &'static str, value: impl Into<Num>) {
        self.list.push(Fact { of: self.of, topic, name, value: value.into() });
    }
}

impl fmt::Debug for Fact {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(entity) = self.of {
            write!(formatter, "{entity:?} ")?;
        }
        write!(formatter, "{} {} = {}", self.topic, self.name, self.value)
    }
}
