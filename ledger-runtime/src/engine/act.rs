//! Acts: their checks, their bodies and their Hits.

use super::price::{Bill, Charge};
use super::{Act, Arguments, Audience, Context, Happening, Who};
use crate::catalog::{AbilityInfo, Aim, Catalog, Hits, Kind, Length, Moment, Named, Side, Timing};
use crate::probe::{Note, Probe};
use crate::time::whole_ticks;
use crate::{Entity, Num, Refusal, What};

/// Which check of an act it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attempt {
    Use,
    /// A cast is run as if it had ended.
    Preview,
    /// It stops after the check.
    Question,
    /// The same, before any target is chosen.
    Readiness,
    /// The second check of a cast, cooldowns aside.
    CastEnd,
}

/// An ability with its table, and the parameters that are given.
pub(crate) type Call<C> = (<C as Catalog>::Ability, &'static AbilityInfo<C>, Arguments<C>);

impl<C: Catalog> Context<'_, C> {
    /// An act that the game asks for. Where `info` is a constant, this becomes that ability's own code.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn act(
        &mut self,
        actor: Entity,
        (ability, info, arguments): Call<C>,
        targets: impl IntoIterator<Item = Entity>,
        attempt: Attempt,
    ) -> Result<(), Refusal<C>> {
        let mut targets = targets.into_iter();
        let is_plain = !C::Probe::LISTENS && attempt == Attempt::Use && !self.is_watched();
        let result = match self.present_in_world(actor) {
            // The usual act is compiled in place: it is unwatched, and has at most one target.
            Some(actor) if is_plain && targets.size_hint().1.is_some_and(|most| most <= 1) => {
                let act = Act { tags: info.tags, ..Act::new(ability, actor, actor, arguments) };
                self.use_plainly(act, info, targets.next())
            }
            _ => self.aim_and_attempt(actor, (ability, info, arguments), targets, attempt),
        };
        if result.is_err() {
            self.note(|| Note::Refused { ability: ability.name() });
        }
        self.finish();
        result
    }

    /// The statement `trigger`: the body and its Hits, with no check and no price.
    pub fn trigger(
        &mut self,
        actor: Who,
        ability: Option<C::Ability>,
        target: Who,
        arguments: Arguments<C>,
    ) {
        if let Some(ability) = ability
            && self.descend()
        {
            let act = self.act_with_defaults(ability, actor, target, arguments);
            self.run_body(&act, C::ability(ability));
            self.ascend();
        }
    }

    /// The Hits of an ability that `travels`. A target that has left is passed over.
    pub(crate) fn land(
        &mut self,
        actor: Who,
        (ability, _, arguments): Call<C>,
        targets: impl IntoIterator<Item = Entity>,
    ) {
        let mut act = self.act_with_defaults(ability, actor, actor, arguments);
        self.aim_at(&mut act, targets);
        self.run_hits(&act);
    }

    /// Each parameter is as given, else as granted, else its default.
    pub(crate) fn act_with_defaults(
        &mut self,
        ability: C::Ability,
        actor: Who,
        target: Who,
        arguments: Arguments<C>,
    ) -> Act<C> {
        let mut act = Act::new(ability, actor, target, arguments);
        if C::ParameterCount::LEN > 0 {
            self.fill_arguments(&mut act);
        }
        act
    }

    #[inline]
    pub(crate) fn is_granted(&self, who: Who, ability: C::Ability) -> bool {
        let own = self.archetype_info(who).grants;
        own.binary_search_by_key(&ability, |grant| grant.ability).is_ok()
            || (C::USES.granting_effects
                && self.held(who).any(|(_, held)| {
                    C::effect(held.effect).grants.iter().any(|grant| grant.ability == ability)
                }))
    }

    #[inline]
    pub(crate) fn target_at(&self, act: &Act<C>, place: u32) -> Who {
        if act.target_count == 1 {
            act.only_target
        } else {
            Who(self.work.stack[(act.first_target + place) as usize])
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn use_plainly(
        &mut self,
        mut act: Act<C>,
        info: &AbilityInfo<C>,
        target: Option<Entity>,
    ) -> Result<(), Refusal<C>> {
        match target.map(|target| self.present_in_world(target)) {
            None => act.target_count = 0,
            Some(Some(target)) => (act.target, act.only_target) = (target, target),
            Some(None) => return self.attempt(&{ act }, false, Attempt::Use),
        }
        self.attempt_before(Audience::RULES, act, info, true, Attempt::Use)
    }

    #[inline(never)]
    fn aim_and_attempt(
        &mut self,
        actor: Entity,
        (ability, _, arguments): Call<C>,
        targets: impl Iterator<Item = Entity>,
        attempt: Attempt,
    ) -> Result<(), Refusal<C>> {
        let actor = self.present(actor).ok_or(Refusal::Dead)?;
        let mut act = Act::new(ability, actor, actor, arguments);
        let all_present = self.aim_at(&mut act, targets);
        self.attempt(&act, all_present, attempt)
    }

    /// Sets an act's targets. Returns whether all of them are in the world.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn aim_at(&mut self, act: &mut Act<C>, targets: impl IntoIterator<Item = Entity>) -> bool {
        let mut all_present = true;
        act.target_count = 0;
        for target in targets {
            match self.present(target) {
                Some(target) => self.add_target(act, target),
                None => all_present = false,
            }
        }
        all_present
    }

    /// One target stays in the act, and several go on the stack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add_target(&mut self, act: &mut Act<C>, target: Who) {
        match act.target_count {
            0 => (act.target, act.only_target) = (target, target),
            1 => {
                act.first_target = self.work.stack.len() as u32;
                self.work.stack.extend([act.only_target.0, target.0]);
            }
            _ => self.work.stack.push(target.0),
        }
        act.target_count += 1;
    }

    #[inline(never)]
    pub(super) fn attempt(
        &mut self,
        act: &Act<C>,
        all_present: bool,
        attempt: Attempt,
    ) -> Result<(), Refusal<C>> {
        self.attempt_before(self.everyone(), *act, C::ability(act.ability), all_present, attempt)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn attempt_before(
        &mut self,
        audience: Audience,
        mut act: Act<C>,
        info: &AbilityInfo<C>,
        all_present: bool,
        attempt: Attempt,
    ) -> Result<(), Refusal<C>> {
        let act = &mut act;
        if info.aim.side == Side::Own && act.target_count == 0 {
            self.add_target(act, act.actor);
        }
        self.check_standing(act, info, all_present, attempt)?;

        let mark = self.begin_check();
        let mut activate =
            self.happening(What::Activate(act.ability), act.cause(), act.target, Num::ZERO);
        let mut bill = Self::empty_bill();
        let outer = self.open(audience, &mut activate);
        let checked = self.check_rules(audience, act, info, &mut activate, &mut bill);
        let cast_time = match &info.timing {
            Timing::Cast(time) if C::USES.casts && attempt == Attempt::Use && checked.is_ok() => {
                whole_ticks(time.get(self, act))
            }
            _ => 0,
        };
        let pays = checked.is_ok()
            && cast_time == 0
            && !matches!(attempt, Attempt::Question | Attempt::Readiness);
        self.end_check(audience, mark, checked.is_ok(), pays);
        if pays {
            self.perform(audience, act, info, &mut activate, &bill, attempt);
        }
        self.close(outer);
        if cast_time > 0 {
            self.start_shared_cooldowns(act);
            self.start_cast(act, cast_time, 0);
        }
        checked
    }

    /// The checks that no rule has a say in.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_standing(
        &mut self,
        act: &mut Act<C>,
        info: &AbilityInfo<C>,
        all_present: bool,
        attempt: Attempt,
    ) -> Result<(), Refusal<C>> {
        if self.is_dead(act.actor) {
            return Err(Refusal::Dead);
        }
        if !self.is_granted(act.actor, act.ability) {
            return Err(Refusal::NotGranted);
        }
        if attempt != Attempt::Readiness && !(all_present && self.can_aim(act, info.aim)) {
            return Err(Refusal::BadTarget);
        }
        if self.is_busy(act.actor) && !info.while_busy {
            return Err(Refusal::Busy);
        }
        if C::USES.cooldowns
            && attempt != Attempt::CastEnd
            && let Some(wait) = self.longest_wait(act.actor, act.ability, info)
        {
            return Err(Refusal::OnCooldown { left: wait.left });
        }
        if C::ParameterCount::LEN > 0 && !info.parameters.is_empty() {
            self.fill_arguments(act);
        }
        for requirement in if C::USES.requirements { info.requires } else { &[] } {
            if !(requirement.holds)(self, act) {
                return Err(requirement.otherwise.map_or(Refusal::Unmet, Refusal::Reason));
            }
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_rules(
        &mut self,
        audience: Audience,
        act: &Act<C>,
        info: &AbilityInfo<C>,
        activate: &mut Happening<C>,
        bill: &mut Bill<C>,
    ) -> Result<(), Refusal<C>> {
        self.hear(Moment::Before(Kind::Activate), activate);
        if activate.prevented {
            return Err(activate.refusal.map_or(Refusal::Prevented, Refusal::Reason));
        }
        let cost =
            |cx: &mut Self, place: usize| (info.costs[place].0, info.costs[place].1.get(cx, act));
        self.draw_up_bill((audience, act.cause()), info.costs.len(), cost, bill)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn perform(
        &mut self,
        audience: Audience,
        act: &mut Act<C>,
        info: &AbilityInfo<C>,
        activate: &mut Happening<C>,
        bill: &Bill<C>,
        attempt: Attempt,
    ) {
        self.note(|| Note::Used { ability: act.ability.name() });
        self.conclude(audience, activate, Num::ZERO, Num::ZERO);
        self.pay(audience, act.cause(), bill);
        for (paid, cost) in act.paid.as_mut().iter_mut().zip(bill.as_ref()) {
            *paid = cost.as_ref().map_or(Num::ZERO, Charge::paid);
        }
        if C::USES.cooldowns {
            if attempt != Attempt::CastEnd && !info.shared_cooldowns.is_empty() {
                self.start_shared_cooldowns(act);
            }
            self.start_own_cooldown(act, info);
        }
        match &info.timing {
            Timing::Channel { length, period } if C::USES.casts => {
                let (length, period) =
                    (whole_ticks(length.get(self, act)), whole_ticks(period.get(self, act)));
                if length > 0 && self.is_alive(act.actor) {
                    self.start_cast(act, length, period.max(1));
                }
            }
            // The body gets a copy, so that the act need not be in memory until now.
            _ => self.run_body(&{ *act }, info),
        }
        self.go_deeper();
        self.after(Kind::Activate, activate);
        self.ascend();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn run_body(&mut self, act: &Act<C>, info: &AbilityInfo<C>) {
        let site = self.work.site;
        self.note(|| Note::Ran { ability: act.ability.name() });
        self.run_block(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |cx| C::body(cx, act),
        );
        if C::USES.hits && info.hits == Hits::AfterBody {
            // Hits that are too deep are the fault of the `trigger`.
            self.at(site);
            self.run_hits(act);
        }
    }

    fn run_hits(&mut self, act: &Act<C>) {
        for place in 0..act.target_count {
            let target = self.target_at(act, place);
            if self.is_dead(target) || !self.descend() {
                continue;
            }
            let mut hit = self.happening(What::Hit(act.ability), act.cause(), target, Num::ZERO);
            self.happen((Kind::Hit, self.everyone()), &mut hit, |cx, hit| {
                cx.run_block(|cx| C::on_hit(cx, &Act { target, tags: hit.tags, ..*act }));
                Num::ZERO
            });
            self.ascend();
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn can_aim(&mut self, act: &Act<C>, aim: Aim) -> bool {
        if act.target_count == 1 {
            return self.can_take(act.actor, aim, act.target);
        }
        (1..=aim.most).contains(&act.target_count) && self.can_take_all(&{ *act }, aim)
    }

    fn can_take_all(&mut self, act: &Act<C>, aim: Aim) -> bool {
        let (first, count) = (act.first_target as usize, act.target_count as usize);
        let copy = self.work.stack.len();
        self.work.stack.extend_from_within(first..first + count);
        self.sort_by_birth(copy);
        let distinct = &self.work.stack[copy..];
        let can = distinct.len() == count
            && distinct.iter().all(|&slot| self.can_take(act.actor, aim, Who(slot)));
        self.work.stack.truncate(copy);
        can
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn can_take(&self, actor: Who, aim: Aim, target: Who) -> bool {
        self.is_dead(target) == aim.dead
            && !self.has_left(target)
            && match aim.side {
                Side::Own => target == actor,
                Side::Any => true,
                Side::Ally => !self.is_enemy(actor, target),
                Side::Enemy => self.is_enemy(actor, target),
            }
    }

    /// Only the newest grant counts: the newest effect that grants it, else the archetype.
    #[inline]
    fn fill_arguments(&mut self, act: &mut Act<C>) {
        let (ability, actor) = (act.ability, act.actor);
        let parameters = C::ability(ability).parameters;
        if parameters.is_empty() {
            return;
        }
        let of_effects = self.held(actor).filter_map(|(me, held)| {
            C::effect(held.effect)
                .grants
                .iter()
                .find(|grant| grant.ability == ability)
                .map(|grant| (me, grant))
        });
        if let Some((me, grant)) = of_effects.last() {
            grant.fill(self, &me, &mut act.arguments);
        } else if let Some(grant) =
            self.archetype_info(actor).grants.iter().find(|grant| grant.ability == ability)
        {
            grant.fill(self, &actor, &mut act.arguments);
        }
        act.arguments.fill_defaults(parameters);
    }
}
