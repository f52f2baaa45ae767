//! Who owns whom.
//!
//! What an entity owns is in its piles, or else loose. Its cells list the loose ones.

use alloc::vec::Vec;

use super::{Cell, Keepable, State};
use crate::catalog::{Catalog, Length, Named};
use crate::store::{NONE, Ties};
use crate::values::{Entity, Num};

impl<C: Catalog> State<'_, C> {
    pub(crate) const HAS_OWNERS: bool = C::HasOwners::LEN > 0;

    /// In a catalog with no owners, these are always the same.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn ties(&self, who: Entity) -> &Ties<C> {
        if Self::HAS_OWNERS { &self.entities[who].ties.as_ref()[0] } else { &Ties::LOOSE }
    }

    /// Only for a catalog with owners.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn ties_mut(&mut self, who: Entity) -> &mut Ties<C> {
        &mut self.entities[who].ties.as_mut()[0]
    }

    /// A catalog that never speaks of owners keeps them all the same, for a later one.
    #[inline]
    pub fn owner(&self, who: Entity) -> Entity {
        let owner = match Self::HAS_OWNERS {
            true => self.ties(who).owner,
            false => self.cell(who, Cell::Owner, 0).map_or(Entity::NOBODY, entity_in),
        };
        // Only one that has left can outlast its owner.
        if self.has_left(who) { self.remembered(owner).unwrap_or(Entity::NOBODY) } else { owner }
    }

    /// Gives an owner to one that has none, or takes it away. It is in no pile meanwhile.
    pub(crate) fn store_owner(&mut self, who: Entity, owner: Entity) {
        if Self::HAS_OWNERS {
            self.ties_mut(who).owner = owner;
        } else {
            self.set_cell(who, Cell::Owner, 0, (owner != Entity::NOBODY).then(|| pair_of(owner)));
        }
    }

    /// Enters or withdraws one that is in no pile among what its owner has.
    pub(crate) fn list_as_loose(&mut self, who: Entity, owner: Entity, is_listed: bool) {
        if owner != Entity::NOBODY {
            let birth = self.entities[who].birth;
            self.set_cell(owner, Cell::Loose, birth, is_listed.then(|| pair_of(who)));
        }
    }

    /// The same for one that has left, since modifiers may read through it to its last owner.
    pub(crate) fn list_as_departed(&mut self, who: Entity, is_listed: bool) {
        if Self::HAS_OWNERS && !C::owner_readers().is_empty() && self.owner(who) != Entity::NOBODY {
            let (owner, birth) = (self.owner(who), self.entities[who].birth);
            self.set_cell(owner, Cell::Departed, birth, is_listed.then(|| pair_of(who)));
        }
    }

    /// Nothing keeps these current in one that has left, and a save does not hold them.
    pub(crate) fn forget_worked(&mut self, who: Entity) {
        for cell in [Cell::WorkedBase, Cell::WorkedMax] {
            while let Some((order, _)) = self.first_cell(who, cell, 0) {
                self.set_cell(who, cell, order, None);
            }
        }
    }

    pub(crate) fn visit_departed(&self, owner: Entity, mut visit: impl FnMut(Entity)) {
        self.visit_cells(owner, Cell::Departed, |_, pair| visit(entity_in(pair)));
    }

    /// Visits all that an entity owns directly: the loose ones as made, and then its piles as declared.
    pub(crate) fn visit_owned(&self, owner: Entity, mut visit: impl FnMut(Entity)) {
        self.visit_cells(owner, Cell::Loose, |_, pair| visit(entity_in(pair)));
        // The order of its chain of piles depends on the past, which a save does not hold.
        for &pile in if self.ties(owner).piles == NONE { &[] } else { C::Pile::ALL } {
            self.members_of(owner, pile).for_each(&mut visit);
        }
    }

    /// Whether `who` would own itself, at any remove, if it had this owner. It looks up from the one
    /// and down from the other by turns, and so costs only as much as the shorter way.
    pub(crate) fn would_own_itself(
        &self,
        who: Entity,
        owner: Entity,
        stack: &mut Vec<Entity>,
    ) -> bool {
        let (first, mut above) = (stack.len(), owner);
        if self.owner(who) == owner {
            return false;
        }
        stack.push(who);
        while above != Entity::NOBODY && above != who && stack.len() > first {
            above = self.owner(above);
            if let Some(below) = stack.pop().filter(|_| above != Entity::NOBODY) {
                self.visit_owned(below, |owned| stack.push(owned));
            }
        }
        stack.truncate(first);
        above == who
    }

    /// The entity that a kept value or a parameter names, while that is in the world.
    #[inline]
    pub fn kept_entity(&self, kept: Num) -> Entity {
        Some(Entity::from_kept(kept))
            .filter(|&it| self.entities.is_present(it))
            .unwrap_or(Entity::NOBODY)
    }

    #[inline]
    pub fn is_one_of(&self, who: Entity, archetypes: &[C::Archetype]) -> bool {
        self.entities[who].archetype.is_some_and(|own| archetypes.binary_search(&own).is_ok())
    }

    pub fn source_of(&self, who: Entity, effect: C::Effect) -> Entity {
        self.held_of(who, effect).next().map_or(Entity::NOBODY, |(me, _)| self.source(me))
    }
}

/// 0 is `nobody`.
impl Keepable for Entity {
    #[inline]
    fn to_kept(self) -> Num {
        Num::from_millionths(!self.to_bits() as i64)
    }

    #[inline]
    fn from_kept(kept: Num) -> Self {
        Self::from_bits(!kept.millionths() as u64)
    }
}

fn pair_of(who: Entity) -> [i64; 2] {
    [who.to_bits() as i64, 0]
}

fn entity_in([bits, _]: [i64; 2]) -> Entity {
    Entity::from_bits(bits as u64)
}
