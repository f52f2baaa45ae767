//! Cooldowns. Each is the tick at which it ends, so it needs no timer.

use super::{Act, Arguments, Context, Who};
use crate::catalog::{AbilityInfo, Catalog, Kind, Named};
use crate::store::Cell;
use crate::time::whole_ticks;
use crate::{Num, Wait, What};

impl<C: Catalog> Context<'_, C> {
    /// The longest wait left on an ability's cooldowns.
    pub fn cooldown(&self, who: Who, ability: C::Ability) -> Num {
        self.longest_cooldown(who, ability).map_or(Num::ZERO, |wait| wait.left.to_num())
    }

    pub fn reset(&mut self, who: Who, ability: C::Ability) {
        self.hasten(who, ability, Num::MAX);
    }

    pub fn hasten(&mut self, who: Who, ability: C::Ability, by: Num) {
        let by = whole_ticks(by);
        if let Some((left, full)) = self.wait(who, Cell::Cooldown, ability.index())
            && by > 0
            && !self.has_left(who)
        {
            let left = left.saturating_sub(by);
            self.mention(What::CooldownCut(ability), who, who, left.into());
            self.set_wait(who, Cell::Cooldown, ability.index(), left, full);
        }
    }

    pub fn restart(&mut self, who: Who, ability: C::Ability) {
        let act = self.act_with_defaults(ability, who, who, Arguments::none());
        self.start_own_cooldown(&act, C::ability(ability));
    }

    #[inline]
    pub(crate) fn longest_cooldown(&self, who: Who, ability: C::Ability) -> Option<Wait<C>> {
        self.longest_wait(who, ability, C::ability(ability))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn longest_wait(
        &self,
        who: Who,
        ability: C::Ability,
        info: &AbilityInfo<C>,
    ) -> Option<Wait<C>> {
        let mut longest = None;
        if info.cooldown.is_some() {
            longest = self.wait(who, Cell::Cooldown, ability.index());
        }
        for (shared, _) in info.shared_cooldowns {
            longest = longest.max(self.wait(who, Cell::SharedCooldown, shared.index()));
        }
        longest.map(|(left, full)| Wait::new(left, full))
    }

    #[inline]
    pub(super) fn start_shared_cooldowns(&mut self, act: &Act<C>) {
        for (shared, length) in C::ability(act.ability).shared_cooldowns {
            let ticks = whole_ticks(length.get(self, act));
            self.set_wait(act.actor, Cell::SharedCooldown, shared.index(), ticks, ticks);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn start_own_cooldown(&mut self, act: &Act<C>, info: &AbilityInfo<C>) {
        let (Some(length), act) = (&info.cooldown, *act) else { return };
        self.one_deeper(
            self.is_noticed(Kind::Cooldown, act.actor, act.actor),
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |cx| cx.is_alive(act.actor),
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |cx, audience| {
                let (what, length) = (What::Cooldown(act.ability), length.get(cx, &act));
                let mut cooldown = cx.happening(what, act.cause(), act.actor, length);
                cx.happen((Kind::Cooldown, audience), &mut cooldown, |cx, cooldown| {
                    let ticks = whole_ticks(cooldown.amount);
                    cx.set_wait(act.actor, Cell::Cooldown, act.ability.index(), ticks, ticks);
                    cooldown.amount = ticks.into();
                    cooldown.amount
                });
            },
        );
    }

    pub(crate) fn set_wait(&mut self, who: Who, cell: Cell, index: usize, left: u64, full: u64) {
        self.set_cell(who, cell, index, Some([(self.globals.now + left) as i64, full as i64]));
    }

    /// The ticks left, and in full, of a wait that is running.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wait(&self, who: Who, cell: Cell, index: usize) -> Option<(u64, u64)> {
        let [ends, full] = self.cell(who, cell, index)?;
        (ends as u64 > self.globals.now).then(|| (ends as u64 - self.globals.now, full as u64))
    }
}
