//! Teams, and the groups that follow from them.

use alloc::vec::Vec;

use super::State;
use crate::catalog::Catalog;
use crate::store::{EntityRow, Key, Status};
use crate::values::{Entity, Num, Order};

/// The entities that stand in some way to a subject. Things, and those that are away, are in none.
/// All but the fallen are alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Group {
    /// Its team, without it.
    Allies,
    /// Its team, with it. An entity with no team is alone in this.
    Team,
    /// Everyone who is not on its team.
    Enemies,
    /// Everyone.
    All,
    /// Those that it owns directly.
    Minions,
    /// Its dead teammates that have not left.
    Fallen,
}

/// The fallen are listed after all the living.
const FALLEN: u64 = 1 << 32;

/// The ranges of teams that are not `team`. Those with no team are everyone's enemies.
#[inline]
pub(crate) fn other_teams(team: u32) -> [Option<(u32, u32)>; 2] {
    let below = team.checked_sub(1).map(|last| (0, last));
    let above = if team == 0 { Some(0) } else { team.checked_add(1) };
    [below, above.map(|first| (first, u32::MAX))]
}

impl<C: Catalog> State<'_, C> {
    /// Unless rules look for them, those with no team take no room in the index.
    const LISTS_EVERYONE: bool = C::USES.groups || C::USES.auras;

    #[inline]
    pub fn team(&self, who: Entity) -> Num {
        self.entities[who].team.into()
    }

    /// Whether `other` is another on `who`'s team, and no thing.
    #[inline]
    pub fn is_ally(&self, who: Entity, other: Entity) -> bool {
        who != other && self.are_teammates(who, other) && !self.ties(other).is_thing
    }

    #[inline]
    pub fn is_enemy(&self, who: Entity, other: Entity) -> bool {
        who != other && !self.are_teammates(who, other) && !self.ties(other).is_thing
    }

    #[inline]
    fn are_teammates(&self, who: Entity, other: Entity) -> bool {
        let team = self.entities[who].team;
        team != 0 && team == self.entities[other].team
    }

    pub(crate) fn is_in(&self, group: Group, of: Entity, member: Entity) -> bool {
        !self.ties(member).is_apart
            && !self.has_left(member)
            && self.is_dead(member) == (group == Group::Fallen)
            && match group {
                Group::Allies | Group::Fallen => self.is_ally(of, member),
                Group::Team => of == member || self.is_ally(of, member),
                Group::Enemies => self.is_enemy(of, member),
                Group::All => true,
                Group::Minions => self.owner(member) == of,
            }
    }

    pub fn group_count(&self, group: Group, of: Entity) -> Num {
        let mut count = 0_u32;
        if of != Entity::NOBODY {
            self.visit_group(group, of, self.entities[of].team, |_, _| count += 1);
        }
        count.into()
    }

    pub fn living_count(&self) -> Num {
        let mut count = 0_u32;
        self.visit_group(Group::All, Entity::NOBODY, 0, |_, _| count += 1);
        count.into()
    }

    /// Enters an entity where it now belongs, if anywhere, or withdraws it.
    pub(crate) fn list_as_member(&mut self, who: Entity, is_listed: bool) {
        let (EntityRow { team, birth, status, .. }, ties) = (self.entities[who], *self.ties(who));
        let entry = (is_listed && !ties.is_apart).then_some([who.to_bits() as i64, 0]);
        if !ties.is_thing && (team != 0 || Self::LISTS_EVERYONE) {
            let living = entry.filter(|_| !status.has(Status::DEAD));
            self.maps.set(&mut self.indexes.members, Key::new(team.into(), birth), living);
        }
        if !ties.is_thing && team != 0 && Self::HAS_OWNERS {
            let fallen =
                entry.filter(|_| status.among(Status::DEAD | Status::LEFT) == Status::DEAD);
            self.maps.set(
                &mut self.indexes.members,
                Key::new(FALLEN + u64::from(team), birth),
                fallen,
            );
        }
    }

    /// Adds the group that `of` has when on `team`, in the order of making.
    #[inline]
    pub(crate) fn push_group(&self, group: Group, of: Entity, team: u32, list: &mut Vec<Entity>) {
        let (first, mut latest, mut is_sorted) = (list.len(), 0, true);
        self.visit_group(group, of, team, |member, birth| {
            (latest, is_sorted) = (birth, is_sorted & (birth >= latest));
            list.push(member);
        });
        if !is_sorted {
            self.sort_by_birth(&mut list[first..]);
        }
    }

    pub(crate) fn sort_by_birth(&self, entities: &mut [Entity]) {
        let birth = |who: &Entity| self.entities[*who].birth;
        if !entities.iter().map(birth).is_sorted() {
            entities.order_by(birth);
        }
    }

    /// Visits each member with its birth.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_group(&self, group: Group, of: Entity, team: u32, mut visit: impl FnMut(Entity, u64)) {
        let own = (team.into(), team.into());
        let teams = match group {
            Group::All => [Some((0, u32::MAX.into())), None],
            Group::Enemies => {
                other_teams(team).map(|it| it.map(|(from, to)| (from.into(), to.into())))
            }
            Group::Allies | Group::Team if team != 0 => [Some(own), None],
            Group::Fallen if Self::HAS_OWNERS => [Some((FALLEN + own.0, FALLEN + own.1)), None],
            Group::Allies | Group::Team | Group::Minions | Group::Fallen => [None; 2],
        };
        let mut visit_if_in = |who| {
            if self.is_in(group, of, who) {
                visit(who, self.entities[who].birth);
            }
        };
        match group {
            Group::Minions => self.visit_owned(of, visit_if_in),
            Group::Team if team == 0 => visit_if_in(of),
            Group::Fallen if !Self::HAS_OWNERS => self.entities.ids().for_each(visit_if_in),
            Group::All | Group::Enemies if !Self::LISTS_EVERYONE => {
                self.entities.ids().filter(|&it| self.entities[it].team == 0).for_each(visit_if_in)
            }
            Group::All | Group::Enemies | Group::Allies | Group::Team | Group::Fallen => {}
        }
        let skipped = if matches!(group, Group::Team | Group::All) { Entity::NOBODY } else { of };
        for (first, last) in teams.into_iter().flatten() {
            for (key, [id, _]) in self.maps.range(self.indexes.members, Key::groups(first, last)) {
                if id as u64 != skipped.to_bits() {
                    visit(Entity::from_bits(id as u64), key.order());
                }
            }
        }
    }
}
