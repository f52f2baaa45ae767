//! Who hears a happening, and in what order.

use super::{Context, Flow, Happening, Held, Site, Who};
use crate::catalog::{Catalog, Earshot, Kind, Moment, Named, Stages};
use crate::probe::{Note, Probe};
use crate::store::{Key, Marks, NONE, Status};

impl<C: Catalog> Context<'_, C> {
    /// Runs the rules of one moment. Returns false if it is sure that none ran.
    #[inline(always)]
    pub(crate) fn hear(&mut self, moment: Moment, happening: &mut Happening<C>) -> bool {
        let is_heard = C::USES.heard.has(moment) && self.may_be_heard(moment, happening);
        if is_heard {
            self.run_rules(moment, happening);
        }
        is_heard
    }

    /// Whether an instance's next rule may still run, after one of its own.
    #[inline]
    pub fn still_hears(&self, moment: Moment, me: Held, happening: &Happening<C>) -> bool {
        self.is_held(me) && !self.is_deaf(me.holder) && !self.is_over(moment, happening)
    }

    /// Runs a rule that sets off happenings, unless it is already running for this instance.
    #[inline]
    pub fn unless_running(
        &mut self,
        me: Held,
        rule: u32,
        run: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        if self.work.running.contains(&(me.instance, rule)) {
            return Ok(());
        }
        self.work.running.push((me.instance, rule));
        let flow = run(self);
        self.work.running.pop();
        flow
    }

    #[inline(always)]
    pub fn heard(&mut self, site: &'static Site, rule: u32, me: Held, happening: &Happening<C>) {
        if C::Probe::LISTENS {
            let holder = self.id(me.holder);
            self.probe.note(Note::Heard { id: happening.id, site: *site, rule, holder });
        }
    }

    #[inline(always)]
    pub fn fired(&mut self, site: &'static Site, rule: u32, happening: &Happening<C>) {
        self.note(|| Note::Fired { id: happening.id, site: *site, rule });
    }

    #[inline(always)]
    fn may_be_heard(&self, moment: Moment, happening: &Happening<C>) -> bool {
        let ears = self.row(happening.actor).ears.and(self.row(happening.target).ears);
        ears.has(moment) || C::USES.overheard.has(moment)
    }

    /// Stage by stage: the actor's effects, the target's, then everyone else's.
    fn run_rules(&mut self, moment: Moment, happening: &mut Happening<C>) {
        // The pass for rules with no stage also finds out which stages have any.
        let mut pending = Stages::UNSTAGED.0;
        while pending != 0 {
            let stage = pending.trailing_zeros();
            self.for_each_hearer(moment, happening, |cx, me, effect, happening| {
                let stages = C::effect(effect).stages.0;
                pending |= stages;
                if stages & 1 << stage != 0 {
                    let stage = C::Stage::ALL.get((stage as usize).wrapping_sub(1)).copied();
                    cx.run_block(|cx| C::hear(cx, moment, me, (effect, stage), happening));
                }
            });
            pending &= !1 << stage;
        }
    }

    /// Every limit counts the happening. Then those that it spent run out, holder by holder.
    pub(super) fn count_towards_limits(&mut self, kind: Kind, happening: &mut Happening<C>) {
        let moment = Moment::After(kind);
        if !self.may_be_heard(moment, happening) {
            return;
        }
        let first = self.work.spent.len();
        self.for_each_hearer(moment, happening, |cx, me, effect, happening| {
            if !C::effect(effect).limits.is_empty() {
                cx.run_block(|cx| C::count(cx, me, effect, happening));
                cx.fade_or_list_if_spent(me);
            }
        });
        if self.work.spent.len() > first {
            self.run_out_spent(first);
        }
    }

    #[inline(always)]
    fn for_each_hearer(
        &mut self,
        moment: Moment,
        happening: &mut Happening<C>,
        mut visit: impl FnMut(&mut Self, Held, C::Effect, &mut Happening<C>),
    ) {
        let (actor, target) = (happening.actor, happening.target);
        let first = self.work.stack.len();
        if C::USES.overheard.has(moment) {
            self.push_overhearers(moment, actor, target);
        }
        let end = self.work.stack.len();
        let (mut holder, mut place) = (actor, first);
        loop {
            if self.row(holder).ears.has(moment) {
                let mut next = self.row(holder).first;
                while next != NONE {
                    let instance = &self.instances[next];
                    let (me, effect) = (Held { instance: next, holder }, instance.effect);
                    next = instance.next;
                    if instance.age >= happening.began || self.is_deaf(holder) {
                        break;
                    }
                    if C::effect(effect).ears.has(moment) && !instance.marks.has(Marks::ENDED) {
                        visit(self, me, effect, happening);
                        if self.is_over(moment, happening) {
                            return self.work.stack.truncate(first);
                        }
                    }
                }
            }
            if holder == actor && target != actor {
                holder = target;
            } else if C::USES.overheard.has(moment) && place < end {
                holder = Who(self.work.stack[place]);
                place += 1;
            } else {
                return self.work.stack.truncate(first);
            }
        }
    }

    /// The `before` rules stop once the happening is prevented, or its target has died.
    #[inline(always)]
    fn is_over(&self, moment: Moment, happening: &Happening<C>) -> bool {
        match moment {
            Moment::After(_) => false,
            Moment::Before(Kind::Activate | Kind::Cost) => happening.prevented,
            Moment::Before(_) => happening.prevented || self.is_dead(happening.target),
        }
    }

    #[inline(always)]
    fn is_deaf(&self, who: Who) -> bool {
        self.row(who).status.has(Status::DEAF)
    }

    /// Pushes the other holders within earshot, in the order in which they were made.
    fn push_overhearers(&mut self, moment: Moment, actor: Who, target: Who) {
        let first = self.work.stack.len();
        let (trees, index, stack) = (&self.trees, self.globals.index, &mut self.work.stack);
        let mut push = |earshot, from: u32, to: u32| {
            let group = |place| Key::listeners(moment, earshot, place);
            trees.visit(index, &Key::groups(group(from), group(to)), &mut |_, [holder, _]| {
                let holder = holder as u32;
                if holder != actor.0 && holder != target.0 && stack.last() != Some(&holder) {
                    stack.push(holder);
                }
                true
            });
        };
        let present = self.globals.earshots[moment.index() as usize];
        let has = |earshot: Earshot| present & 1 << earshot as u8 != 0;
        if has(Earshot::Anyone) {
            push(Earshot::Anyone, 0, 0);
        }
        for (who, source, ally, enemy) in [
            (actor, Earshot::BySource, Earshot::ByAlly, Earshot::ByEnemy),
            (target, Earshot::ToSource, Earshot::ToAlly, Earshot::ToEnemy),
        ] {
            let team = self.entities[who.0].team;
            if has(source) {
                push(source, who.0, who.0);
            }
            if has(ally) && team != 0 {
                push(ally, team, team);
            }
            if has(enemy) {
                super::group::other_teams(team).for_each(|(from, to)| push(enemy, from, to));
            }
        }
        self.sort_by_birth(first);
    }

    /// Enters or withdraws the rules of an instance that do not name its holder.
    pub(super) fn list_as_listener(&mut self, me: Held, is_listed: bool) {
        let instance = self.instances[me.instance];
        for &(moment, earshot) in C::effect(instance.effect).overhears {
            let place = match earshot {
                Earshot::BySource | Earshot::ToSource => instance.source.0,
                Earshot::Anyone => 0,
                _ => self.row(me.holder).team,
            };
            let key = Key { group: Key::listeners(moment, earshot, place), order: instance.age };
            self.globals.earshots[moment.index() as usize] |= 1 << earshot as u8;
            self.set_in_index(key, is_listed.then_some(me.holder));
        }
    }
}
