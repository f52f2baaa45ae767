//! The engine's state, entities and stats.

mod content;
mod effects;
mod happenings;
mod rules;
mod things;
mod time;

pub use content::*;
use rand_core::Rng;
use rand_pcg::Pcg32;
pub use rules::Happening;
use rules::Listener;
use things::Belongings;
pub use things::{Pile, Thing, Things, Use, route};
use time::Wheel;

pub type EntityId = usize;
pub type InstanceId = usize;

pub struct Engine {
    content: &'static Content,
    pub entities: Vec<Entity>,
    pub instances: Vec<Instance>,
    pub now: u32,
    dice: Pcg32,
    free: Vec<InstanceId>,
    /// Instances that have ended but that a running block may still read.
    ended: Vec<InstanceId>,
    auras: Vec<InstanceId>,
    /// How many rules listen on each channel, in the whole world.
    listening: [u32; CHANNELS],
    /// The holder of each wide rule, in the order made.
    watchers: [Vec<EntityId>; CHANNELS],
    /// The rules that are about to hear the happenings under way.
    queue: Vec<Listener>,
    beats: Wheel,
    endings: Wheel,
    due: Vec<(EntityId, u64, InstanceId)>,
    started: u64,
    depth: u32,
    belongings: Belongings,
}

pub struct Entity {
    pub team: u32,
    pub alive: bool,
    pub pools: Vec<Option<f64>>,
    /// Oldest first.
    pub instances: Vec<InstanceId>,
    archetype: &'static Archetype,
    dying: bool,
    /// Dead, with its effects ended: those of its archetype stay but do nothing.
    dormant: bool,
    /// `None` where a modifier has changed since the last read.
    stats: Vec<Option<f64>>,
    /// When each granted ability is ready.
    ready: Vec<u32>,
    listeners: [Vec<Listener>; CHANNELS],
}

pub struct Instance {
    pub holder: EntityId,
    pub source: EntityId,
    pub stacks: u32,
    pub kept: f64,
    /// The tick on which it runs out, or 0.
    pub ends: u32,
    effect: usize,
    definition: &'static Effect,
    origin: Origin,
    live: bool,
    age: u64,
    beats: u32,
    charges: u32,
    /// A bit for each of its rules that is running.
    running: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Applied,
    Archetype,
    Aura,
}

impl Engine {
    pub fn new(content: Content) -> Self {
        Self {
            content: Box::leak(Box::new(content)),
            entities: Vec::new(),
            instances: Vec::new(),
            now: 0,
            dice: Pcg32::new(0, 15),
            free: Vec::new(),
            ended: Vec::new(),
            auras: Vec::new(),
            listening: [0; CHANNELS],
            watchers: [const { Vec::new() }; CHANNELS],
            queue: Vec::new(),
            beats: Wheel::new(),
            endings: Wheel::new(),
            due: Vec::new(),
            started: 0,
            depth: 0,
            belongings: Belongings::new(Things::default()),
        }
    }

    /// Empties the world but keeps its buffers. Timers of ended instances lapse by themselves.
    pub fn reset(&mut self, seed: u64) {
        for instance in self.entities.drain(..).flat_map(|entity| entity.instances) {
            self.instances[instance].live = false;
            self.free.push(instance);
        }
        self.auras.clear();
        self.listening = [0; CHANNELS];
        self.watchers.iter_mut().for_each(Vec::clear);
        self.dice = Pcg32::new(seed, 15);
    }

    /// Makes an entity. Team 0 is none.
    pub fn make(&mut self, archetype: usize, team: u32) -> EntityId {
        let archetype = &self.content.archetypes[archetype];
        let entity = self.entities.len();
        self.entities.push(Entity {
            team,
            alive: true,
            pools: archetype.pools.clone(),
            instances: Vec::new(),
            archetype,
            dying: false,
            dormant: false,
            stats: vec![None; archetype.bases.len()],
            ready: vec![0; archetype.grants.len()],
            listeners: [const { Vec::new() }; CHANNELS],
        });
        for index in 0..self.auras.len() {
            self.give_aura(self.auras[index], entity);
        }
        for &effect in &archetype.has {
            self.start(
                effect,
                entity,
                entity,
                Origin::Archetype,
                self.content.effects[effect].lasts,
            );
        }
        self.conclude(&mut self.begin(Kind::Make, 0, entity, entity, 0, 0.0));
        entity
    }

    #[inline]
    pub fn stat(&mut self, entity: EntityId, stat: usize) -> f64 {
        self.entities[entity].stats[stat].unwrap_or_else(|| self.work_out(entity, stat))
    }

    pub fn pool(&self, entity: EntityId, pool: usize) -> f64 {
        self.entities[entity].pools[pool].unwrap_or(0.0)
    }

    /// Sets a pool within its bounds, and returns by how much it changed.
    pub fn set_pool(&mut self, entity: EntityId, pool: usize, value: f64) -> f64 {
        let max =
            self.content.pools[pool].max.map_or(f64::INFINITY, |stat| self.stat(entity, stat));
        let Some(held) = &mut self.entities[entity].pools[pool] else { return 0.0 };
        let value = value.min(max).max(0.0);
        value - std::mem::replace(held, value)
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        f64::from(self.dice.next_u32()) < probability * 4_294_967_296.0
    }

    pub fn same_team(&self, one: EntityId, other: EntityId) -> bool {
        let team = self.entities[one].team;
        one == other || (team != 0 && team == self.entities[other].team)
    }

    fn work_out(&mut self, entity: EntityId, stat: usize) -> f64 {
        let entity = &mut self.entities[entity];
        let (mut sum, mut factor) = (entity.archetype.bases[stat], 1.0);
        for instance in entity.instances.iter().map(|&instance| &self.instances[instance]) {
            for modifier in
                instance.definition.modifiers.iter().filter(|modifier| modifier.stat == stat)
            {
                match modifier.operator {
                    Operator::Add => sum += (modifier.value)(instance),
                    Operator::Increase => factor += (modifier.value)(instance),
                }
            }
        }
        let (least, most) = self.content.stats[stat];
        *entity.stats[stat].insert((sum * f64::max(factor, 0.0)).max(least).min(most))
    }
}
