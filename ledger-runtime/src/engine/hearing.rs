//! Who hears a happening, and in what order.

use super::{Context, Flow, Happening, Held, Site, Who};
use crate::catalog::{Catalog, Earshot, EffectInfo, Kind, Moment, Named};
use crate::probe::{Note, Probe};
use crate::store::{Key, Listener, Marks, NONE, Sieve, Status};

impl<C: Catalog> Context<'_, C> {
    /// Runs the rules, or the counted limits, of one moment. Returns false if it is sure that none ran.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn hear(&mut self, moment: Moment, happening: &mut Happening<C>) -> bool {
        if !C::USES.heard.has(moment) {
            return false;
        }
        let parties @ (actor, target) = (happening.actor, happening.target);
        let (lists, is_overheard) = (self.lists(moment, actor, target), self.is_overheard(moment));
        if lists == (NONE, NONE) && !is_overheard {
            return false;
        }
        // These few are mostly unheard parts of an act. Rules get a copy, so that the act need not
        // keep its own in memory.
        let mut copy;
        let is_copied = matches!(moment.kind(), Kind::Activate | Kind::Cost)
            && moment != Moment::Before(Kind::Cost);
        let heard = if is_copied {
            copy = *happening;
            &mut copy
        } else {
            &mut *happening
        };
        if is_overheard {
            self.hear_with_bystanders(moment, heard);
        } else if C::USES.staged.has(moment) && moment.kind() != Kind::Cost {
            self.hear_by_stage(moment, parties, lists, heard);
        } else {
            self.hear_in_turn(moment, parties, lists, heard);
        }
        if moment == Moment::Before(Kind::Activate) {
            let heard = *heard;
            happening.adopt(&heard);
        }
        true
    }

    /// Whether the journal, a rule or a limit may have anything to do with a happening. A preview
    /// says yes, which leaves the other path free of its overlays.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_noticed(&self, kind: Kind, actor: Who, target: Who) -> bool {
        self.is_watched()
            || target.0 as usize >= self.entities.own().len()
            || self.may_hear(Moment::Before(kind), actor, target)
            || self.may_hear(Moment::After(kind), actor, target)
            || self.may_hear(Moment::Count(kind), actor, target)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn may_hear(&self, moment: Moment, actor: Who, target: Who) -> bool {
        let list = |who: Who| {
            self.entities.own()[who.0 as usize].listeners.as_ref()[C::USES.heard.place(moment)]
        };
        C::USES.heard.has(moment)
            && (list(target) & list(actor) != NONE || self.is_overheard(moment))
    }

    /// Whether an instance's next rule may still run, after one of its own.
    #[inline]
    pub fn still_hears(&self, moment: Moment, me: Held, happening: &Happening<C>) -> bool {
        self.is_held(me)
            && !self.row(me.holder).status.has(Status::DEAF)
            && !self.is_over(moment, happening)
    }

    /// Runs a rule that sets off happenings, unless it is already running for this instance.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unless_running(
        &mut self,
        me: Held,
        rule: u32,
        run: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        if !self.enter_rule(me, rule) {
            return Ok(());
        }
        let flow = run(self);
        match Marks::running(rule) {
            Some(mark) => self.instances[me.instance].marks.set(mark, false),
            None => drop(self.work.running.pop()),
        }
        flow
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn heard(&mut self, site: &'static Site, rule: u32, me: Held, happening: &Happening<C>) {
        if C::Probe::LISTENS {
            let holder = self.id(me.holder);
            self.probe.note(Note::Heard { id: happening.id, site: *site, rule, holder });
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fired(&mut self, site: &'static Site, rule: u32, happening: &Happening<C>) {
        self.note(|| Note::Fired { id: happening.id, site: *site, rule });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter_rule(&mut self, me: Held, rule: u32) -> bool {
        if let Some(mark) = Marks::running(rule) {
            let marks = &mut self.instances[me.instance].marks;
            return !core::mem::replace(marks, marks.and(mark)).has(mark);
        }
        let is_free = !self.work.running.contains(&(me.instance, rule));
        if is_free {
            self.work.running.push((me.instance, rule));
        }
        is_free
    }

    /// The listeners of the actor, and of the target if that is another.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lists(&self, moment: Moment, actor: Who, target: Who) -> (u32, u32) {
        let theirs = if moment.kind() == Kind::Cost || target == actor {
            NONE
        } else {
            self.list(moment, target)
        };
        (self.list(moment, actor), theirs)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list(&self, moment: Moment, holder: Who) -> u32 {
        self.row(holder).listeners.as_ref()[C::USES.heard.place(moment)]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_overheard(&self, moment: Moment) -> bool {
        C::USES.overheard.has(moment) && self.globals.earshots[moment.index() as usize] != 0
    }

    /// The actor's effects, then the target's.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn hear_in_turn(
        &mut self,
        moment: Moment,
        (mut holder, target): (Who, Who),
        (mut next, mut theirs): (u32, u32),
        happening: &mut Happening<C>,
    ) {
        let [mut missing, target_misses, _] = missing_facts((holder, target), happening);
        loop {
            if let Some(&listener) = self.listeners.seek(&mut next, missing) {
                next = listener.next;
                self.let_hear(moment, listener, holder, happening);
                if self.is_over(moment, happening) {
                    return;
                }
            } else if theirs != NONE {
                (holder, next, missing, theirs) = (target, theirs, target_misses, NONE);
            } else {
                return;
            }
        }
    }

    /// The same, stage by stage.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn hear_by_stage(
        &mut self,
        moment: Moment,
        (actor, target): (Who, Who),
        (mut mine, mut theirs): (u32, u32),
        happening: &mut Happening<C>,
    ) {
        let [actor_misses, target_misses, _] = missing_facts((actor, target), happening);
        loop {
            let actors = self.listeners.seek(&mut mine, actor_misses);
            let targets = self.listeners.seek(&mut theirs, target_misses);
            let (listener, holder) = match (actors, targets) {
                (Some(own), _) if targets.is_none_or(|it| own.ear.rank() <= it.ear.rank()) => {
                    mine = own.next;
                    (*own, actor)
                }
                (_, Some(other)) => {
                    theirs = other.next;
                    (*other, target)
                }
                _ => return,
            };
            self.let_hear(moment, listener, holder, happening);
            if self.is_over(moment, happening) {
                return;
            }
        }
    }

    /// The same, with everyone else's effects last in each stage.
    #[inline(never)]
    fn hear_with_bystanders(&mut self, moment: Moment, happening: &mut Happening<C>) {
        let (actor, target, first) = (happening.actor, happening.target, self.work.stack.len());
        self.work.stack.push(actor.0);
        if target != actor {
            self.work.stack.push(target.0);
        }
        self.push_overhearers(moment, actor, target);
        let (end, mut next_rank) = (self.work.stack.len(), Some(0));
        let misses = missing_facts((actor, target), happening);
        // Each stage's pass finds out which stage comes next.
        'stages: while let Some(rank) = next_rank.take() {
            for place in first..end {
                let holder = Who(self.work.stack[place]);
                let mut next = self.list(moment, holder);
                let missing =
                    misses[[actor, target].iter().take_while(|&&it| it != holder).count()];
                while let Some(&listener) = self.listeners.seek(&mut next, missing) {
                    let its_rank = listener.ear.rank();
                    if its_rank > rank {
                        next_rank = Some(next_rank.map_or(its_rank, |other| its_rank.min(other)));
                        break;
                    }
                    if its_rank == rank {
                        self.let_hear(moment, listener, holder, happening);
                        if self.is_over(moment, happening) {
                            break 'stages;
                        }
                    }
                    next = listener.next;
                }
            }
        }
        self.work.stack.truncate(first);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn let_hear(
        &mut self,
        moment: Moment,
        listener: Listener<C::Effect>,
        holder: Who,
        happening: &mut Happening<C>,
    ) {
        let (me, effect) = (Held { instance: listener.instance, holder }, listener.effect);
        if self.globals.next_age != happening.began
            && self.instances[me.instance].age >= happening.began
        {
            return;
        }
        if let Moment::Count(_) = moment {
            self.run_block(
                #[cfg_attr(not(debug_assertions), inline(always))]
                |cx| C::count(cx, me, effect, happening),
            );
            self.fade_or_list_if_spent(me, effect);
        } else {
            let stages = if C::USES.split_hearing { C::Stage::ALL } else { &[] };
            let stage = stages.get(usize::from(listener.ear.rank()).wrapping_sub(1)).copied();
            self.run_block(
                #[cfg_attr(not(debug_assertions), inline(always))]
                |cx| C::hear(cx, moment, me, (effect, stage), happening),
            );
        }
    }

    /// The `before` rules stop once the happening is prevented, or its target has died.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_over(&self, moment: Moment, happening: &Happening<C>) -> bool {
        match moment {
            Moment::After(_) | Moment::Count(_) => false,
            Moment::Before(Kind::Activate | Kind::Cost) => happening.prevented,
            Moment::Before(_) => happening.prevented || self.is_dead(happening.target),
        }
    }

    /// Pushes the other holders within earshot, in the order in which they were made.
    fn push_overhearers(&mut self, moment: Moment, actor: Who, target: Who) {
        let first = self.work.stack.len();
        let (trees, index, stack) = (&self.trees, self.globals.index, &mut self.work.stack);
        let mut push = |earshot, from: u32, to: u32| {
            let group = |place| Key::listeners(moment, earshot, place);
            trees.visit(index, &Key::groups(group(from), group(to)), &mut |_, [holder, _]| {
                let holder = holder as u32;
                if holder != actor.0 && holder != target.0 && stack[first..].last() != Some(&holder)
                {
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

    /// Takes an instance out of its holder's lists of listeners.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn stop_listening(&mut self, me: Held, info: &EffectInfo<C>) {
        let lists = self.entities[me.holder.0].listeners.as_mut();
        for ear in info.ears() {
            self.listeners.remove(&mut lists[ear.list()], me.instance);
        }
    }
}

/// The facts that a happening lacks, as its actor, its target and a bystander see it. A tag that a
/// rule may yet add is not among them.
#[cfg_attr(not(debug_assertions), inline(always))]
fn missing_facts<C: Catalog>((actor, target): (Who, Who), happening: &Happening<C>) -> [u16; 3] {
    let mut tags = happening.tags.first_word() | C::USES.added_tags;
    for width in [32, 16, 8] {
        tags |= if C::Tag::ALL.len() > width { tags >> width } else { 0 };
    }
    let missing = !(u16::from(tags as u8) << Sieve::FIRST_TAG) & Sieve::FACTS;
    let to_actor = if actor == target { Sieve::TO_HOLDER } else { 0 };
    [missing ^ Sieve::BY_HOLDER ^ to_actor, missing ^ Sieve::TO_HOLDER, missing]
}
