//! Owners, piles, moves and the use of things.

use std::collections::VecDeque;

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::{Content, Engine, EntityId, Kind, Tags};

/// The part of the content that is about things.
#[derive(Default)]
pub struct Things {
    pub piles: Vec<Pile>,
    pub things: Vec<Thing>,
}

#[derive(Default)]
pub struct Pile {
    pub up_to: Option<usize>,
    pub holding: Tags,
}

pub struct Thing {
    pub archetype: usize,
    pub tags: Tags,
    pub uses: Option<Use>,
}

pub struct Use {
    pub ability: usize,
    /// A bit for each pile that it can be used from.
    pub from: u32,
    pub into: Option<usize>,
    /// A pool, and the stat of the thing that is its price.
    pub cost: Option<(usize, usize)>,
}

/// It lies apart from the entities, so that content with no things does not carry it.
pub(super) struct Belongings {
    content: &'static Things,
    /// By entity, as far as the last that owns or is owned.
    ties: Vec<Ties>,
    dice: Pcg32,
    /// The members that the loops under way have yet to visit.
    looping: Vec<EntityId>,
}

#[derive(Default)]
struct Ties {
    thing: Option<&'static Thing>,
    owner: Option<EntityId>,
    pile: Option<usize>,
    /// Counts its moves, so that a Move can tell if another has overtaken it.
    moves: u32,
    piles: Vec<VecDeque<EntityId>>,
}

/// The name of a Move from one pile into another.
pub const fn route(from: usize, into: usize) -> usize {
    from << 16 | into
}

const NO_PILE: usize = 0xffff;

impl Belongings {
    pub(super) fn new(content: Things) -> Self {
        Self {
            content: Box::leak(Box::new(content)),
            ties: Vec::new(),
            dice: Pcg32::new(0, 17),
            looping: Vec::new(),
        }
    }
}

impl Engine {
    pub fn with_things(content: Content, things: Things) -> Self {
        Self { belongings: Belongings::new(things), ..Self::new(content) }
    }

    /// Makes a thing at the bottom of a pile, with no Move.
    pub fn make_into(&mut self, thing: usize, pile: usize, owner: EntityId) -> EntityId {
        let thing = &self.belongings.content.things[thing];
        let entity = self.make(thing.archetype, self.entities[owner].team);
        self.belongings.ties.resize_with(self.entities.len(), Ties::default);
        self.belongings.ties[entity].thing = Some(thing);
        self.put_in(entity, pile, owner);
        entity
    }

    #[inline]
    pub fn owner(&self, entity: EntityId) -> Option<EntityId> {
        self.belongings.ties.get(entity)?.owner
    }

    #[inline]
    pub fn tags_of(&self, entity: EntityId) -> Tags {
        self.belongings.ties[entity].thing.map_or(0, |thing| thing.tags)
    }

    /// From the top.
    #[inline]
    pub fn pile(&self, owner: EntityId, pile: usize) -> &VecDeque<EntityId> {
        static EMPTY: VecDeque<EntityId> = VecDeque::new();
        self.belongings.ties[owner].piles.get(pile).unwrap_or(&EMPTY)
    }

    /// Visits those that are in a pile now, and are still there at their turn.
    #[inline]
    pub fn for_each_in(
        &mut self,
        owner: EntityId,
        pile: usize,
        mut visit: impl FnMut(&mut Self, EntityId),
    ) {
        let Belongings { ties, looping, .. } = &mut self.belongings;
        let first = looping.len();
        if let Some(members) = ties[owner].piles.get(pile) {
            looping.extend(members);
        }
        for index in first..looping.len() {
            let member = self.belongings.looping[index];
            if self.is_in(member, pile, owner) {
                visit(self, member);
            }
        }
        self.belongings.looping.truncate(first);
    }

    pub fn shuffle(&mut self, owner: EntityId, pile: usize) {
        let Belongings { ties, dice, .. } = &mut self.belongings;
        let Some(members) = ties[owner].piles.get_mut(pile) else { return };
        let members = members.make_contiguous();
        for count in (2..=members.len()).rev() {
            members.swap(count - 1, ((u64::from(dice.next_u32()) * count as u64) >> 32) as usize);
        }
    }

    /// Moves an entity to the bottom of a pile, and tells whether it was done.
    pub fn move_into(
        &mut self,
        actor: EntityId,
        entity: EntityId,
        pile: usize,
        owner: EntityId,
    ) -> bool {
        if !self.can_go(entity, pile, owner) {
            return false;
        }
        let Ties { pile: from, owner: former, moves, .. } = self.belongings.ties[entity];
        let name = route(from.unwrap_or(NO_PILE), pile);
        let mut it = self.begin(Kind::Move, name, actor, entity, self.tags_of(entity), 0.0);
        it.other_owner = owner as u32;
        if self.is_heard_before(Kind::Move)
            && !(self.propose(&mut it)
                && self.belongings.ties[entity].moves == moves
                && self.can_go(entity, pile, owner))
        {
            return false;
        }
        if let Some((former, from)) = former.zip(from) {
            let members = &mut self.belongings.ties[former].piles[from];
            if members.front() == Some(&entity) {
                members.pop_front();
            } else {
                members.retain(|&member| member != entity);
            }
            it.other_owner = former as u32;
        }
        self.put_in(entity, pile, owner);
        if former != Some(owner) {
            self.entities[entity].team = self.entities[owner].team;
        }
        self.conclude(&mut it);
        true
    }

    /// Tries to use a thing, and tells whether it was done.
    pub fn use_thing(&mut self, actor: EntityId, thing: EntityId, target: EntityId) -> bool {
        let ties = &self.belongings.ties[thing];
        let Some((uses, pile)) = ties.thing.and_then(|it| it.uses.as_ref()).zip(ties.pile) else {
            return false;
        };
        let ability = &self.content.abilities[uses.ability];
        if ties.owner != Some(actor)
            || uses.from & 1 << pile == 0
            || !self.can_aim(actor, ability.aim, target)
        {
            return false;
        }
        let mut activate =
            self.begin(Kind::Activate, uses.ability, actor, target, ability.tags, 0.0);
        if !self.propose(&mut activate) {
            return false;
        }
        if let Some((pool, stat)) = uses.cost {
            let price = self.stat(thing, stat);
            if !self.pay(actor, pool, price, ability.tags) {
                return false;
            }
        }
        if let Some(pile) = uses.into {
            self.move_into(actor, thing, pile, actor);
        }
        (ability.body)(self, actor, target);
        self.conclude(&mut activate);
        true
    }

    #[inline]
    fn is_in(&self, entity: EntityId, pile: usize, owner: EntityId) -> bool {
        let ties = &self.belongings.ties[entity];
        ties.pile == Some(pile) && ties.owner == Some(owner)
    }

    /// The pile holds such an entity and has room, and the entity would not own itself.
    #[inline]
    fn can_go(&self, entity: EntityId, pile: usize, owner: EntityId) -> bool {
        let Pile { up_to, holding } = self.belongings.content.piles[pile];
        let others = || self.pile(owner, pile).len() - usize::from(self.is_in(entity, pile, owner));
        let mut above = std::iter::successors(Some(owner), |&it| self.owner(it));
        self.tags_of(entity) & holding == holding
            && up_to.is_none_or(|most| others() < most)
            && (self.owner(entity) == Some(owner) || above.all(|it| it != entity))
    }

    #[inline]
    fn put_in(&mut self, entity: EntityId, pile: usize, owner: EntityId) {
        let ties = &mut self.belongings.ties[entity];
        (ties.owner, ties.pile, ties.moves) = (Some(owner), Some(pile), ties.moves.wrapping_add(1));
        let piles = &mut self.belongings.ties[owner].piles;
        if piles.len() <= pile {
            piles.resize_with(pile + 1, VecDeque::new);
        }
        piles[pile].push_back(entity);
    }
}
