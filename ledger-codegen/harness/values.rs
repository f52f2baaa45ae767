//! The values that plays compare, and how reports spell them.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use ledger_runtime::{Entity, InstanceId, Named, Num};

#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Value {
    Number(Num),
    /// A number of ticks.
    Duration(Num),
    Condition(bool),
    Entity(Entity),
    Instance(Option<InstanceId>),
    Text(String),
}

/// What an `apply` in a play gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Applied(pub(super) Option<InstanceId>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug)]
pub enum Unit {
    Number,
    Duration {
        rate: u32,
    },
    /// A duration for people to read, which need not be exact.
    Seconds {
        rate: u32,
    },
    /// How often a condition held.
    Share,
}

/// What a report calls each entity.
#[derive(Default)]
pub(super) struct Names {
    /// Those that the play made, in order.
    pub given: Vec<(&'static str, Entity)>,
    /// Those that rules made, each with its archetype and a number.
    others: BTreeMap<Entity, (&'static str, usize)>,
}

/// Marks a number as a count of ticks, so that a report gives it as a time.
pub fn duration(ticks: Num) -> Value {
    Value::Duration(ticks)
}

impl Value {
    pub(super) fn show(&self, rate: u32, names: &Names) -> String {
        match self {
            Self::Number(_) | Self::Duration(_) => self.unit(rate).show(self.quantity()),
            Self::Condition(holds) => holds.to_string(),
            Self::Entity(entity) => names.of(*entity),
            Self::Instance(Some(id)) => format!("an instance on {}", names.of(id.holder())),
            Self::Instance(None) => "no instance".into(),
            Self::Text(text) => text.clone(),
        }
    }

    pub(super) fn quantity(&self) -> Num {
        match *self {
            Self::Number(quantity) | Self::Duration(quantity) => quantity,
            _ => Num::ZERO,
        }
    }

    pub(super) fn unit(&self, rate: u32) -> Unit {
        if matches!(self, Self::Duration(_)) { Unit::Duration { rate } } else { Unit::Number }
    }
}

impl From<Num> for Value {
    fn from(number: Num) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Self {
        Self::Condition(holds)
    }
}

impl From<Entity> for Value {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

impl From<Applied> for Value {
    fn from(Applied(instance): Applied) -> Self {
        Self::Instance(instance)
    }
}

impl<A: Named> From<Option<A>> for Value {
    fn from(ability: Option<A>) -> Self {
        // A name has no brackets, so an ability that is called `none` is not taken for none.
        Self::Text(ability.map_or("(none)", Named::name).into())
    }
}

impl Relation {
    pub(super) fn holds(self, order: Option<Ordering>) -> bool {
        order.is_some_and(match self {
            Self::Equal => Ordering::is_eq,
            Self::NotEqual => Ordering::is_ne,
            Self::Less => Ordering::is_lt,
            Self::LessOrEqual => Ordering::is_le,
            Self::Greater => Ordering::is_gt,
            Self::GreaterOrEqual => Ordering::is_ge,
        })
    }

    /// What stands before the expected value.
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Equal => "",
            Self::NotEqual => "anything but ",
            Self::Less => "less than ",
            Self::LessOrEqual => "at most ",
            Self::Greater => "more than ",
            Self::GreaterOrEqual => "at least ",
        }
    }
}

impl Unit {
    /// A time is in seconds where that is exact and short, and otherwise in ticks.
    pub fn show(self, value: Num) -> String {
        let rounded = |value: f64, parts: f64| (value * parts).round() / parts + 0.0;
        let rate = match self {
            Self::Number => return value.to_string(),
            Self::Share => return format!("{}%", rounded(value.to_f64() * 100.0, 1e2)),
            Self::Seconds { .. } => {
                return format!("{}s", rounded(value.to_f64() / self.scale(), 1e3));
            }
            Self::Duration { rate } => rate,
        };
        let seconds = value / Num::from(rate);
        if seconds.millionths() % 1000 == 0 && seconds * Num::from(rate) == value {
            format!("{seconds}s")
        } else {
            format!("{value} {}", if value == Num::ONE { "tick" } else { "ticks" })
        }
    }

    /// What to divide by for a plain number, or for seconds.
    pub fn scale(self) -> f64 {
        match self {
            Self::Number | Self::Share => 1.0,
            Self::Duration { rate } | Self::Seconds { rate } => f64::from(rate),
        }
    }
}

impl Names {
    pub fn of(&self, entity: Entity) -> String {
        match (self.given_to(entity), self.others.get(&entity)) {
            (Some(name), _) => name.into(),
            (None, Some((archetype, number))) => format!("{archetype} #{number}"),
            (None, None) if entity == Entity::NOBODY => "nobody".into(),
            (None, None) => "an unnamed entity".into(),
        }
    }

    pub fn introduce(&mut self, entity: Entity, archetype: &'static str) {
        if self.given_to(entity).is_none() {
            // A preview may have made another entity under this id.
            let next = self.others.len() + 1;
            self.others.entry(entity).or_insert((archetype, next)).0 = archetype;
        }
    }

    fn given_to(&self, entity: Entity) -> Option<&'static str> {
        self.given.iter().find(|given| given.1 == entity).map(|given| given.0)
    }
}
