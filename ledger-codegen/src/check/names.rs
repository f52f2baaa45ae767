//! What each declared name means, and what is known of a declaration before its lines are checked.

use std::collections::{HashMap, HashSet};

use super::settle::{Node, State};
use crate::model::*;
use crate::source::Span;
use crate::symbols::Kind;

#[derive(Default)]
pub struct Names {
    pub shared: HashMap<String, Named>,
    pub tags: HashMap<String, Named>,
    pub stages: HashMap<String, Named>,
    pub reasons: HashMap<String, Named>,
    pub shared_cooldowns: HashMap<String, Named>,
    pub rivalries: HashMap<String, Named>,
    /// Each with the index of its pool.
    pub coins: HashMap<String, Named>,
    pub worths: HashMap<String, Num>,
    /// Where each is first stated. Those that are dropped or left out are here too.
    pub offers: HashMap<String, Span>,
    pub outcomes: HashMap<String, Span>,
    pub abilities: Vec<Signature>,
    pub effects: Vec<Signature>,
    /// These have only `show` lines, with those that `like` passes on.
    pub archetypes: Vec<Signature>,
    /// For the index of a thing, that of its own ability or effect.
    pub thing_parts: HashMap<(usize, Kind), usize>,
    /// The parameters of every thing's `use`, by name: where each is declared, and its type.
    pub use_parameters: HashMap<String, Vec<(Span, Option<Type>)>>,
    /// For each pool, whether it has a max.
    pub bounded: Vec<bool>,
    pub has_damage_line: bool,
    /// Names that an error has left in doubt. Nothing more is said of them.
    pub doubted: HashSet<String>,
    /// Part of the catalog could not be read, so no name is surely unknown.
    pub incomplete: bool,
    pub states: HashMap<Node, State>,
    /// While the types of kept values are being found: the type to try for what reads itself.
    pub guess: Option<Type>,
}

#[derive(Clone, Copy)]
pub struct Named {
    pub kind: Kind,
    /// Into the catalog's list of that kind. For a choice member, its choice's.
    pub index: usize,
    /// For a choice member, its place in the choice.
    pub member: usize,
    pub span: Span,
}

/// What other declarations can see of an ability or effect.
#[derive(Default)]
pub struct Signature {
    pub parameters: Vec<Value>,
    pub keeps: Vec<Value>,
    pub shows: Vec<Value>,
    /// Its `target` line says `many`.
    pub many: bool,
    /// One of its lines could not be read, so it may have more values.
    pub broken: bool,
}

#[derive(Clone)]
pub struct Value {
    pub name: String,
    pub span: Span,
    /// `None` after an error, or until it is found.
    pub ty: Option<Type>,
    /// For a parameter whose default is a member.
    pub choice: Option<ChoiceId>,
}

/// The id of one kind of declaration.
pub trait Id: Sized {
    const KIND: Kind;
    fn new(index: usize) -> Self;
}

macro_rules! ids {
    ($($id:ident => $kind:ident,)*) => {$(
        impl Id for $id {
            const KIND: Kind = Kind::$kind;
            fn new(index: usize) -> Self {
                Self(index)
            }
        }
    )*};
}

ids! {
    AbilityId => Ability,
    ArchetypeId => Archetype,
    ChoiceId => Choice,
    DrawId => Draw,
    EffectId => Effect,
    EventId => Event,
    PileId => Pile,
    PoolId => Pool,
    ProfessionId => Profession,
    RoutineId => Routine,
    SpeciesId => Species,
    StageId => Stage,
    StatId => Stat,
    TagId => Tag,
}

impl Names {
    pub fn namespace(&self, kind: Kind) -> &HashMap<String, Named> {
        match kind {
            Kind::Tag => &self.tags,
            Kind::Stage => &self.stages,
            Kind::Coin => &self.coins,
            Kind::Reason => &self.reasons,
            Kind::SharedCooldown => &self.shared_cooldowns,
            Kind::Rivalry => &self.rivalries,
            _ => &self.shared,
        }
    }

    pub fn namespace_mut(&mut self, kind: Kind) -> &mut HashMap<String, Named> {
        match kind {
            Kind::Tag => &mut self.tags,
            Kind::Stage => &mut self.stages,
            Kind::Coin => &mut self.coins,
            Kind::Reason => &mut self.reasons,
            Kind::SharedCooldown => &mut self.shared_cooldowns,
            Kind::Rivalry => &mut self.rivalries,
            _ => &mut self.shared,
        }
    }

    pub fn signatures(&self, kind: Kind) -> &[Signature] {
        match kind {
            Kind::Ability => &self.abilities,
            Kind::Effect => &self.effects,
            _ => &self.archetypes,
        }
    }

    pub fn signatures_mut(&mut self, kind: Kind) -> &mut [Signature] {
        match kind {
            Kind::Ability => &mut self.abilities,
            Kind::Effect => &mut self.effects,
            _ => &mut self.archetypes,
        }
    }

    /// The declaration of that name, if it is of that kind.
    pub fn find(&self, name: &str, kind: Kind) -> Option<Named> {
        self.as_kind(*self.namespace(kind).get(name)?, kind)
    }

    /// A thing is also the ability of its `use`, and the effect of its `worn`.
    fn as_kind(&self, named: Named, kind: Kind) -> Option<Named> {
        if named.kind == Kind::Thing && !named.is(kind) {
            return Some(Named {
                kind,
                index: *self.thing_parts.get(&(named.index, kind))?,
                ..named
            });
        }
        named.is(kind).then_some(named)
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let all = self.namespace(kind).iter();
        all.filter(move |(_, named)| self.as_kind(**named, kind).is_some())
            .map(|(name, _)| name.as_str())
    }

    /// Whether an earlier error may be why this name is unknown, or not of the kind wanted.
    pub fn is_in_doubt(&self, name: &str) -> bool {
        self.doubted.contains(name) || self.incomplete && !self.shared.contains_key(name)
    }
}

impl Named {
    /// Items and coins are pools too, and things are archetypes.
    pub fn is(self, kind: Kind) -> bool {
        self.kind == kind
            || kind == Kind::Pool && matches!(self.kind, Kind::Item | Kind::Coins)
            || kind == Kind::Archetype && self.kind == Kind::Thing
    }
}

pub fn position(values: &[Value], name: &str) -> Option<usize> {
    values.iter().position(|value| value.name == name)
}

pub fn described(ty: Type) -> &'static str {
    match ty {
        Type::Number => "a number",
        Type::Duration => "a duration",
        Type::Condition => "a condition",
        Type::Entity => "an entity",
        Type::Ability => "an ability",
        Type::Instance => "an effect's instance",
    }
}
