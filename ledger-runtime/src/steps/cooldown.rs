//! Starting and moving cooldowns.

use super::frames::{AbilityCall, Act};
use super::happening::{Change, Happening, Noticed, happen, mention};
use super::hearing::{Audience, Step, hear, is_heard_at};
use super::info::AbilityInfo;
use super::kinds::Cooldown;
use super::{Engine, act};
use crate::catalog::{Catalog, Named};
use crate::journal::What;
use crate::state::State;
use crate::values::{Entity, LAST_TICK, Num, whole_ticks};

pub fn reset<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, ability: C::Ability) {
    hasten(world, who, ability, Num::MAX);
}

pub fn hasten<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, ability: C::Ability, by: Num) {
    if let Some((left, full)) = world.wait(who, ability.index())
        && whole_ticks(by) > 0
        && !world.has_left(who)
    {
        let left = left.saturating_sub(whole_ticks(by));
        mention(world, What::CooldownCut(ability), who, who, left.into());
        world.state.set_wait(who, ability.index(), left, full);
    }
}

pub fn delay<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, ability: C::Ability, by: Num) {
    if let Some((left, full)) = world.wait(who, ability.index())
        && whole_ticks(by) > 0
        && !world.has_left(who)
    {
        let left = (left + whole_ticks(by)).min(LAST_TICK);
        mention(world, What::CooldownDelayed(ability), who, who, left.into());
        world.state.set_wait(who, ability.index(), left, full.max(left));
    }
}

pub fn restart<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, ability: C::Ability) {
    if who != Entity::NOBODY {
        let act = act::with_defaults(world, AbilityCall::new(ability), who, who);
        start_own(world, &act, C::ability(ability));
    }
}

pub(super) fn start_shared<C: Catalog>(world: &mut Engine<'_, C>, act: &Act<C>) {
    for (name, length) in C::ability(act.ability).shared_cooldowns {
        let ticks = whole_ticks(length.get(world, act));
        world.state.set_wait(act.actor, State::<C>::FIRST_SHARED + name.index(), ticks, ticks);
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn start_own<C: Catalog>(
    world: &mut Engine<'_, C>,
    act: &Act<C>,
    info: &AbilityInfo<C>,
) {
    if let Some(length) = &info.cooldown
        && world.is_alive(act.actor)
        && world.limits.descend::<C>()
    {
        let length = length.get(world, act);
        let it = Happening::new(world, Cooldown, act.ability, act.cause(), act.actor, length);
        let by_rules = is_heard_at::<C, Cooldown>(world, act.cause(), act.actor);
        happen(world, it, Noticed { by_rules, by_journal: world.journal.is_on });
        world.limits.ascend();
    }
}

/// An act's own cooldown after the `before` rules, for a world that is then thrown away.
pub(crate) fn foresee<C: Catalog>(world: &mut Engine<'_, C>, act: &Act<C>) -> Option<Num> {
    let length = C::ability(act.ability).cooldown.as_ref()?.get(world, act);
    let mut it = Happening::new(world, Cooldown, act.ability, act.cause(), act.actor, length);
    let audience = Audience::of(world, &it);
    hear(Step::Before, world, &mut it, &audience);
    Some(if it.prevented { Num::ZERO } else { it.amount })
}

impl<C: Catalog> Change<C> for Cooldown {
    const IS_LEAF: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>, _: Noticed) -> Num {
        let ticks = whole_ticks(it.amount);
        world.state.set_wait(it.actor, it.subject.index(), ticks, ticks);
        it.amount = Num::from_ticks(ticks);
        it.amount
    }
}
