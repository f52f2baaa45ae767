//! Acts: their checks, their bodies and their Hits.

use super::frames::{AbilityCall, Act, fill_defaults};
use super::happening::{Change, Happening, Noticed, after, close, enter, record};
use super::hearing::{Audience, Step, hear};
use super::info::{AbilityInfo, Aim, GrantedValue, Side, Timing, Use};
use super::kinds::{Activate, Happens, Hit};
use super::limits::run_block;
use super::moving::At;
use super::price::Bill;
use super::refusal::Refusal;
use super::{Engine, cast, change, cooldown, moving};
use crate::catalog::{Catalog, Length, Named};
use crate::probe::{Note, note};
use crate::state::State;
use crate::store::{EntityRow, Status};
use crate::values::{Entity, Num, Ticks, whole_ticks};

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

/// An act that the game asks for. Where the call is a constant, this becomes that ability's own code.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn act<C: Catalog>(
    world: &mut Engine<'_, C>,
    actor: Entity,
    call: AbilityCall<C>,
    mut targets: impl Iterator<Item = Entity>,
    attempt: Attempt,
) -> Result<(), Refusal<C>> {
    let result = if attempt == Attempt::Use && targets.size_hint().1.is_some_and(|most| most <= 1) {
        let is_optional = State::<C>::HAS_OWNERS && call.info.aim.optional;
        let target = targets.next().filter(|&target| !is_optional || target != Entity::NOBODY);
        let mut act = Act::new(
            call,
            actor,
            target.unwrap_or(if is_optional { Entity::NOBODY } else { actor }),
        );
        act.target_count = target.is_some().into();
        check_and_perform(world, act, call.info, true, attempt)
    } else {
        let mut act = Act::new(call, actor, actor);
        let all_present = aim_at(world, &mut act, targets);
        let result = attempt_apart(world, &act, all_present, attempt);
        world.scratch.entities.clear();
        result
    };
    if result.is_err() {
        note::<C>(|| Note::Refused(call.ability));
    }
    world.finish();
    result
}

/// The Hits of an ability that `travels`. A target that has left is passed over.
pub(crate) fn land<C: Catalog>(
    world: &mut Engine<'_, C>,
    actor: Entity,
    call: AbilityCall<C>,
    targets: impl Iterator<Item = Entity>,
) {
    let mut act = with_defaults(world, call.using(Entity::NOBODY), actor, actor);
    aim_at(world, &mut act, targets);
    run_hits(world, &act);
    world.scratch.entities.clear();
}

/// Each parameter is as given, else as granted, else its default.
pub(crate) fn with_defaults<C: Catalog>(
    world: &mut Engine<'_, C>,
    call: AbilityCall<C>,
    actor: Entity,
    target: Entity,
) -> Act<C> {
    let mut act = Act { used: cast::readable(world, call.used), ..Act::new(call, actor, target) };
    if C::ParameterCount::LEN > 0 && !call.info.parameters.is_empty() {
        fill_arguments(world, &mut act);
    }
    act
}

/// An act whose lines are read, and which is never checked or done.
pub(crate) fn imagined<C: Catalog>(
    world: &mut Engine<'_, C>,
    call: AbilityCall<C>,
    actor: Entity,
    targets: impl Iterator<Item = Entity>,
) -> Act<C> {
    let mut act = with_defaults(world, call, actor, actor);
    aim_at(world, &mut act, targets);
    act.target_count = act.target_count.max((!call.info.aim.optional).into());
    act
}

/// Puts an act's targets on the stack. Returns whether all of them are in the world.
pub(crate) fn aim_at<C: Catalog>(
    world: &mut Engine<'_, C>,
    act: &mut Act<C>,
    targets: impl Iterator<Item = Entity>,
) -> bool {
    let first = world.scratch.entities.len();
    world.scratch.entities.extend(targets);
    aim_at_stacked(world, act, first)
}

/// The same for targets that are on the stack from `first` on.
pub(super) fn aim_at_stacked<C: Catalog>(
    world: &mut Engine<'_, C>,
    act: &mut Act<C>,
    first: usize,
) -> bool {
    let (state, is_optional) = (&world.state, C::ability(act.ability).aim.optional);
    let absent = world.scratch.entities.extract_if(first.., |it| !state.entities.is_present(*it));
    let all_present = absent.filter(|&it| !is_optional || it != Entity::NOBODY).count() == 0;
    take_targets(world, act, first);
    all_present
}

/// The entities on the stack from `first` on become an act's targets.
pub(crate) fn take_targets<C: Catalog>(world: &Engine<'_, C>, act: &mut Act<C>, first: usize) {
    let targets = &world.scratch.entities[first..];
    (act.target_count, act.stacked) = (targets.len() as u32, targets.first().map(|_| first as u32));
    let default = if C::ability(act.ability).aim.optional { Entity::NOBODY } else { act.actor };
    act.target = targets.first().copied().unwrap_or(default);
}

#[inline(never)]
pub(super) fn attempt_apart<C: Catalog>(
    world: &mut Engine<'_, C>,
    act: &Act<C>,
    all_present: bool,
    attempt: Attempt,
) -> Result<(), Refusal<C>> {
    check_and_perform(world, *act, C::ability(act.ability), all_present, attempt)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn check_and_perform<C: Catalog>(
    world: &mut Engine<'_, C>,
    mut act: Act<C>,
    info: &AbilityInfo<C>,
    all_present: bool,
    attempt: Attempt,
) -> Result<(), Refusal<C>> {
    if info.aim.side == Side::Own && act.target_count == 0 {
        act.target_count = 1;
    }
    let audience = &mut Audience::new(None, None);
    check_standing(world, &mut act, info, (all_present, attempt), audience)?;

    let faults = world.limits.faults.len();
    let details = Activate { act: C::HasRepeats::filled(act) };
    let mut activate =
        Happening::new(world, details, act.ability, act.cause(), act.target, Num::ZERO);
    let mut bill = Bill::new(act.cause());
    note::<C>(|| Note::Checking);
    note(|| Note::Began(activate.entry(world)));
    hear(Step::Before, world, &mut activate, audience);
    let checked = if activate.prevented {
        Err(activate.refusal.map_or(Refusal::Prevented, Refusal::Reason))
    } else {
        bill.draw_up(world, info.costs.len(), |world, place| {
            (info.costs[place].0, info.costs[place].1.get(world, &act))
        })
    };
    let cast_time = match &info.timing {
        Timing::Cast(time)
            if C::HasCasts::LEN > 0 && attempt == Attempt::Use && checked.is_ok() =>
        {
            whole_ticks(time.get(world, &act))
        }
        _ => 0,
    };
    let pays = checked.is_ok()
        && cast_time == 0
        && !matches!(attempt, Attempt::Question | Attempt::Readiness);
    note::<C>(|| Note::Checked { pays });
    if pays {
        perform(world, act, info, activate, audience, &bill, attempt);
        return Ok(());
    }
    note::<C>(|| Note::Ended);
    if checked.is_err() {
        world.limits.faults.truncate(faults);
    } else if cast_time > 0 {
        cooldown::start_shared(world, &{ act });
        cast::start(world, &{ act }, cast_time, 0);
    }
    checked
}

/// The checks that no rule has a say in. While it has the rows, it notes who may hear the act.
#[cfg_attr(not(debug_assertions), inline(always))]
fn check_standing<C: Catalog>(
    world: &mut Engine<'_, C>,
    act: &mut Act<C>,
    info: &AbilityInfo<C>,
    (all_present, attempt): (bool, Attempt),
    audience: &mut Audience<C>,
) -> Result<(), Refusal<C>> {
    let has_many = act.target_count > 1;
    let can_aim = all_present
        && (act.target_count == 1
            || (has_many
                && act.target_count <= info.aim.most
                && can_take_all(world, &{ *act }, info.aim)));
    let Some(actor) = world.entities.unless(act.actor, Status::DEAD) else {
        return Err(Refusal::Dead);
    };
    let is_granted = match act.used.get().unless_nobody() {
        Some(thing) => may_use(world, act.actor, thing, act.ability),
        None => is_granted(world, act.actor, actor, act.ability),
    };
    if !is_granted {
        return Err(Refusal::NotGranted);
    }
    let target = world.entities.unless(act.target, Status::ALIVE);
    let names_none =
        State::<C>::HAS_OWNERS && info.aim.optional && act.target_count == 0 && all_present;
    if attempt != Attempt::Readiness
        && !names_none
        && !(can_aim && target.is_some_and(|target| can_take((act.actor, actor), info.aim, target)))
    {
        return Err(Refusal::BadTarget);
    }
    *audience = Audience::new(Some(actor), target).of_the_living(0);
    let has_range = State::<C>::HAS_SPACE && info.range.is_some() && attempt != Attempt::Readiness;
    let actor = if has_range {
        check_range(world, *act)?;
        &world.entities[act.actor]
    } else {
        actor
    };
    if C::HasCasts::LEN > 0 && actor.status.has(Status::BUSY) && !info.while_busy {
        return Err(Refusal::Busy);
    }
    if C::HasCooldowns::LEN > 0 && attempt != Attempt::CastEnd {
        let mut left =
            if info.cooldown.is_some() { world.ticks_left(actor, act.ability.index()) } else { 0 };
        for (name, _) in if C::SharedCooldown::ALL.is_empty() { &[] } else { info.shared_cooldowns }
        {
            left = left.max(world.ticks_left(actor, State::<C>::FIRST_SHARED + name.index()));
        }
        if left > 0 {
            return Err(Refusal::OnCooldown { left: Ticks::from_num(Num::from_ticks(left)) });
        }
    }
    if C::ParameterCount::LEN > 0 && !info.parameters.is_empty() {
        let mut filled = *act;
        fill_arguments(world, &mut filled);
        act.arguments = filled.arguments;
    }
    for requirement in if C::USES.requirements { info.requires } else { &[] } {
        if !(requirement.holds)(world, &{ *act }) {
            return Err(requirement.otherwise.map_or(Refusal::Unmet, Refusal::Reason));
        }
    }
    Ok(())
}

#[inline(never)]
pub(super) fn check_range<C: Catalog>(
    world: &mut Engine<'_, C>,
    mut act: Act<C>,
) -> Result<(), Refusal<C>> {
    let Some(range) = C::ability(act.ability).range.as_ref().filter(|_| act.target_count > 0)
    else {
        return Ok(());
    };
    fill_arguments(world, &mut act);
    let range = range.get(world, &act);
    let mut distances =
        (0..act.target_count).map(|place| world.distance(act.actor, act.target_at(world, place)));
    distances
        .find(|&it| it > range)
        .map_or(Ok(()), |distance| Err(Refusal::OutOfRange { distance, range }))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn perform<C: Catalog>(
    world: &mut Engine<'_, C>,
    mut act: Act<C>,
    info: &AbilityInfo<C>,
    mut activate: Happening<C, Activate<C>>,
    audience: &Audience<C>,
    bill: &Bill<C>,
    attempt: Attempt,
) {
    note::<C>(|| Note::Used(act.ability));
    activate.settle(Num::ZERO);
    let id = record(world, |world| activate.entry(world));
    let outer = enter(world, id);
    bill.pay(world, id.is_some());
    act.paid = bill.paid();
    activate.details.act = C::HasRepeats::filled(act);
    if let Some(thing) = act.used.get().unless_nobody()
        && let Some(Use { into: Some(pile), .. }) = C::archetype(world.archetype(thing)).uses
    {
        moving::move_into(world, act.cause().without_tags(), thing, pile, act.actor, At::Bottom);
    }
    if C::HasCooldowns::LEN > 0 {
        if attempt != Attempt::CastEnd && !info.shared_cooldowns.is_empty() {
            cooldown::start_shared(world, &{ act });
        }
        cooldown::start_own(world, &act, info);
    }
    match &info.timing {
        Timing::Channel { length, period } if C::HasCasts::LEN > 0 => {
            let (length, period) = (length.get(world, &act), period.get(world, &act));
            if whole_ticks(length) > 0 && world.is_alive(act.actor) {
                cast::start(world, &{ act }, whole_ticks(length), whole_ticks(period).max(1));
            }
        }
        _ => run_body(world, &act, info),
    }
    if <Activate<C> as Happens<C>>::HEARING.is_heard_after && audience.is_any::<Activate<C>>(world)
    {
        world.limits.go_deeper();
        after(world, &mut { activate }, audience);
        world.limits.ascend();
    }
    close(world, outer);
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn run_body<C: Catalog>(world: &mut Engine<'_, C>, act: &Act<C>, info: &AbilityInfo<C>) {
    let site = world.limits.site;
    note::<C>(|| Note::Ran(act.ability));
    if let Some(body) = info.body {
        _ = run_block(world, body, &{ *act });
    }
    if C::USES.hits && info.on_hit.is_some() && !info.travels {
        // Hits that are too deep are the fault of the `trigger`.
        world.limits.site = site;
        run_hits(world, &{ *act });
    }
}

fn run_hits<C: Catalog>(world: &mut Engine<'_, C>, act: &Act<C>) {
    // In `on hit`, `target` is the one that is hit, so all of them must be on the stack.
    let height = world.scratch.entities.len();
    world.scratch.entities.push(act.target);
    let act = Act { stacked: act.stacked.or(Some(height as u32)), ..*act };
    for place in 0..act.target_count {
        let target = act.target_at(world, place);
        change::begin(world, (Hit { act }, act.ability), act.cause(), target, Num::ZERO);
    }
    world.scratch.entities.truncate(height);
}

impl<C: Catalog> Change<C> for Hit<C> {
    const IS_LEAF: bool = false;

    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>, _: Noticed) -> Num {
        if let Some(block) = C::ability(it.subject).on_hit {
            _ = run_block(
                world,
                block,
                &Act { target: it.target, tags: it.tags, ..it.details.act },
            );
        }
        Num::ZERO
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_granted<C: Catalog>(
    world: &Engine<'_, C>,
    who: Entity,
    row: &EntityRow<C>,
    ability: C::Ability,
) -> bool {
    let is_own = row.archetype.is_some_and(|archetype| {
        let (words, index) = (C::Archetype::ALL.len().div_ceil(64), archetype.index());
        match C::GRANTS.as_chunks().0 {
            [] => C::archetype(archetype).grants.binary_search(&ability).is_ok(),
            all => {
                u64::from_le_bytes(all[ability.index() * words + index / 64]) >> (index % 64) & 1
                    != 0
            }
        }
    });
    is_own || (C::USES.granting_effects && newest_grant(world, who, ability).is_some())
}

#[inline]
fn may_use<C: Catalog>(
    state: &State<'_, C>,
    actor: Entity,
    thing: Entity,
    ability: C::Ability,
) -> bool {
    let Some(row) = state.entities.unless(thing, Status::LEFT) else { return false };
    let (ties, uses) =
        (&row.ties.as_ref()[0], row.archetype.and_then(|it| C::archetype(it).uses.as_ref()));
    uses.zip(ties.pile).is_some_and(|(uses, pile)| {
        ties.owner == actor
            && uses.ability == ability
            && (uses.from.is_empty() || uses.from.contains(&pile))
    })
}

#[inline(never)]
fn newest_grant<C: Catalog>(
    world: &Engine<'_, C>,
    who: Entity,
    ability: C::Ability,
) -> Option<crate::store::Held<C>> {
    let granting = world
        .held(who)
        .filter(|(me, row)| C::info(*me).grants.contains(&ability) && !row.is_idle());
    granting.max_by_key(|(_, row)| row.age()).map(|(me, _)| me)
}

fn can_take_all<C: Catalog>(world: &mut Engine<'_, C>, act: &Act<C>, aim: Aim) -> bool {
    let (first, copy) = (act.stacked.unwrap_or(0) as usize, world.scratch.entities.len());
    world.scratch.entities.extend_from_within(first..first + act.target_count as usize);
    world.scratch.entities[copy..].sort_unstable();
    let targets = &world.scratch.entities[copy..];
    let can = targets.is_sorted_by(|one, next| one != next)
        && world.entities.remembered(act.actor).is_some_and(|actor| {
            targets.iter().all(|&target| can_take((act.actor, actor), aim, &world.entities[target]))
        });
    world.scratch.entities.truncate(copy);
    can
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn can_take<C: Catalog>(
    (id, actor): (Entity, &EntityRow<C>),
    aim: Aim,
    target: &EntityRow<C>,
) -> bool {
    let is_self = core::ptr::eq(actor, target);
    let is_teammate = || actor.team != 0 && actor.team == target.team;
    let ties = target.ties.as_ref().first().filter(|ties| ties.is_apart);
    let status = target.status.among(Status::DEAD | Status::LEFT);
    status == if aim.dead { Status::DEAD } else { Status::ALIVE }
        && match aim.side {
            Side::Thing if State::<C>::HAS_OWNERS => ties.is_some_and(|ties| ties.owner == id),
            side if is_self => {
                side == Side::Own || (ties.is_none() && matches!(side, Side::Any | Side::Ally))
            }
            _ if ties.is_some() => false,
            side if is_teammate() => matches!(side, Side::Any | Side::Ally),
            side => matches!(side, Side::Any | Side::Enemy),
        }
}

/// Only the newest grant counts: the newest effect that grants it, else the archetype.
fn fill_arguments<C: Catalog>(world: &mut Engine<'_, C>, act: &mut Act<C>) {
    fn fill<C: Catalog, F: Copy>(
        world: &mut Engine<'_, C>,
        act: &mut Act<C>,
        with: &[GrantedValue<C, F>],
        frame: F,
    ) {
        for (_, index, value) in with.iter().filter(|value| value.0 == act.ability) {
            act.arguments.as_mut()[*index].get_or_insert_with(|| value.get(world, &frame));
        }
    }

    match C::USES.granting_effects.then(|| newest_grant(world, act.actor, act.ability)).flatten() {
        Some(me) => fill(world, act, C::info(me).grants_with, me),
        None => fill(world, act, C::archetype(world.archetype(act.actor)).grants_with, act.actor),
    }
    fill_defaults(world, &mut act.arguments, C::ability(act.ability).parameters);
}
