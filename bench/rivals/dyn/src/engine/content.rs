//! What a game hands to the engine. Definitions name each other by position.

use super::{Engine, EntityId, Happening, Instance, InstanceId};

pub type Tags = u64;
pub type Block = Box<dyn Fn(&mut Engine, InstanceId)>;
pub type RuleBody = Box<dyn Fn(&mut Engine, InstanceId, &mut Happening)>;
pub type AbilityBody = Box<dyn Fn(&mut Engine, EntityId, EntityId)>;

#[derive(Default)]
pub struct Content {
    /// The least and the most of each stat.
    pub stats: Vec<(f64, f64)>,
    pub pools: Vec<Pool>,
    /// The pools that damage drains. The last is the life pool.
    pub damage: Vec<usize>,
    pub effects: Vec<Effect>,
    pub abilities: Vec<Ability>,
    pub archetypes: Vec<Archetype>,
}

pub struct Pool {
    /// The stat that is its max.
    pub max: Option<usize>,
    pub whole: bool,
}

#[derive(Default)]
pub struct Effect {
    pub tags: Tags,
    pub lasts: Option<u32>,
    /// How many happenings it lasts, as counted by its [`Rule::counting`].
    pub charges: u32,
    /// The most stacks, if more than one.
    pub stacks: u32,
    pub per_source: bool,
    /// Works out the kept value, on each application.
    pub keep: Option<Block>,
    pub modifiers: Vec<Modifier>,
    pub rules: Vec<Rule>,
    pub every: Option<(u32, Block)>,
    pub on_expire: Option<Block>,
    pub aura: Option<(usize, Group)>,
}

pub struct Modifier {
    pub stat: usize,
    pub operator: Operator,
    pub value: Box<dyn Fn(&Instance) -> f64>,
}

#[derive(Clone, Copy)]
pub enum Operator {
    Add,
    Increase,
}

#[derive(Clone, Copy)]
pub enum Group {
    Team,
    Enemies,
}

pub struct Rule {
    pub phase: Phase,
    pub kind: Kind,
    /// The pool, effect or ability that the happening must be about.
    pub name: Option<usize>,
    pub by: Who,
    pub to: Who,
    pub having: Tags,
    pub without: Tags,
    pub stage: u8,
    pub body: RuleBody,
}

#[derive(Clone, Copy)]
pub enum Phase {
    Before,
    After,
    Count,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Activate,
    Cost,
    Cooldown,
    Damage,
    Heal,
    Gain,
    Apply,
    Remove,
    Make,
    Move,
    Death,
}

/// How many pairs of a [`Kind`] and a [`Phase`] there are.
pub const CHANNELS: usize = channel(Kind::Death, Phase::Count) + 1;

pub const fn channel(kind: Kind, phase: Phase) -> usize {
    kind as usize * 3 + phase as usize
}

#[derive(Clone, Copy, PartialEq)]
pub enum Who {
    Anyone,
    Holder,
    Ally,
    Owned,
}

pub struct Ability {
    pub tags: Tags,
    pub aim: workloads::battle::Aim,
    /// A pool and a price.
    pub cost: Option<(usize, f64)>,
    pub cooldown: Option<u32>,
    pub body: AbilityBody,
}

#[derive(Default)]
pub struct Archetype {
    pub bases: Vec<f64>,
    /// What each pool starts at, if the entity has it.
    pub pools: Vec<Option<f64>>,
    pub has: Vec<usize>,
    pub grants: Vec<usize>,
}

impl Modifier {
    pub fn new(
        stat: usize,
        operator: Operator,
        value: impl Fn(&Instance) -> f64 + 'static,
    ) -> Self {
        Self { stat, operator, value: Box::new(value) }
    }
}

impl Rule {
    /// A rule that hears every happening of a kind, until its fields narrow it.
    pub fn new(
        phase: Phase,
        kind: Kind,
        body: impl Fn(&mut Engine, InstanceId, &mut Happening) + 'static,
    ) -> Self {
        let (by, to) = (Who::Anyone, Who::Anyone);
        Self {
            phase,
            kind,
            name: None,
            by,
            to,
            having: 0,
            without: 0,
            stage: 0,
            body: Box::new(body),
        }
    }

    /// A rule that spends one of its effect's charges.
    pub fn counting(kind: Kind) -> Self {
        Self::new(Phase::Count, kind, |engine, instance, _| engine.spend_charge(instance))
    }

    pub fn named(self, name: usize) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn by(self, by: Who) -> Self {
        Self { by, ..self }
    }

    pub fn to(self, to: Who) -> Self {
        Self { to, ..self }
    }

    pub fn having(self, having: Tags) -> Self {
        Self { having, ..self }
    }

    pub fn without(self, without: Tags) -> Self {
        Self { without, ..self }
    }

    pub fn at(self, stage: u8) -> Self {
        Self { stage, ..self }
    }

    pub(super) fn channel(&self) -> usize {
        channel(self.kind, self.phase)
    }

    /// Whether it can hear a happening that its holder has no part in.
    pub(super) fn is_wide(&self) -> bool {
        self.by != Who::Holder && self.to != Who::Holder
    }
}
