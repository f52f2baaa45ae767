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
pub(crate) fn other_teams(team: u32) -> impl Iterator<Item = (u32, u32)> {
    let below = team.checked_sub(1).map(|last| (0, last));
    let above = if team == 0 { Some(0) } else { team.checked_add(1) };
    below.into_iter().chain(above.map(|first| (first, u32::MAX)))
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
            self.visit_group(group, of, self.entities[of].team, |_| count += 1);
        }
        count.into()
    }

    pub fn living_count(&self) -> Num {
        let mut count = 0_u32;
        self.visit_teams((0, u32::MAX), &mut |_| count += 1);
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
    pub(crate) fn push_group(&self, group: Group, of: Entity, team: u32, list: &mut Vec<Entity>) {
        let first = list.len();
        self.visit_group(group, of, team, |member| list.push(member));
        if matches!(group, Group::Enemies | Group::All | Group::Minions | Group::Fallen) {
            self.sort_by_birth(&mut list[first..]);
        }
    }

    pub(crate) fn sort_by_birth(&self, entities: &mut [Entity]) {
        let birth = |who: &Entity| self.entities[*who].birth;
        if !entities.iter().map(birth).is_sorted() {
            entities.order_by(birth);
        }
    }

    fn visit_group(&self, group: Group, of: Entity, team: u32, mut visit: impl FnMut(Entity)) {
        let with_subject = matches!(group, Group::Team | Group::All);
        let visit = &mut |member| {
            if with_subject || member != of {
                visit(member);
            }
        };
        let is_in = |member: &Entity| self.is_in(group, of, *member);
        match group {
            Group::All => self.visit_teams((0, u32::MAX), visit),
            Group::Minions => self.visit_owned(of, |owned| {
                Some(owned).filter(is_in).into_iter().for_each(&mut *visit)
            }),
            Group::Fallen if Self::HAS_OWNERS => {
                self.visit_listed(FALLEN + u64::from(team), FALLEN + u64::from(team), visit)
            }
            Group::Fallen => self.entities.ids().filter(is_in).for_each(visit),
            Group::Enemies => other_teams(team).for_each(|teams| self.visit_teams(teams, visit)),
            Group::Allies | Group::Team if team != 0 => self.visit_teams((team, team), visit),
            Group::Team if is_in(&of) => visit(of),
            Group::Allies | Group::Team => {}
        }
    }

    fn visit_teams(&self, (first, last): (u32, u32), visit: &mut impl FnMut(Entity)) {
        if first == 0 && !Self::LISTS_EVERYONE {
            let is_alone =
                |who: &Entity| self.entities[*who].team == 0 && self.is_in(Group::All, *who, *who);
            self.entities.ids().filter(is_alone).for_each(&mut *visit);
        }
        self.visit_listed(first.into(), last.into(), visit);
    }

    fn visit_listed(&self, first: u64, last: u64, visit: &mut impl FnMut(Entity)) {
        let keys = Key::groups(first, last);
        self.maps.visit(self.indexes.members, &keys, &mut |_, [id, _]| {
            visit(Entity::from_bits(id as u64))
        });
    }
}
