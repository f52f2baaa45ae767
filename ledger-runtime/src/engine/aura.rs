//! Auras: who holds their effects, and from whom.
//!
//! The index lists each instance that gives an aura under the team that it reaches from. Every
//! change first moves instances, noting each in `moved`, and only then runs their blocks.

use super::group::other_teams;
use super::{Context, Group, Held, Who};
use crate::catalog::{Catalog, Hook, Named};
use crate::store::{Key, Marks, Reach};
use crate::{Num, What};

/// What has happened to one holder's aura, which tells whom it cannot concern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shift {
    /// It has just started, so it is no one's oldest.
    Started,
    Went,
    /// Anything else: it has come back, or changed teams.
    Moved,
}

impl<C: Catalog> Context<'_, C> {
    /// Lets the auras of a new instance take hold.
    pub(super) fn spread_auras(&mut self, me: Held) {
        self.instances[me.instance].marks.set(Marks::GIVING, true);
        self.list_as_giver(me, true);
        self.review_reach(me, self.row(me.holder).team, Shift::Started);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn withdraw_auras(&mut self, me: Held) {
        if C::USES.auras && self.is_giving(me) {
            self.list_as_giver(me, false);
            self.instances[me.instance].marks.set(Marks::GIVING, false);
            self.review_reach(me, self.row(me.holder).team, Shift::Went);
        }
    }

    /// For one that has died or left. All are taken off the index first, so that none of them
    /// stands in as the source for another.
    pub(super) fn withdraw_all_auras(&mut self, who: Who) {
        if C::USES.auras {
            self.for_each_held(who, |cx, me| cx.list_as_giver(me, false));
            self.for_each_held(who, Self::withdraw_auras);
        }
    }

    /// For one that is made or revived: it gets what reaches it, and its own auras spread.
    pub(super) fn align_auras(&mut self, who: Who, shift: Shift) {
        if C::USES.auras {
            self.start_giving(who);
            self.review_all(who);
            self.review_own_reach(who, self.row(who).team, shift);
        }
    }

    pub(super) fn follow_change_of_team(&mut self, who: Who, old_team: u32) {
        if C::USES.auras && self.is_alive(who) {
            self.review_all(who);
            self.review_own_reach(who, old_team, Shift::Moved);
            self.review_own_reach(who, self.row(who).team, Shift::Moved);
        }
    }

    pub(crate) fn start_giving(&mut self, who: Who) {
        self.for_each_held(who, |cx, me| {
            if !cx.effect_info(me).auras.is_empty() {
                cx.instances[me.instance].marks.set(Marks::GIVING, true);
                cx.list_as_giver(me, true);
            }
        });
    }

    #[inline]
    pub(super) fn is_giving(&self, me: Held) -> bool {
        self.instances[me.instance].marks.has(Marks::GIVING)
    }

    pub(super) fn list_as_giver(&mut self, me: Held, is_listed: bool) {
        let (team, age) = (self.row(me.holder).team, self.instances[me.instance].age);
        for &(effect, group) in self.effect_info(me).auras {
            let (reach, place) = match group {
                Group::Team if team == 0 => (Reach::Alone, me.holder.0),
                Group::Team => (Reach::Team, team),
                Group::Allies => (Reach::Allies, team),
                Group::Enemies => (Reach::Enemies, team),
                Group::All => (Reach::All, 0),
            };
            let key = Key { group: Key::givers(reach, place, effect.index() as u16), order: age };
            self.globals.reaches |= 1 << reach as u8;
            self.set_in_index(key, is_listed.then_some(me.holder));
        }
    }

    /// Brings all of one entity's aura effects into line, oldest aura first.
    pub(crate) fn review_all(&mut self, member: Who) {
        self.for_each_held(member, |cx, me| {
            let instance = cx.instances[me.instance];
            if instance.marks.has(Marks::AURA) {
                cx.review(member, instance.effect, instance.source, Shift::Moved);
            }
        });
        let mut givers = core::mem::take(&mut self.work.givers);
        self.visit_givers(member, None, &mut |age, effect, holder| {
            givers.push((age, effect, holder));
            true
        });
        givers.sort_unstable();
        for (_, effect, holder) in givers.drain(..) {
            self.review(member, effect, holder, Shift::Started);
        }
        self.work.givers = givers;
    }

    fn review_own_reach(&mut self, who: Who, team: u32, shift: Shift) {
        self.for_each_held(who, |cx, me| cx.review_reach(me, team, shift));
    }

    /// Reviews everyone whom an instance's auras reach, or would from `team`.
    fn review_reach(&mut self, me: Held, team: u32, shift: Shift) {
        for &(effect, group) in self.effect_info(me).auras {
            let first = self.push_group(group, me.holder, team);
            for place in first..self.work.stack.len() {
                self.review(Who(self.work.stack[place]), effect, me.holder, shift);
            }
            self.work.stack.truncate(first);
            // One that is dying is in no group, but still holds what its own aura gave it.
            if self.is_dead(me.holder) && !self.has_left(me.holder) {
                self.review(me.holder, effect, me.holder, shift);
            }
        }
    }

    /// Gives, takes or finds a new source for one entity's instance, after `giver`'s aura shifted.
    fn review(&mut self, member: Who, effect: C::Effect, giver: Who, shift: Shift) {
        let per_source = C::effect(effect).per_source;
        let held = self.held_of(member, effect).find(|(_, instance)| {
            instance.marks.has(Marks::AURA) && (!per_source || instance.source == giver)
        });
        let held = held.map(|(me, instance)| (me, instance.source));
        let wanted = match (shift, held) {
            (Shift::Started, Some(_)) | (Shift::Went, None) => return,
            (Shift::Went, Some((_, source))) if source != giver => return,
            (Shift::Started, None) => Some(giver),
            _ if per_source => self.gives(giver, effect, member).then_some(giver),
            _ => self.oldest_giver(member, effect),
        };
        match (held, wanted) {
            (None, Some(source)) if self.is_alive(member) => {
                let new = Self::application_with_defaults(effect, member, source);
                let me = self.start_instance((effect, C::effect(effect)), &new, Marks::AURA, 1, 0);
                self.work.moved.push((me.instance, true));
            }
            (Some((me, old)), Some(source)) if old != source => {
                self.set_source(me, source);
                self.modifiers_changed(member, C::effect(effect));
            }
            (Some((me, _)), None) => {
                self.take_off(me, C::effect(effect));
                self.holding_changed(member, C::effect(effect));
                self.work.moved.push((me.instance, false));
            }
            _ => {}
        }
    }

    fn gives(&self, giver: Who, effect: C::Effect, member: Who) -> bool {
        let reaches = |&(given, group): &(C::Effect, Group)| {
            given == effect && self.is_in(group, giver, member)
        };
        self.is_alive(giver)
            && self.held(giver).any(|(me, instance)| {
                self.is_giving(me) && C::effect(instance.effect).auras.iter().any(reaches)
            })
    }

    fn oldest_giver(&self, member: Who, effect: C::Effect) -> Option<Who> {
        let mut oldest: Option<(u64, Who)> = None;
        self.visit_givers(member, Some(effect), &mut |age, _, holder| {
            oldest = Some(oldest.map_or((age, holder), |oldest| oldest.min((age, holder))));
            false
        });
        oldest.map(|(_, holder)| holder)
    }

    /// Visits the auras that reach an entity. `visit` returns false if it has no use for younger
    /// ones, which lets a list of one team's auras of one effect end early.
    fn visit_givers(
        &self,
        member: Who,
        only: Option<C::Effect>,
        visit: &mut dyn FnMut(u64, C::Effect, Who) -> bool,
    ) {
        let (least, most) =
            only.map_or((0, u16::MAX), |effect| (effect.index() as u16, effect.index() as u16));
        let mut visit_places = |reach, (from, to): (u32, u32)| {
            if self.globals.reaches & 1 << reach as u8 == 0 {
                return;
            }
            let range = Key::groups(Key::givers(reach, from, least), Key::givers(reach, to, most));
            self.trees.visit(self.globals.index, &range, &mut |key, [holder, _]| {
                let (effect, holder) = (key.group as u16, Who(holder as u32));
                let spares_holder = matches!(reach, Reach::Allies | Reach::Enemies);
                let is_passed_over =
                    !(least..=most).contains(&effect) || (spares_holder && holder == member);
                is_passed_over
                    || visit(key.order, C::Effect::ALL[usize::from(effect)], holder)
                    || from != to
            });
        };
        let team = self.row(member).team;
        visit_places(Reach::All, (0, 0));
        other_teams(team).for_each(|teams| visit_places(Reach::Enemies, teams));
        if team == 0 {
            visit_places(Reach::Alone, (member.0, member.0));
        } else {
            visit_places(Reach::Team, (team, team));
            visit_places(Reach::Allies, (team, team));
        }
    }

    /// The blocks of what a `set` or a `revive` moved are one deeper than that statement.
    pub(super) fn run_moved_blocks_deeper(&mut self, first: usize) {
        if self.work.moved.len() == first {
            return;
        }
        if self.descend() {
            self.run_moved_blocks_in_order(first);
            self.ascend();
        } else {
            self.start_moved_beats(first);
            self.work.moved.truncate(first);
        }
    }

    /// Each `on end`, then each `on start`, holders in the order in which they were made.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn run_moved_blocks_in_order(&mut self, first: usize) {
        if C::USES.auras && self.work.moved.len() > first {
            let (instances, entities) = (&self.instances, &self.entities);
            self.work.moved[first..].sort_unstable_by_key(|&(instance, is_given)| {
                (is_given, entities[instances[instance].holder.0].birth, instances[instance].age)
            });
            self.run_moved_blocks(first);
        }
    }

    pub(super) fn run_moved_blocks(&mut self, first: usize) {
        self.start_moved_beats(first);
        for place in first..self.work.moved.len() {
            let (index, is_given) = self.work.moved[place];
            let instance = self.instances[index];
            let (me, effect) = (Held { instance: index, holder: instance.holder }, instance.effect);
            if is_given && !self.is_held(me) {
                continue;
            }
            if instance.marks.has(Marks::AURA) {
                let what = if is_given { What::AuraGained(effect) } else { What::AuraLost(effect) };
                self.mention(what, instance.source, me.holder, Num::ZERO);
            }
            self.run_hook(
                me,
                (effect, C::effect(effect)),
                if is_given { Hook::Start } else { Hook::End },
            );
        }
        self.work.moved.truncate(first);
    }

    fn start_moved_beats(&mut self, first: usize) {
        for place in first..self.work.moved.len() {
            if let (instance, true) = self.work.moved[place]
                && C::USES.most_beats > 0
            {
                let me = Held { instance, holder: self.instances[instance].holder };
                self.start_stopped_beats(me, self.effect_info(me));
            }
        }
    }

    /// Loading runs no blocks.
    pub(crate) fn forget_moved(&mut self) {
        self.work.moved.clear();
    }
}
