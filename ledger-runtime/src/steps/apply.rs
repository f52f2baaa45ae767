//! Applying an effect, for the first time or again.

use super::ending::{self, Ending};
use super::frames::{Application, Applying, Cause, fill_defaults};
use super::happening::{Change, Happening, Noticed, happen};
use super::hearing::is_heard;
use super::info::{Again, EffectInfo, Line, Stacks};
use super::kinds::Apply;
use super::{Engine, aura, idle, instance, lending, live, radius};
use crate::catalog::{Catalog, Length};
use crate::fault::FaultKind;
use crate::probe::{Note, detail};
use crate::store::{Held, Marks, NONE, Status};
use crate::values::{Entity, LAST_TICK, Num, whole_ticks};

/// The statement `apply`. Unlike the game's call, it adds nothing to a holder that is full.
#[inline(never)]
pub fn apply<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    holder: Entity,
    application: Application<C>,
) {
    if has_room_for(world, cause.by, holder, &application) {
        apply_known(world, cause, holder, application);
    }
}

/// The same, compiled for an application that is a constant.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn apply_in_place<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    holder: Entity,
    application: Application<C>,
) {
    match world.entities.rows.in_place(holder.slot()) {
        Some(row) if row.held < world.caps.instances => {
            _ = apply_known(world, cause, holder, application)
        }
        _ => apply(world, cause, holder, application),
    }
}

/// Whether content may make an application. If not, that is a fault.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn has_room_for<C: Catalog>(
    world: &mut Engine<'_, C>,
    source: Entity,
    holder: Entity,
    application: &Application<C>,
) -> bool {
    let is_full =
        world.is_holder_full(holder) && would_add(world, source, holder, &{ *application });
    if is_full {
        world.limits.stop_statement::<C>(FaultKind::TooManyInstances);
    }
    !is_full
}

/// Whether an application would leave its holder with one instance more.
#[cold]
#[inline(never)]
fn would_add<C: Catalog>(
    world: &mut Engine<'_, C>,
    source: Entity,
    holder: Entity,
    &Application { effect, info, stacks, arguments, .. }: &Application<C>,
) -> bool {
    let mut new = Applying { holder, source, effect, arguments };
    stacks >= Num::ONE
        && world.is_alive(holder)
        && match &info.again {
            Again::Separate { up_to: None } => true,
            Again::Separate { up_to: Some(limit) } => {
                fill_defaults(world, &mut new.arguments, info.parameters);
                let most = stack_count(limit.get(world, &new));
                has_room(world, &new, most)
            }
            _ => applied_instance(world, info, &new).is_none(),
        }
}

/// Returns the instance, unless it was prevented or did not happen. Where the application is a
/// constant, this becomes that effect's own code.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn apply_known<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    holder: Entity,
    Application { effect, info, duration, stacks, arguments, is_copy }: Application<C>,
) -> Option<Held<C>> {
    let mut new = Applying { holder, source: cause.by, effect, arguments };
    let (row, cause) = (&world.entities[holder], Cause { tags: info.tags, ..cause });
    let is_heard = is_heard::<C, Apply<C>>(world, cause, row);
    let can_happen = stacks >= Num::ONE
        && !row.status.has(Status::DEAD)
        && !(matches!(info.again, Again::Ignore) && applied_instance(world, info, &new).is_some());
    let first = row.heads.as_ref()[usize::from(info.home.index)];
    // Only rules and blocks could tell how deep it is.
    let is_leaf = !is_heard && info.starts_quietly() && world.limits.can_descend();
    if !can_happen || !(is_leaf || world.limits.descend::<C>()) {
        return None;
    }
    fill_defaults(world, &mut new.arguments, info.parameters);
    let duration = match (duration, &info.lasts) {
        (None, Some(lasts)) => Some(lasts.get(world, &new)),
        (given, _) => given,
    };
    let (count, has_duration) = (stacks.floor_of_amount(), duration.is_some());
    let details = Apply {
        count,
        info,
        arguments: new.arguments,
        has_duration,
        first: (!is_heard).then_some(first),
        is_copy,
        applied: None,
    };
    let apply = happen(
        world,
        Happening::new(world, details, effect, cause, holder, duration.unwrap_or_default()),
        Noticed { by_rules: is_heard, by_journal: world.journal.is_on },
    );
    if !is_leaf {
        world.limits.ascend();
    }
    apply.details.applied
}

impl<C: Catalog> Change<C> for Apply<C> {
    const IS_LEAF: bool = false;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>, _: Noticed) -> Num {
        it.details.applied = take_hold(world, it);
        it.prevented = it.details.applied.is_none();
        if it.prevented { Num::ZERO } else { it.amount }
    }
}

/// The change of an Apply, with the blocks that belong to it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take_hold<C: Catalog>(
    world: &mut Engine<'_, C>,
    it: &mut Happening<C, Apply<C>>,
) -> Option<Held<C>> {
    let Apply { count, info, arguments, has_duration, is_copy, .. } = it.details;
    let new = Applying { holder: it.target, source: it.actor, effect: it.subject, arguments };
    let ticks = whole_ticks(it.amount);
    if (has_duration && ticks == 0) || count < Num::ONE {
        return None;
    }
    it.amount = Num::from_ticks(ticks);
    let held = match &info.again {
        Again::Separate { up_to: Some(limit) } => {
            make_room(world, &{ new }, limit, it.cause()).then_some(None)?
        }
        Again::Separate { up_to: None } => None,
        _ => applied_from(
            world,
            info,
            &new,
            it.details.first.unwrap_or_else(|| world.head(new.holder, info.home)),
        ),
    };
    let most = match &info.stacks {
        Stacks::UpTo(most) if C::HasStacks::LEN > 0 => stack_count(most.get(world, &new)),
        Stacks::Any => u32::MAX,
        Stacks::One | Stacks::UpTo(_) => 1,
    };
    let me = match held {
        Some(me) if matches!(info.again, Again::Ignore) => return Some(me),
        Some(me) => {
            let stacks = world.instances[me].stack_count().saturating_add(stack_count(count));
            renew(world, me, &{ new }, stacks.min(most), ticks);
            me
        }
        None => start_applied(world, info, &new, stack_count(count).min(most), ticks, is_copy),
    };
    detail::<C>(|| Note::Stacked { applied: count, held: world.instances[me].stack_count() });
    instance::run_hooks(world, me, info.on_apply, true);
    Some(me)
}

/// The instance that an application would renew. What an aura gives is apart from that.
#[cfg_attr(not(debug_assertions), inline(always))]
fn applied_instance<C: Catalog>(
    world: &Engine<'_, C>,
    info: &EffectInfo<C>,
    new: &Applying<C>,
) -> Option<Held<C>> {
    applied_from(world, info, new, world.head(new.holder, info.home))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn applied_from<C: Catalog>(
    world: &Engine<'_, C>,
    info: &EffectInfo<C>,
    new: &Applying<C>,
    mut next: u32,
) -> Option<Held<C>> {
    let (holder, effect) = (new.holder, new.effect);
    while next != NONE {
        let row = &world.instances.rows[next];
        if row.effect == effect
            && !row.marks.has(Marks::GIVEN)
            && (!info.per_source || row.source == new.source.slot())
        {
            return Some(Held::new(holder, next, effect, Marks::APPLIED));
        }
        next = row.next(info.home);
    }
    None
}

/// Removes the oldest instances of a `separate` effect until one more fits. Returns whether the
/// application goes on, which it does not if their blocks take that place or kill the holder.
fn make_room<C: Catalog>(
    world: &mut Engine<'_, C>,
    new: &Applying<C>,
    limit: &Line<C, Applying<C>>,
    cause: Cause<C>,
) -> bool {
    let most = stack_count(limit.get(world, new));
    let first = push_rivals(world, new);
    let surplus = (world.scratch.held.len() - first + 1).saturating_sub(most as usize);
    world.scratch.held.truncate(first + surplus);
    surplus == 0
        || (ending::end_deeper(world, first, Ending::Removed(cause))
            && world.is_alive(new.holder)
            && has_room(world, new, most))
}

fn has_room<C: Catalog>(world: &mut Engine<'_, C>, new: &Applying<C>, most: u32) -> bool {
    let first = push_rivals(world, new);
    world.scratch.held.drain(first..).len() < most as usize
}

/// The instances that count towards the `up to` of a `separate` effect.
fn push_rivals<C: Catalog>(world: &mut Engine<'_, C>, new: &Applying<C>) -> usize {
    let source = C::effect(new.effect).per_source.then_some(new.source);
    ending::push_removable(world, new.holder, new.effect, source)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn start_applied<C: Catalog>(
    world: &mut Engine<'_, C>,
    info: &EffectInfo<C>,
    new: &Applying<C>,
    stacks: u32,
    ticks: u64,
    is_copy: bool,
) -> Held<C> {
    let spreads = info.spreads();
    let first_moved = world.scratch.moved.len();
    if spreads {
        world.stale.hold_pools();
    }
    let me = instance::start(world, info, new, Marks::APPLIED, stacks, ticks, is_copy);
    if spreads {
        if info.worn {
            lending::lend(world, me)
        } else {
            aura::spread(world, me)
        }
        live::let_pools_fit(world);
    }
    if !info.ends_quietly {
        live::settle(world);
    }
    instance::start_known_beats(world, me, info, true);
    if spreads {
        aura::run_moved_blocks_in_order(world, first_moved);
    }
    instance::run_hooks(world, me, info.on_start, true);
    me
}

/// An instance that comes with no happening and no blocks: a `has` effect, or what an aura gives.
pub(crate) fn give<C: Catalog>(
    world: &mut Engine<'_, C>,
    effect: C::Effect,
    holder: Entity,
    source: Entity,
    marks: Marks,
) -> Held<C> {
    let info = C::effect(effect);
    let mut new = Applying { holder, source, effect, arguments: C::ParameterCount::filled(None) };
    if info.is_bare {
        let EffectInfo { lists, guards, modifiers, readers, .. } = *info;
        let bare = EffectInfo { lists, guards, modifiers, readers, ..EffectInfo::PLAIN };
        return instance::start(world, &bare, &new, marks, 1, 0, false);
    }
    fill_defaults(world, &mut new.arguments, info.parameters);
    let ticks = info.lasts.as_ref().map_or(0, |lasts| whole_ticks(lasts.get(world, &new)).max(1));
    let me = instance::start(world, info, &new, marks, 1, ticks, false);
    if C::HasWearing::LEN > 0 && info.worn {
        lending::lend(world, me);
    }
    me
}

#[inline(never)]
fn renew<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    new: &Applying<C>,
    stacks: u32,
    ticks: u64,
) {
    let (info, first_moved) = (C::info(me), world.scratch.moved.len());
    let moves_auras = (C::USES.radii || C::USES.idling) && info.spreads();
    if moves_auras {
        world.stale.hold_pools();
    }
    instance::edit(world, me, info, |world| {
        world.state.instances[me].stacks.as_mut().fill(stacks);
        instance::store_arguments(world, me, info, new);
    });
    instance::set_source(world, me, info, new.source);
    match &info.again {
        Again::Extend { up_to } => extend_limits(world, me, new, ticks, up_to.as_ref()),
        // A faded stack lasts as long as the latest application.
        Again::Continue if ticks > 0 && world.time_limit(me).is_some() => {
            world.state.timers.set_full(world.state.instances[me].timer, ticks);
        }
        Again::Continue => {}
        Again::Refresh | Again::Restart | Again::Ignore | Again::Separate { .. } => {
            restart_limits(world, me, new, ticks)
        }
    }
    if C::ValueCount::LEN > 0 && info.modifiers.len() + info.readers.len() == 0 {
        instance::work_out_keeps(world, me, info, 0);
    } else if C::ValueCount::LEN > 0 && !info.keeps.is_empty() {
        instance::without_own_modifiers(world, me, |world| {
            instance::work_out_keeps(world, me, info, 0)
        });
    } else {
        live::holding_changed(world, me.holder, info);
        live::settle(world);
    }
    if C::HasWearing::LEN > 0 && info.worn {
        lending::follow(world, me);
        live::settle(world);
    }
    if C::USES.radii || C::USES.idling {
        for me in [Some(me), world.partner(me)].into_iter().flatten() {
            idle::follow(world, me, C::info(me));
            radius::follow_instance(world, me, true);
        }
        if moves_auras { live::let_pools_fit(world) } else { live::settle(world) }
    }
    if matches!(info.again, Again::Restart) {
        instance::start_beats(world, me, true);
    }
    aura::run_moved_blocks_in_order(world, first_moved);
}

#[inline]
pub(super) fn restart_limits<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    new: &Applying<C>,
    ticks: u64,
) {
    instance::set_time_limit(world, me, ticks, ticks);
    world.state.instances[me].marks.set(Marks::SPENT, false);
    instance::start_counts(world, me, C::info(me), new);
}

fn extend_limits<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    new: &Applying<C>,
    ticks: u64,
    cap: Option<&Line<C, Applying<C>>>,
) {
    let left = world.time_limit(me).filter(|_| ticks > 0).map_or(0, |(left, _)| {
        (left + ticks).min(cap.map_or(LAST_TICK, |cap| whole_ticks(cap.get(world, new)).max(1)))
    });
    instance::set_time_limit(world, me, left, ticks);
    world.state.instances[me].marks.set(Marks::SPENT, false);
    let info = C::info(me);
    for limit in 0..info.limits.len() {
        instance::add_to_count(world, me, info, new, limit, world.count_left(me, limit));
    }
}

/// A count of stacks or instances: rounded down, and at least 1.
#[inline]
pub(crate) fn stack_count(count: Num) -> u32 {
    count.to_count().min(u32::MAX.into()) as u32
}
