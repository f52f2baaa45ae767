//! Teams, groups, and the loops over them.

use super::{Act, Context, Flow, Who};
use crate::catalog::Catalog;
use crate::store::Key;
use crate::{Num, What};

/// The living entities that stand in some way to a subject.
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
}

/// The members that a loop has yet to visit, which lie on the context's stack.
#[derive(Debug)]
pub struct Members {
    first: usize,
    next: usize,
    end: usize,
    with_dead: bool,
}

/// The ranges of teams that are not `team`. Those with no team are everyone's enemies.
pub(super) fn other_teams(team: u32) -> impl Iterator<Item = (u32, u32)> {
    let below = team.checked_sub(1).map(|last| (0, last));
    let above = if team == 0 { Some(0) } else { team.checked_add(1) };
    below.into_iter().chain(above.map(|first| (first, u32::MAX)))
}

impl<C: Catalog> Context<'_, C> {
    #[inline]
    pub fn team(&self, who: Who) -> Num {
        self.row(who).team.into()
    }

    /// Whether `other` is another on `who`'s team.
    #[inline]
    pub fn is_ally(&self, who: Who, other: Who) -> bool {
        who != other && !self.is_enemy(who, other)
    }

    #[inline]
    pub fn is_enemy(&self, who: Who, other: Who) -> bool {
        let team = self.row(who).team;
        who != other && (team == 0 || team != self.row(other).team)
    }

    pub(crate) fn is_in(&self, group: Group, of: Who, member: Who) -> bool {
        self.is_alive(member)
            && match group {
                Group::Allies => self.is_ally(of, member),
                Group::Team => !self.is_enemy(of, member),
                Group::Enemies => self.is_enemy(of, member),
                Group::All => true,
            }
    }

    pub fn set_team(&mut self, who: Who, team: Num) {
        let team = team.to_i64().clamp(0, u32::MAX.into()) as u32;
        if self.has_left(who) || team == self.row(who).team {
            return;
        }
        self.mention(What::SetTeam, who, who, team.into());
        let first_moved = self.work.moved.len();
        self.hold_pools();
        self.move_to_team(who, team);
        self.status_changed(who);
        self.let_pools_fit();
        self.run_moved_blocks_deeper(first_moved);
    }

    /// Files an entity, its rules and its auras under another team.
    fn move_to_team(&mut self, who: Who, team: u32) {
        let old = self.row(who).team;
        for (is_listed, team) in [(false, old), (true, team)] {
            self.row_mut(who).team = team;
            self.list_as_member(who, is_listed && self.is_alive(who));
            self.for_each_held(who, |cx, me| {
                cx.list_as_listener(me, is_listed);
                cx.list_as_giver(me, is_listed && cx.is_giving(me));
            });
        }
        self.follow_change_of_team(who, old);
    }

    pub(crate) fn list_as_member(&mut self, who: Who, is_listed: bool) {
        if C::USES.groups || C::USES.auras {
            let row = self.row(who);
            let key = Key { group: Key::members(row.team), order: row.birth };
            self.set_in_index(key, is_listed.then_some(who));
        }
    }

    pub fn group_count(&self, group: Group, of: Who) -> Num {
        let mut count = 0_u32;
        self.visit_group(group, of, self.row(of).team, &mut |_| count += 1);
        count.into()
    }

    pub fn living_count(&self) -> Num {
        let mut count = 0_u32;
        self.visit_group(Group::All, Who(u32::MAX), 0, &mut |_| count += 1);
        count.into()
    }

    pub fn members(&mut self, group: Group, of: Who) -> Members {
        let first = self.push_group(group, of, self.row(of).team);
        self.members_from(first, false)
    }

    pub fn living(&mut self) -> Members {
        let first = self.push_group(Group::All, Who(u32::MAX), 0);
        self.members_from(first, false)
    }

    pub fn targets(&mut self, act: &Act<C>) -> Members {
        let first = self.work.stack.len();
        for place in 0..act.target_count {
            self.work.stack.push(self.target_at(act, place).0);
        }
        self.members_from(first, C::ability(act.ability).aim.dead)
    }

    /// The next member that has not died since the loop began.
    #[inline]
    pub fn next(&mut self, members: &mut Members) -> Option<Who> {
        while members.next < members.end {
            let member = Who(self.work.stack[members.next]);
            members.next += 1;
            if members.with_dead || self.is_alive(member) {
                return Some(member);
            }
        }
        self.work.stack.truncate(members.first);
        None
    }

    /// One of the members that pass a test, by a roll.
    pub fn one_of(
        &mut self,
        members: Members,
        mut passes: impl FnMut(&mut Self, Who) -> Flow<bool>,
    ) -> Flow<Option<Who>> {
        let mut count = 0;
        for place in members.first..members.end {
            let member = Who(self.work.stack[place]);
            if (members.with_dead || self.is_alive(member)) && passes(self, member)? {
                self.work.stack[members.first + count] = member.0;
                count += 1;
            }
        }
        let chosen = (count > 0).then(|| self.globals.dice.pick(count));
        let chosen = chosen.map(|place| Who(self.work.stack[members.first + place]));
        self.work.stack.truncate(members.first);
        Ok(chosen)
    }

    fn members_from(&self, first: usize, with_dead: bool) -> Members {
        Members { first, next: first, end: self.work.stack.len(), with_dead }
    }

    /// Pushes the group that `of` has when on `team`, as made. Returns where it starts.
    pub(super) fn push_group(&mut self, group: Group, of: Who, team: u32) -> usize {
        let mut stack = core::mem::take(&mut self.work.stack);
        let first = stack.len();
        self.visit_group(group, of, team, &mut |member| stack.push(member.0));
        self.work.stack = stack;
        self.sort_by_birth(first);
        first
    }

    fn visit_group(&self, group: Group, of: Who, team: u32, visit: &mut dyn FnMut(Who)) {
        let with_subject = matches!(group, Group::Team | Group::All);
        let mut visit_teams = |(from, to)| {
            let teams = Key::groups(Key::members(from), Key::members(to));
            self.trees.visit(self.globals.index, &teams, &mut |_, [slot, _]| {
                if with_subject || slot as u32 != of.0 {
                    visit(Who(slot as u32));
                }
                true
            });
        };
        match group {
            Group::All => visit_teams((0, u32::MAX)),
            Group::Enemies => other_teams(team).for_each(visit_teams),
            Group::Allies | Group::Team if team != 0 => visit_teams((team, team)),
            Group::Team if self.is_alive(of) => visit(of),
            Group::Allies | Group::Team => {}
        }
    }

    /// Sorts the entities on the stack from `first` on, and drops repeats.
    pub(super) fn sort_by_birth(&mut self, first: usize) {
        let (entities, stack) = (&self.entities, &mut self.work.stack);
        if stack[first..].is_sorted_by(|&one, &next| entities[one].birth < entities[next].birth) {
            return;
        }
        stack[first..].sort_unstable_by_key(|&slot| entities[slot].birth);
        let mut end = first + 1;
        for place in first + 1..stack.len() {
            stack[end] = stack[place];
            end += usize::from(stack[end] != stack[end - 1]);
        }
        stack.truncate(end);
    }
}
