//! Auras: who holds their effects, and from whom.
//!
//! The index lists each instance that gives an aura by its reach, its team, its effect and its age.
//! Only the oldest few of one such list can be anyone's source, so the rest come and go without a
//! visit to those they reach. Every change first moves instances, noting each in `moved`, and only
//! then runs their blocks. Those that have a radius are listed by where they are: see `radius.rs`.

use super::happening::mention;
use super::info::Aura;
use super::radius::{self, Circle};
use super::{Engine, apply, idle, instance, lending, live};
use crate::catalog::{Catalog, Length, Named};
use crate::journal::What;
use crate::probe::Probe;
use crate::state::{Group, State, other_teams};
use crate::store::{Held, Key, Marks, Pair};
use crate::values::{Entity, Num, Order};

/// What has happened to one holder's aura, which tells whom it cannot concern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shift {
    /// It has just started, so it is no one's oldest.
    Started,
    Went,
    /// Anything else: it has come back, or changed teams.
    Moved,
}

/// Whom the givers of one list reach.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    All,
    Team,
    /// A holder that is its own team. Its slot stands in the place of a team.
    Alone,
    Allies,
    /// Enemies, with an effect that is `per source`.
    EachEnemy,
    /// Enemies, with any other effect. Only the oldest of each team matters.
    Enemies,
    /// Those oldest, and all that have no team, in one list.
    FirstEnemies,
}

/// The age of an instance that gives an aura, the effect that it gives, and its holder.
pub(crate) type Giver<C> = (u64, <C as Catalog>::Effect, Entity);

fn list_of(reach: Reach, place: u32, effect: usize) -> u64 {
    (reach as u64) << 48 | u64::from(place) << 16 | effect as u64
}

/// Where one `aura` line of a holder on `team` is listed.
fn place_of<C: Catalog>(
    &Aura { effect, group, .. }: &Aura<C>,
    holder: Entity,
    team: u32,
) -> (Reach, u64) {
    let (reach, place) = match group {
        Group::All => (Reach::All, 0),
        // No aura has these two groups.
        Group::Minions | Group::Fallen => (Reach::Allies, 0),
        Group::Team if team == 0 => (Reach::Alone, holder.slot()),
        Group::Team => (Reach::Team, team),
        Group::Allies => (Reach::Allies, team),
        Group::Enemies if C::effect(effect).per_source => (Reach::EachEnemy, team),
        Group::Enemies if team == 0 => (Reach::FirstEnemies, 0),
        Group::Enemies => (Reach::Enemies, team),
    };
    (reach, list_of(reach, place, effect.index()))
}

/// The oldest giver of a list that is at least so young: its holder and team.
fn first_of<C: Catalog>(state: &State<'_, C>, list: u64, age: u64) -> Option<(Key, Pair)> {
    state.maps.range(state.indexes.givers, Key::new(list, age)..=Key::new(list, u64::MAX)).next()
}

/// What auras give cannot switch off an aura whose effect suppresses, or each could undo the other.
#[inline]
pub(super) fn is_on<C: Catalog>(state: &State<'_, C>, me: Held<C>, line: usize) -> bool {
    !state.is_idle(me)
        || (state.instances[me].marks.has(Marks::IDLE_BY_AURAS)
            && C::lent(C::info(me).auras[line].effect).suppresses.is_some())
}

pub(super) fn list_as_giver<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, is_listed: bool) {
    let state = &mut world.state;
    let (team, age) = (state.entities[me.holder].team, state.instances[me].age());
    for (line, aura) in C::info(me).auras.iter().enumerate() {
        let is_listed = is_listed && is_on(state, me, line);
        if aura.has_radius() {
            Circle { me, line }.list(state, is_listed);
            continue;
        }
        let (reach, list) = place_of::<C>(aura, me.holder, team);
        let giver = is_listed.then_some([me.holder.to_bits() as i64, team.into()]);
        let old = (reach == Reach::Enemies).then(|| first_of(state, list, 0));
        state.maps.set(&mut state.indexes.givers, Key::new(list, age), giver);
        state.indexes.reaches |= 1 << reach as u8;
        if let Some(old) = old {
            let (new, firsts) =
                (first_of(state, list, 0), list_of(Reach::FirstEnemies, 0, aura.effect.index()));
            let changes = old
                .map(|(key, _)| (key, None))
                .into_iter()
                .chain(new.map(|(key, giver)| (key, Some(giver))));
            for (key, giver) in changes.filter(|_| old != new) {
                state.maps.set(&mut state.indexes.givers, Key::new(firsts, key.order()), giver);
            }
            state.indexes.reaches |= 1 << Reach::FirstEnemies as u8;
        }
    }
}

/// Whether older givers reach all whom one line reaches from `team`, so that it is no one's source.
fn is_outranked<C: Catalog>(state: &State<'_, C>, me: Held<C>, aura: &Aura<C>, team: u32) -> bool {
    let (reach, list) = place_of::<C>(aura, me.holder, team);
    let older = |list, from| {
        first_of(state, list, from).filter(|(key, _)| key.order() < state.instances[me].age())
    };
    // Where each giver passes over itself or its team, it takes two to reach everyone.
    let has_two = |list| {
        older(list, 0).is_some_and(|(key, [first, _])| {
            first == me.holder.to_bits() as i64
                || older(list, key.order() + 1).is_some_and(|(_, [next, _])| next != first)
        })
    };
    !C::effect(aura.effect).per_source
        && match reach {
            Reach::All | Reach::Team | Reach::Alone | Reach::EachEnemy => older(list, 0).is_some(),
            Reach::Allies | Reach::FirstEnemies => has_two(list),
            Reach::Enemies => {
                older(list, 0).is_some()
                    || has_two(list_of(Reach::FirstEnemies, 0, aura.effect.index()))
            }
        }
}

/// Visits the auras that reach an entity. Of an effect that is not `per source`, it visits only the
/// oldest of each list.
fn visit_givers<C: Catalog>(
    state: &State<'_, C>,
    (member, team): (Entity, u32),
    only: Option<C::Effect>,
    visit: &mut impl FnMut(Giver<C>),
) {
    let (least, most) = only.map_or((0, usize::from(u16::MAX)), |it| (it.index(), it.index()));
    let mut visit_listed = |reach: Reach, (from, to): (u32, u32)| {
        let last = Key::new(list_of(reach, to, most), u64::MAX);
        let from_list = |list| state.maps.range(state.indexes.givers, Key::new(list, 0)..=last);
        let (mut entries, mut settled, mut passed) =
            (from_list(list_of(reach, from, least)), u64::MAX, 0);
        while let Some((key, [holder, its_team])) = entries.next() {
            if key.group() == settled {
                // The rest of a long list is skipped by a search.
                passed += 1;
                if passed % 8 == 0 {
                    entries = from_list(settled + 1);
                }
                continue;
            }
            let (effect, holder) =
                (C::Effect::ALL[usize::from(key.group() as u16)], Entity::from_bits(holder as u64));
            let is_reached = match reach {
                Reach::All | Reach::Team | Reach::Alone => true,
                Reach::Allies => holder != member,
                Reach::EachEnemy | Reach::Enemies | Reach::FirstEnemies => {
                    holder != member && (team == 0 || its_team != team.into())
                }
            };
            if is_reached {
                visit((key.order(), effect, holder));
                match C::effect(effect).per_source {
                    true => {}
                    false if key.group() == last.group() => return,
                    false => settled = key.group(),
                }
            }
        }
    };
    let reaches = state.indexes.reaches;
    let mut visit_lists = |reach: Reach, places| {
        if reaches & 1 << reach as u8 != 0 {
            visit_listed(reach, places);
        }
    };
    visit_lists(Reach::All, (0, 0));
    visit_lists(Reach::FirstEnemies, (0, 0));
    if only.is_none() {
        other_teams(team)
            .into_iter()
            .flatten()
            .for_each(|teams| visit_lists(Reach::EachEnemy, teams));
    }
    if team == 0 {
        visit_lists(Reach::Alone, (member.slot(), member.slot()));
    } else {
        visit_lists(Reach::Team, (team, team));
        visit_lists(Reach::Allies, (team, team));
    }
    if C::USES.radii {
        radius::visit_reaching(state, member, |circle @ Circle { me, .. }| {
            if only.is_none_or(|only| only == circle.effect()) {
                visit((state.instances[me].age(), circle.effect(), me.holder));
            }
        });
    }
}

/// Lets the auras of a new instance take hold.
pub(super) fn spread<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>) {
    start_giving(world, me);
    review_reach(world, me, world.entities[me.holder].team, Shift::Started);
}

pub(crate) fn start_giving<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>) {
    world.state.instances[me].marks.set(Marks::GIVING, true);
    radius::work_out(world, me, false);
    list_as_giver(world, me, true);
}

/// After an instance has gone idle, or back to work.
pub(super) fn follow_switch<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>) {
    if world.instances[me].marks.has(Marks::GIVING) {
        // Before any review, so that nobody is reached by a radius that is about to change.
        radius::follow_instance(world, me, !world.is_idle(me));
        review_reach(world, me, world.entities[me.holder].team, Shift::Moved);
    }
}

#[inline]
pub(super) fn withdraw<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>) {
    if C::USES.auras && world.instances[me].marks.has(Marks::GIVING) {
        list_as_giver(world, me, false);
        world.state.instances[me].marks.set(Marks::GIVING, false);
        review_reach(world, me, world.entities[me.holder].team, Shift::Went);
        Circle::all(me).for_each(|circle| circle.set_radius(&mut world.state, None));
    }
}

/// Gives `steps` the places on the stack of an entity's instances that have auras.
fn with_own_auras<C: Catalog>(
    world: &mut Engine<'_, C>,
    who: Entity,
    steps: impl FnOnce(&mut Engine<'_, C>, core::ops::Range<usize>),
) {
    if C::USES.auras {
        let first = instance::push_held(world, (who, C::GIVING), |_, info| !info.auras.is_empty());
        steps(world, first..world.scratch.held.len());
        world.scratch.held.truncate(first);
    }
}

/// For one that has died or left. All are taken off the index first, so that none of them stands
/// in as the source for another.
pub(super) fn withdraw_all<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    with_own_auras(world, who, |world, own| {
        own.clone().for_each(|place| list_as_giver(world, world.scratch.held[place], false));
        own.for_each(|place| withdraw(world, world.scratch.held[place]));
    });
}

/// The first half of that, for several that die at once.
pub(super) fn unlist_all<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    with_own_auras(world, who, |world, own| {
        own.for_each(|place| list_as_giver(world, world.scratch.held[place], false));
    });
}

/// For one that is made or revived: it gets what reaches it, and its own auras spread.
pub(super) fn align<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, shift: Shift) {
    with_own_auras(world, who, |world, own| {
        own.clone().for_each(|place| start_giving(world, world.scratch.held[place]));
        if shift == Shift::Moved {
            review_all(world, who)
        } else {
            take_what_reaches(world, who)
        }
        own.for_each(|place| {
            review_reach(world, world.scratch.held[place], world.entities[who].team, shift)
        });
    });
    idle::follow_switched(world);
}

pub(super) fn follow_change_of_team<C: Catalog>(
    world: &mut Engine<'_, C>,
    who: Entity,
    old_team: u32,
) {
    with_own_auras(world, who, |world, own| {
        review_all(world, who);
        for team in [old_team, world.entities[who].team] {
            own.clone().for_each(|place| {
                review_reach(world, world.scratch.held[place], team, Shift::Moved)
            });
        }
    });
}

/// Brings all of one entity's aura effects into line.
pub(crate) fn review_all<C: Catalog>(world: &mut Engine<'_, C>, member: Entity) {
    instance::for_each_held(
        world,
        (member, C::HOMES),
        |row, _| row.marks.has(Marks::AURA),
        |world, me| {
            review(world, member, me.effect, world.source(me), Shift::Moved);
        },
    );
    take_what_reaches(world, member);
}

/// Gives an entity the effects that it lacks, oldest aura first, and one effect's in line order.
fn take_what_reaches<C: Catalog>(world: &mut Engine<'_, C>, member: Entity) {
    if world.ties(member).is_apart {
        return;
    }
    let mut givers = core::mem::take(&mut world.scratch.givers);
    visit_givers(world, (member, world.entities[member].team), None, &mut |giver| {
        givers.push(giver)
    });
    givers.sort_unstable();
    for lines in givers.chunk_by_mut(|one, next| one.0 == next.0).filter(|lines| lines.len() > 1) {
        let (age, _, holder) = lines[0];
        let giver = world.held(holder).find(|(_, row)| row.age() == age);
        let auras = giver.map_or(&[][..], |(me, _)| C::info(me).auras);
        lines.order_by(|&(_, effect, _)| {
            auras.iter().position(|it| it.effect == effect && world.is_in(it.group, holder, member))
        });
    }
    for (_, effect, holder) in givers.drain(..) {
        review(world, member, effect, holder, Shift::Started);
    }
    world.scratch.givers = givers;
}

/// Reviews everyone whom an instance's auras reach, or would from `team`.
fn review_reach<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, team: u32, shift: Shift) {
    for (line, aura @ &Aura { effect, group, .. }) in C::info(me).auras.iter().enumerate() {
        let first = world.scratch.entities.len();
        if shift == Shift::Started && !is_on(world, me, line) {
            continue;
        } else if aura.has_radius() {
            let (state, stack) = (&world.state, &mut world.scratch.entities);
            // Unless it has just started, its holder's team may have been another.
            let group = if shift == Shift::Started { group } else { Group::All };
            state.visit_near((group, me.holder), Circle { me, line }.area(state), |it| {
                stack.push(it)
            });
            state.sort_by_birth(&mut stack[first..]);
        } else if !is_outranked(world, me, aura, team) {
            world.state.push_group(group, me.holder, team, &mut world.scratch.entities);
        }
        // One that is dying is in no group, but still holds what its own aura gave it.
        if world.is_dead(me.holder) && !world.has_left(me.holder) {
            world.scratch.entities.push(me.holder);
        }
        let latest = &mut None;
        for place in first..world.scratch.entities.len() {
            review_after(world, world.scratch.entities[place], (effect, me.holder, shift), latest);
        }
        world.scratch.entities.truncate(first);
    }
}

/// Gives, takes or finds a new source for one entity's instance, after `giver`'s aura shifted.
pub(super) fn review<C: Catalog>(
    world: &mut Engine<'_, C>,
    member: Entity,
    effect: C::Effect,
    giver: Entity,
    shift: Shift,
) {
    review_after(world, member, (effect, giver, shift), &mut None);
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn review_after<C: Catalog>(
    world: &mut Engine<'_, C>,
    member: Entity,
    (effect, giver, shift): (C::Effect, Entity, Shift),
    latest: &mut Latest,
) {
    let info = C::effect(effect);
    let held = world.held_of(member, effect).find(|(_, row)| {
        row.marks.has(Marks::AURA) && (!info.per_source || row.source == giver.slot())
    });
    let held = held.map(|(me, row)| (me, row.source));
    let wanted = match (shift, held) {
        (Shift::Started, Some(_)) | (Shift::Went, None) => return,
        (Shift::Went, Some((_, source))) if source != giver.slot() => return,
        (Shift::Started, None) => Some(giver),
        _ if world.ties(member).is_apart => None,
        _ if info.per_source => gives(world, giver, effect, member).then_some(giver),
        _ => oldest_giver(world, member, effect, latest),
    };
    match (held, wanted) {
        (None, Some(source)) if world.is_alive(member) => {
            let me = apply::give(world, effect, member, source, Marks::AURA);
            note_moved(world, me, true);
        }
        (Some((me, old)), Some(source)) if old != source.slot() => {
            instance::set_source(world, me, info, source);
            if info.modifiers.iter().any(|modifier| modifier.is_live) {
                live::modifiers_changed(world, member, info);
            }
        }
        (Some((me, _)), None) => take(world, me),
        _ => {}
    }
}

#[inline(never)]
fn take<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>) {
    instance::take_off(world, me, C::info(me));
    live::holding_changed(world, me.holder, C::info(me));
    note_moved(world, me, false);
    lending::take_back(world, me);
}

fn gives<C: Catalog>(
    state: &State<'_, C>,
    giver: Entity,
    effect: C::Effect,
    member: Entity,
) -> bool {
    let reaches = |me: Held<C>| {
        C::info(me).auras.iter().enumerate().any(|(line, aura)| {
            aura.effect == effect
                && state.is_in(aura.group, giver, member)
                && is_on(state, me, line)
                && (!aura.has_radius() || Circle { me, line }.covers(state, member))
        })
    };
    state.is_alive(giver)
        && state.held(giver).any(|(me, row)| row.marks.has(Marks::GIVING) && reaches(me))
}

/// The oldest giver of an effect for the team that was last asked about.
type Latest = Option<(u32, Option<Entity>)>;

/// All of a team have one oldest giver, but for that giver itself. That is not so with radii, nor
/// where what one member gets or loses can switch its own auras.
#[inline]
fn oldest_giver<C: Catalog>(
    state: &State<'_, C>,
    member: Entity,
    effect: C::Effect,
    latest: &mut Latest,
) -> Option<Entity> {
    let team = state.entities[member].team;
    if !C::USES.radii && !C::USES.idling && C::HasWearing::LEN == 0 && team != 0 {
        let known = latest.filter(|it| it.0 == team);
        let (_, giver) = *latest.insert(
            known.unwrap_or_else(|| (team, find_oldest(state, (Entity::NOBODY, team), effect))),
        );
        if giver != Some(member) {
            return giver;
        }
    }
    find_oldest(state, (member, team), effect)
}

#[inline(never)]
fn find_oldest<C: Catalog>(
    state: &State<'_, C>,
    member: (Entity, u32),
    effect: C::Effect,
) -> Option<Entity> {
    let mut oldest: Option<Giver<C>> = None;
    visit_givers(state, member, Some(effect), &mut |giver| {
        oldest = Some(oldest.map_or(giver, |it| it.min(giver)))
    });
    oldest.map(|(.., holder)| holder)
}

/// Notes an instance that was given or taken, unless it has no block and nothing would record that.
#[inline]
pub(super) fn note_moved<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, is_given: bool) {
    let info = C::info(me);
    let has_blocks = info.on_start.len() + info.on_end.len() + info.beats.len() > 0;
    if has_blocks || world.journal.is_on || C::Probe::COUNTS || !world.limits.can_descend() {
        world.scratch.moved.push((me, is_given));
    }
}

/// The blocks of what a `set`, a `place` or a `revive` moved are one deeper than that statement.
pub(super) fn run_moved_blocks_deeper<C: Catalog>(world: &mut Engine<'_, C>, first: usize) {
    if world.scratch.moved.len() > first && world.limits.descend::<C>() {
        run_moved_blocks_in_order(world, first);
        world.limits.ascend();
    } else {
        start_moved_beats(world, first);
        world.scratch.moved.truncate(first);
    }
}

/// Each `on end`, then each `on start`: of what is lent, oldest first, and then of what auras give,
/// holders in the order in which they were made.
#[inline]
pub(super) fn run_moved_blocks_in_order<C: Catalog>(world: &mut Engine<'_, C>, first: usize) {
    if (C::USES.auras || C::HasWearing::LEN > 0) && world.scratch.moved.len() > first {
        let state = &world.state;
        world.scratch.moved[first..].order_by(|&(me, is_given)| {
            let birth = if me.is_lent() { 0 } else { state.entities[me.holder].birth };
            (!me.is_lent(), is_given, birth, state.instances[me].age())
        });
        run_moved_blocks(world, first);
    }
}

pub(super) fn run_moved_blocks<C: Catalog>(world: &mut Engine<'_, C>, first: usize) {
    if State::<C>::HAS_OWNERS || C::USES.idling {
        forget_fleeting(world, first);
    }
    start_moved_beats(world, first);
    for place in first..world.scratch.moved.len() {
        let (me, is_given) = world.scratch.moved[place];
        let (marks, info) = (world.instances[me].marks, C::info(me));
        if marks.has(Marks::GIVEN) && !(is_given && marks.has(Marks::ENDED)) {
            let what = match (me.is_lent(), is_given) {
                (false, true) => What::AuraGained(me.effect),
                (false, false) => What::AuraLost(me.effect),
                (true, true) => What::Lent(me.effect),
                (true, false) => What::TakenBack(me.effect),
            };
            mention(world, what, world.source(me), me.holder, Num::ZERO);
        }
        instance::run_hooks(
            world,
            me,
            if is_given { info.on_start } else { info.on_end },
            is_given,
        );
    }
    world.scratch.moved.truncate(first);
}

/// What one move gave and took again was never there.
fn forget_fleeting<C: Catalog>(world: &mut Engine<'_, C>, first: usize) {
    let (state, moved, held) = (&world.state, &mut world.scratch.moved, &mut world.scratch.held);
    let bottom = held.len();
    let given = moved[first..].iter().filter(|it| it.1).map(|it| it.0);
    held.extend(given.filter(|&me| state.instances[me].marks.has(Marks::ENDED)));
    if let fleeting @ [_, ..] = &mut held[bottom..] {
        fleeting.order_by(|me| me.row);
        let is_fleeting = |me: Held<C>| fleeting.binary_search_by_key(&me.row, |it| it.row).is_ok();
        moved.extract_if(first.., |it| is_fleeting(it.0)).for_each(drop);
    }
    held.truncate(bottom);
}

fn start_moved_beats<C: Catalog>(world: &mut Engine<'_, C>, first: usize) {
    for place in first..world.scratch.moved.len() {
        let (me, _) = world.scratch.moved[place];
        if !C::info(me).beats.is_empty()
            && world.is_held(me)
            && (!me.is_lent() || world.is_alive(me.holder))
        {
            instance::start_beats(world, me, false);
        }
    }
}
