//! Casts and channels.

use super::act::{self, Attempt};
use super::frames::{AbilityCall, Act, Cause};
use super::happening::{Happening, announce, mention};
use super::info::Side;
use super::kinds::Interrupt;
use super::leaving::Release;
use super::{Engine, leaving, live};
use crate::catalog::Catalog;
use crate::journal::What;
use crate::state::{Cast, Cell, State};
use crate::store::{Job, NONE, Phase, Status};
use crate::values::{Entity, Num, Used};

pub fn interrupt<C: Catalog>(world: &mut Engine<'_, C>, cause: Cause<C>, who: Entity) {
    if let Some(&cast) = world.cast(who)
        && world.limits.descend::<C>()
    {
        drop_cast(world, who);
        live::settle(world);
        announce_interrupt(world, cause.by, who, cast);
        world.limits.ascend();
    }
}

/// `period` is 0 for a cast.
pub(super) fn start<C: Catalog>(world: &mut Engine<'_, C>, act: &Act<C>, length: u64, period: u64) {
    if C::USES.acting {
        // A rule may have started another since this act was checked.
        interrupt(world, act.cause(), act.actor);
        drop_cast(world, act.actor);
        if !world.is_alive(act.actor) {
            return;
        }
    }
    mention(world, What::CastStarted(act.ability), act.actor, act.target, length.into());
    store(world, act, length, length, period);
    time_next_beat(world, act.actor, Some(period).filter(|period| (1..=length).contains(period)));
    live::status_changed(world, act.actor);
    live::settle(world);
}

/// Makes an act's actor busy with it. Its timer is still to be set.
pub(crate) fn store<C: Catalog>(
    world: &mut Engine<'_, C>,
    act: &Act<C>,
    left: u64,
    length: u64,
    period: u64,
) {
    for place in 0..act.target_count {
        let target = act.target_at(world, place);
        world.state.set_cell(
            act.actor,
            Cell::Target,
            place.into(),
            Some([target.to_bits() as i64, 0]),
        );
        world.state.entities[target].references += 1;
    }
    let (Act { ability, arguments, paid, used, .. }, ends) = (*act, world.now() + left);
    let cast = Cast {
        ability,
        timer: NONE,
        ends,
        length,
        period,
        beats_when_due: false,
        arguments,
        paid,
        used,
    };
    let (row, casts) = (&mut world.state.entities[act.actor], &mut world.state.casts);
    row.status.set(Status::BUSY, true);
    match &mut row.cast.as_mut()[0] {
        new @ &mut NONE => *new = casts.push(cast),
        old => casts[*old] = Cast { timer: casts[*old].timer, ..cast },
    }
}

/// Sets a cast's timer for a beat so many ticks from now, or with `None`, for its end.
pub(crate) fn time_next_beat<C: Catalog>(
    world: &mut Engine<'_, C>,
    who: Entity,
    beat: Option<u64>,
) {
    let state = &mut world.state;
    let cast = &mut state.casts[state.entities[who].cast.as_ref()[0]];
    cast.beats_when_due = beat.is_some();
    let job = Job { phase: Phase::Cast, holder: who.slot(), owner: 0, beat: 0 };
    state.timers.start(&mut cast.timer, job, beat.unwrap_or(cast.ends - state.timers.now), 0);
}

/// Ends a cast or channel, if there is one, with no happening.
pub(super) fn drop_cast<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    let Some(&Cast { timer, .. }) = world.cast(who) else { return };
    world.state.timers.stop(timer);
    let mut place = 0;
    while let Some([target, _]) = world.cell(who, Cell::Target, place) {
        world.state.set_cell(who, Cell::Target, place, None);
        leaving::release(world, target as u32, Release::Other);
        place += 1;
    }
    world.state.entities[who].status.set(Status::BUSY, false);
    live::status_changed(world, who);
}

/// Resolves the cast, or the channel's beat, that is due on this tick.
pub(super) fn resolve<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    let Some(&cast) = world.cast(who) else { return };
    let call = AbilityCall { arguments: cast.arguments, ..AbilityCall::new(cast.ability) };
    let used = readable(world, cast.used);
    let mut act = Act { paid: cast.paid, used, ..Act::new(call, who, who) };
    let first = world.scratch.entities.len();
    world.state.visit_cast_targets(who, |target| world.scratch.entities.push(target));
    act::take_targets(world, &mut act, first);
    let has_failed = if cast.period == 0 {
        drop_cast(world, who);
        live::settle(world);
        act::attempt_apart(world, &act, true, Attempt::CastEnd).is_err()
    } else {
        !beat_channel(world, &act, &cast)
    };
    if has_failed && world.limits.descend::<C>() {
        announce_interrupt(world, who, who, cast);
        world.limits.ascend();
    }
    world.scratch.entities.clear();
}

/// Returns false if the beat found its one target dead, or out of range.
fn beat_channel<C: Catalog>(world: &mut Engine<'_, C>, act: &Act<C>, cast: &Cast<C>) -> bool {
    let info = C::ability(cast.ability);
    let needs_target =
        !info.aim.many && !info.aim.dead && info.aim.side != Side::Own && act.target_count > 0;
    let has_failed = cast.beats_when_due
        && ((needs_target && world.is_dead(act.target))
            || (State::<C>::HAS_SPACE && !info.aim.many && act::check_range(world, *act).is_err()));
    if cast.beats_when_due && !has_failed {
        act::run_body(world, act, info);
    }
    let left = cast.ends.saturating_sub(world.now());
    // The body may have ended it, and even started another.
    let goes_on = world.is_busy(act.actor) && world.timers.is_due(cast.timer);
    if goes_on && !has_failed && left > 0 {
        time_next_beat(world, act.actor, Some(cast.period).filter(|&period| period <= left));
    } else if goes_on {
        drop_cast(world, act.actor);
        live::settle(world);
        if !has_failed {
            mention(world, What::ChannelEnded(cast.ability), act.actor, act.target, Num::ZERO);
        }
    }
    !has_failed
}

/// A cast does not keep its thing from being forgotten.
pub(crate) fn readable<C: Catalog>(world: &Engine<'_, C>, used: Used<C>) -> Used<C> {
    if world.remembered(used.get()).is_some() { used } else { Used::none() }
}

fn announce_interrupt<C: Catalog>(
    world: &mut Engine<'_, C>,
    by: Entity,
    who: Entity,
    Cast { ability, used, .. }: Cast<C>,
) {
    let cause = Cause {
        by,
        tags: C::ability(ability).tags,
        ability: Some(ability),
        used: readable(world, used),
    };
    announce(world, Happening::new(world, Interrupt, ability, cause, who, Num::ZERO), |_| {});
}
