//! Starting an instance, changing it, and taking it off its holder. None of this runs a block.

use super::frames::Applying;
use super::info::{Block, EffectInfo};
use super::leaving::Release;
use super::limits::run_block;
use super::{Engine, beats, hearing, idle, leaving, live};
use crate::catalog::{Catalog, Length, List};
use crate::state::{Cell, State};
use crate::store::{Held, InstanceRow, Job, Marks, NONE, Phase, Timers};
use crate::values::{Entity, Num, Order};

/// Works out the kept values, then lets the instance take hold. `ticks` is 0 for no time limit.
/// For a bare effect, `apply::give` passes only the fields of `info` that this needs.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn start<C: Catalog>(
    world: &mut Engine<'_, C>,
    info: &EffectInfo<C>,
    new: &Applying<C>,
    marks: Marks,
    stacks: u32,
    ticks: u64,
    is_copy: bool,
) -> Held<C> {
    let original = if is_copy { world.scratch.originals.last().copied() } else { None };
    let mut counts = C::LimitCount::filled(0);
    for (count, limit) in counts.as_mut().iter_mut().zip(info.limits).filter(|_| !is_copy) {
        *count = limit.as_ref().map_or(1, |count| count.get(world, new).to_count());
    }
    let counts = original.map_or(counts, |original| original.counts);
    let me = add(
        world,
        info,
        new,
        marks,
        stacks,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |timers, me, row| {
            time_limit(timers, me, &mut row.timer, ticks, ticks);
            for (few, &count) in row.counts.as_mut().iter_mut().zip(counts.as_ref()) {
                *few = count.min(u8::MAX.into()) as u8;
            }
        },
    );
    for (limit, &count) in counts.as_ref().iter().enumerate().filter(|it| *it.1 >= u8::MAX.into()) {
        world.state.set_count_left(me, limit, count);
    }
    store_arguments(world, me, info, new);
    if C::ValueCount::LEN > 0 && !info.keeps.is_empty() {
        live::settle(world);
        let mut copied = 0;
        if let Some(original) = original {
            world.state.instances.extras_mut(me).values = original.values;
            copied = info.keeps.len() - usize::from(C::lent(me.effect).strongest);
        }
        work_out_keeps(world, me, info, copied);
    }
    link(world, me, info);
    world.state.add_to_sums(me, info.modifiers, 1);
    list(world, me, info, true);
    live::holding_changed(world, me.holder, info);
    idle::follow(world, me, info);
    me
}

/// A row that its holder does not hold yet. Its values are 0, and its beats are stopped.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn add<C: Catalog>(
    world: &mut Engine<'_, C>,
    info: &EffectInfo<C>,
    new: &Applying<C>,
    marks: Marks,
    stacks: u32,
    set_limits: impl FnOnce(&mut Timers<'_>, Held<C>, &mut InstanceRow<C>),
) -> Held<C> {
    let Applying { holder, source, effect, .. } = *new;
    let has_extras = info.parameters.len() + info.keeps.len() + info.beats.len() > 0;
    let (index, row) = world.state.instances.add(effect, source.slot(), stacks, marks, has_extras);
    let me = Held::new(holder, index, effect, marks);
    set_limits(&mut world.state.timers, me, row);
    if source != holder {
        world.state.entities[source].references += 1;
    }
    me
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn link<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, info: &EffectInfo<C>) {
    let holder = &mut world.state.entities[me.holder];
    for &list in info.lists {
        world.state.instances.append(holder, list, me.row);
    }
    holder.held += 1;
    holder.guarded.as_mut().iter_mut().for_each(|bits| *bits |= info.guards);
}

/// Ends an instance, and takes it out of everything but its holder's stats and its auras.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn take_off<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, info: &EffectInfo<C>) {
    let holder = &mut world.state.entities[me.holder];
    let (links, &InstanceRow { source, counts, .. }) = world.state.instances.free(me.row);
    for &list in info.lists {
        world.state.instances.unlink(holder, list, me.row, links.as_ref()[usize::from(list.link)]);
    }
    holder.held -= 1;
    if C::HasGuards::LEN > 0 && info.guards != 0 {
        hearing::note_guards(&mut world.state, me.holder);
    }
    world.scratch.upsets = world.scratch.upsets.wrapping_add(1);
    if source != me.holder.slot() {
        leaving::release(world, source, Release::Ending);
    }
    if counts.as_ref().contains(&u8::MAX) {
        (0..info.limits.len()).for_each(|limit| world.state.set_count_left(me, limit, 0));
    }
    world.state.add_to_sums(me, info.modifiers, -1);
    list(world, me, info, false);
    stop_beats(world, me, info);
    idle::follow(world, me, info);
}

/// Enters or withdraws an instance as a listener, and as one that reads its source.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn list<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    info: &EffectInfo<C>,
    is_listed: bool,
) {
    if C::USES.overhearing && !info.overhears.is_empty() {
        hearing::list_as_listener(world, me, is_listed);
    }
    if C::USES.live_sources && info.reads_source {
        let (source, age) = (world.source(me), world.instances[me].age());
        let place = [me.holder.to_bits() as i64, me.row.into()];
        world.state.set_cell(source, Cell::Dependent, age, is_listed.then_some(place));
    }
}

#[inline]
pub(super) fn set_source<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    info: &EffectInfo<C>,
    source: Entity,
) {
    let old = world.instances[me].source;
    if old == source.slot() {
        return;
    }
    list(world, me, info, false);
    world.state.instances[me].source = source.slot();
    list(world, me, info, true);
    if source != me.holder {
        world.state.entities[source].references += 1;
    }
    if old != me.holder.slot() {
        leaving::release(world, old, Release::Other);
    }
}

/// Changes what an instance's steady modifiers may read.
#[inline]
pub(crate) fn edit<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    info: &EffectInfo<C>,
    edit: impl FnOnce(&mut Engine<'_, C>),
) {
    let modifiers =
        if info.modifiers.is_empty() || world.is_held(me) { info.modifiers } else { &[] };
    world.state.add_to_sums(me, modifiers, -1);
    edit(world);
    world.state.add_to_sums(me, modifiers, 1);
}

/// `set` of a kept value. The two instances of a worn effect share theirs.
pub fn set_value<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, index: usize, value: Num) {
    for me in [Some(me), world.partner(me).filter(|_| me.is_lent())].into_iter().flatten() {
        let info = C::info(me);
        edit(world, me, info, |world| store_value(world, me, index, value));
        live::modifiers_changed(world, me.holder, info);
        super::lending::follow(world, me);
    }
    live::settle(world);
}

#[inline]
pub(crate) fn store_value<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    index: usize,
    value: Num,
) {
    world.state.instances.extras_mut(me).values.as_mut()[index] = value;
}

#[inline]
pub(super) fn store_arguments<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    info: &EffectInfo<C>,
    new: &Applying<C>,
) {
    for index in 0..info.parameters.len().min(C::ParameterCount::LEN) {
        store_value(world, me, index, new.value(index));
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn work_out_keeps<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    info: &EffectInfo<C>,
    first: usize,
) {
    for (index, keep) in info.keeps.iter().enumerate().skip(first) {
        let value = keep.value.get(world, &me);
        store_value(world, me, info.parameters.len() + index, value);
    }
}

/// Runs `work` on stats that leave the instance out. Pools never see those stats.
pub(crate) fn without_own_modifiers<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    work: impl FnOnce(&mut Engine<'_, C>),
) {
    let info = C::info(me);
    world.stale.hold_pools();
    world.state.add_to_sums(me, info.modifiers, -1);
    world.state.instances[me].marks.set(Marks::MUTED, true);
    live::holding_changed(world, me.holder, info);
    live::settle(world);
    work(world);
    world.state.instances[me].marks.set(Marks::MUTED, false);
    world.state.add_to_sums(me, info.modifiers, 1);
    live::modifiers_changed(world, me.holder, info);
    live::let_pools_fit(world);
}

/// `left` is 0 for no time limit.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn set_time_limit<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    left: u64,
    duration: u64,
) {
    time_limit(&mut world.state.timers, me, &mut world.state.instances[me].timer, left, duration);
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn time_limit<C: Catalog>(
    timers: &mut Timers<'_>,
    me: Held<C>,
    timer: &mut u32,
    left: u64,
    duration: u64,
) {
    let job = Job { phase: Phase::Expiry, holder: me.holder.slot(), owner: me.row, beat: 0 };
    if left == 0 { timers.stop(*timer) } else { timers.start(timer, job, left, duration) }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn start_counts<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    info: &EffectInfo<C>,
    new: &Applying<C>,
) {
    for limit in 0..info.limits.len().min(C::LimitCount::LEN) {
        add_to_count(world, me, info, new, limit, 0);
    }
}

/// Sets a counted limit to its count, and `left` more.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn add_to_count<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    info: &EffectInfo<C>,
    new: &Applying<C>,
    limit: usize,
    left: i64,
) {
    let count = info.limits[limit].as_ref().map_or(1, |count| count.get(world, new).to_count());
    world.state.set_count_left(me, limit, left.saturating_add(count));
}

/// The application that an instance's limits start again from.
pub(crate) fn latest_application<C: Catalog>(world: &Engine<'_, C>, me: Held<C>) -> Applying<C> {
    let mut arguments = C::ParameterCount::filled(None);
    for index in 0..C::effect(me.effect).parameters.len() {
        arguments.as_mut()[index] = Some(world.value(me, index));
    }
    Applying { holder: me.holder, source: world.source(me), effect: me.effect, arguments }
}

/// Sets beats for one period from now: all of them, or only those that are stopped.
#[inline(never)]
pub(super) fn start_beats<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, all: bool) {
    start_known_beats(world, me, C::info(me), all);
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn start_known_beats<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    info: &EffectInfo<C>,
    all: bool,
) {
    for (index, beat) in info.beats.iter().enumerate().take(C::BeatCount::LEN) {
        if all || world.until_beat(me, index).is_none() {
            beats::start_beat(world, me, index, beat, true);
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn stop_beats<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, info: &EffectInfo<C>) {
    for beat in 0..info.beats.len().min(C::BeatCount::LEN) {
        beats::stop_beat(&mut world.state, me, beat);
    }
}

/// Runs the blocks of one `on` moment. With `while_held`, none runs once the instance has ended.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn run_hooks<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    blocks: &[Block<C, Held<C>>],
    while_held: bool,
) {
    for &block in if C::USES.hooks { blocks } else { &[] } {
        let has_left = State::<C>::HAS_OWNERS && world.has_left(me.holder);
        if has_left
            || (while_held && !world.is_held(me))
            || run_block(world, block, &{ me }).is_err()
        {
            return;
        }
    }
}

/// Pushes an entity's instances that pass a test, oldest first, and returns where they start. It
/// looks only at those whose home is one of `homes`.
pub(crate) fn push_held<C: Catalog>(
    world: &mut Engine<'_, C>,
    (holder, homes): (Entity, &[List]),
    passes: impl Fn(&InstanceRow<C>, &EffectInfo<C>) -> bool,
) -> usize {
    let (state, stack) = (&world.state, &mut world.scratch.held);
    let first = stack.len();
    let heads = &state.entities[holder].heads;
    for &list in homes {
        let mut next = heads.as_ref()[usize::from(list.index)];
        while next != NONE {
            let row = &state.instances.rows[next];
            let (me, info) = (row.held(holder, next), C::info(row.held(holder, next)));
            if passes(row, info) && (C::LinkCount::LEN == 1 || info.home == list) {
                stack.push(me);
            }
            next = row.next(list);
        }
    }
    stack[first..].order_by(|&me| state.instances[me].age());
    first
}

/// Visits those instances, unless an earlier visit has ended them.
pub(crate) fn for_each_held<C: Catalog>(
    world: &mut Engine<'_, C>,
    among: (Entity, &[List]),
    passes: impl Fn(&InstanceRow<C>, &EffectInfo<C>) -> bool,
    mut visit: impl FnMut(&mut Engine<'_, C>, Held<C>),
) {
    let first = push_held(world, among, passes);
    for place in first..world.scratch.held.len() {
        let me = world.scratch.held[place];
        if world.is_held(me) {
            visit(world, me);
        }
    }
    world.scratch.held.truncate(first);
}
