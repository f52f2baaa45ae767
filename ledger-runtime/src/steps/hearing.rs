//! Who hears a happening, and in what order.
//!
//! A round is the rules of one step and stage. An entity has a list of its instances for each round
//! that the catalog hears, and generated code has a `match` for each.

use super::frames::Cause;
use super::happening::Happening;
use super::info::EffectInfo;
use super::kinds::{Damage, Happens, Kind};
use super::limits::Flow;
use super::{Engine, ending};
use crate::catalog::{ArrayOf, Catalog, Length, List, Named};
use crate::probe::{Note, note, site};
use crate::state::{State, other_teams};
use crate::store::{EntityRow, Held, Key, Marks, NONE, Status};
use crate::values::{Entity, Order};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Before,
    After,
    /// When limits count it.
    Count,
}

/// Where a catalog's listeners to one kind of happening are.
#[derive(Clone, Copy, Debug)]
pub struct Hearing {
    /// The actor's lists and the target's, of every round.
    pub by: &'static [List],
    pub to: &'static [List],
    /// For each of those two, the bits of tags of which every rule needs one.
    pub needs: [u32; 2],
    /// For each step, whether others than those two may hear it.
    pub is_overheard: [bool; 3],
    pub is_heard_before: bool,
    /// Some `before` rule may prevent it, or kill its target.
    pub can_prevent: bool,
    /// Some `after` rule hears it, or some limit counts it.
    pub is_heard_after: bool,
    pub is_counted: bool,
}

impl Hearing {
    pub const NONE: Self = Self {
        by: &[],
        to: &[],
        needs: [0; 2],
        is_overheard: [false; 3],
        is_heard_before: false,
        can_prevent: false,
        is_heard_after: false,
        is_counted: false,
    };

    /// Whether the catalog has any rule or limit for it.
    pub(crate) const fn is_any(&self) -> bool {
        self.by.len() + self.to.len() > 0
    }
}

/// How the holder of a rule that does not name `holder` stands to the happenings that it hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    BySource,
    ToSource,
    ByAlly,
    ToAlly,
    ByEnemy,
    ToEnemy,
    ByOwner,
    ToOwner,
    ByOwned,
    ToOwned,
    Anyone,
}

/// What is planned for one round.
#[derive(Clone, Copy)]
pub struct Round {
    pub step: Step,
    /// The actor's list and the target's. They are one if some effect could hear from either side,
    /// or from none.
    pub lists: [Option<List>; 2],
    /// For each of those, the bits of tags of which every rule on it needs one.
    pub needs: [u32; 2],
    /// No instance can have started or ended, and nobody died, from the happening's start until the
    /// end of this round.
    pub is_calm: bool,
}

/// Who may hear a happening, as it begins. A list that is empty then stays out of it, since newer
/// instances hear nothing of it.
#[derive(Clone, Copy)]
pub struct Audience<C: Catalog> {
    /// The heads of the actor's lists and of the target's, each with that one's status.
    parties: [(ArrayOf<C::ListCount, u32>, Status); 2],
    /// Where the others who may hear are on the stack of entities.
    others: (u32, u32),
}

impl<C: Catalog> Audience<C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(actor: Option<&EntityRow<C>>, target: Option<&EntityRow<C>>) -> Self {
        let party = |row: Option<&EntityRow<C>>| match row {
            Some(row) => (row.heads, row.status),
            None => (C::ListCount::filled(NONE), Status::ALIVE),
        };
        Self { parties: [party(actor), party(target)], others: (0, 0) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of<K: Happens<C>>(world: &Engine<'_, C>, it: &Happening<C, K>) -> Self {
        match K::HEARING.to {
            [] => Self::new(Self::actor(world, it), None),
            _ => Self::around(world, it, &world.entities[it.target]),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn around<K: Happens<C>>(
        world: &Engine<'_, C>,
        it: &Happening<C, K>,
        target: &EntityRow<C>,
    ) -> Self {
        Self::new(Self::actor(world, it), Some(target))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn actor<'w, K: Happens<C>>(
        world: &'w Engine<'_, C>,
        it: &Happening<C, K>,
    ) -> Option<&'w EntityRow<C>> {
        if K::HEARING.by.is_empty() { None } else { Some(&world.entities[it.actor]) }
    }

    /// The same, for a caller that knows its actor, or with 1 its target, to be alive.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of_the_living(mut self, side: usize) -> Self {
        self.parties[side].1 = Status::ALIVE;
        self
    }

    /// Whether any rule or limit may hear it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_any<K: Happens<C>>(&self, world: &Engine<'_, C>) -> bool {
        any_of(self.parties[0].0.as_ref(), K::HEARING.by)
            || any_of(self.parties[1].0.as_ref(), K::HEARING.to)
            || is_overheard::<C, K>(world)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn any_of(heads: &[u32], lists: &[List]) -> bool {
    let mut all = NONE;
    for &list in lists {
        all &= heads[usize::from(list.index)];
    }
    all != NONE
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_overheard<C: Catalog, K: Happens<C>>(world: &Engine<'_, C>) -> bool {
    K::HEARING.is_overheard != [false; 3] && world.indexes.overheard[K::KIND as usize] != 0
}

/// A rule, a counted limit, or the `match` that leads to those of one round.
pub type Rule<C, K, T = ()> = fn(&mut Engine<'_, C>, Held<C>, &mut Happening<C, K>) -> Flow<T>;

/// Whether any rule or limit may hear a happening, for a caller that has its target's row.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn is_heard<C: Catalog, K: Happens<C>>(
    world: &Engine<'_, C>,
    Cause { by: actor, tags, .. }: Cause<C>,
    target: &EntityRow<C>,
) -> bool {
    let (Hearing { by, to, needs, .. }, bits) = (K::HEARING, tags.bits());
    let target_hears = match target.guarded.as_ref() {
        [guarded] if K::KIND == Kind::Damage => bits & guarded != 0,
        _ => bits & needs[1] != 0 && any_of(target.heads.as_ref(), to),
    };
    target_hears
        || (bits & needs[0] != 0
            && world
                .entities
                .rows
                .in_place(actor.slot())
                .is_none_or(|row| any_of(row.heads.as_ref(), by)))
        || is_overheard::<C, K>(world)
}

/// The same, for one that has not.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn is_heard_at<C: Catalog, K: Happens<C>>(
    world: &Engine<'_, C>,
    cause: Cause<C>,
    target: Entity,
) -> bool {
    K::HEARING.is_any() && is_heard::<C, K>(world, cause, &world.entities[target])
}

/// Notes which Damage can still concern an entity's rules. One that has many goes on listening for
/// more than it needs, so that ending them all is not quadratic.
#[inline(never)]
pub(super) fn note_guards<C: Catalog>(state: &mut State<'_, C>, holder: Entity) {
    let (row, mut bits, mut count) = (&mut state.entities[holder], 0, 0);
    for &list in <Damage as Happens<C>>::HEARING.to {
        let mut next = row.heads.as_ref()[usize::from(list.index)];
        while next != NONE {
            let instance = &state.instances.rows[next];
            (bits, count) = (bits | C::info(instance.held(holder, next)).guards, count + 1);
            if count > 16 {
                return;
            }
            next = instance.next(list);
        }
    }
    row.guarded = C::HasGuards::filled(bits);
}

/// Runs the rules, or the counted limits, of one step.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn hear<C: Catalog, K: Happens<C>>(
    step: Step,
    world: &mut Engine<'_, C>,
    it: &mut Happening<C, K>,
    audience: &Audience<C>,
) {
    if K::HEARING.is_overheard[step as usize] && is_overheard::<C, K>(world) {
        // It gets a copy, so that a happening need not be in memory where nobody overhears.
        let heard = hear_with_bystanders(step, world, *it);
        if step == Step::Before {
            *it = heard;
        }
    } else {
        K::hear(step, world, it, audience);
    }
}

#[inline(never)]
fn hear_with_bystanders<C: Catalog, K: Happens<C>>(
    step: Step,
    world: &mut Engine<'_, C>,
    mut it: Happening<C, K>,
) -> Happening<C, K> {
    let first = world.scratch.entities.len();
    let owners =
        |who| if State::<C>::HAS_OWNERS { it.owners_of(who, world) } else { [Entity::NOBODY; 2] };
    let owners = [owners(it.actor), owners(it.target)];
    push_bystanders(world, K::KIND, it.actor, it.target, owners);
    let others = (first as u32, world.scratch.entities.len() as u32);
    let audience = Audience { others, ..Audience::of(world, &it) };
    K::hear(step, world, &mut it, &audience);
    world.scratch.entities.truncate(first);
    it
}

/// The actor's instances hear, then the target's, then everyone else's.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn round<C: Catalog, K: Happens<C>>(
    world: &mut Engine<'_, C>,
    it: &mut Happening<C, K>,
    audience: &Audience<C>,
    round: Round,
    rules: Rule<C, K>,
) {
    let (actor, target) = (it.actor, it.target);
    let head = |side: usize| {
        round.lists[side]
            .map_or(NONE, |list| audience.parties[side].0.as_ref()[usize::from(list.index)])
    };
    let (by, to) = (head(0), head(1));
    if by != NONE {
        if let [Some(one), Some(other)] = round.lists
            && one != other
            && actor == target
            && to != NONE
        {
            return walk_two(round.step, world, it, [one, other], rules);
        }
        listen(world, it, round, 0, actor, Some((by, audience.parties[0].1)), rules);
    }
    if to != NONE && (round.lists[0] != round.lists[1] || actor != target) {
        listen(world, it, round, 1, target, Some((to, audience.parties[1].1)), rules);
    }
    for place in audience.others.0..audience.others.1 {
        listen(world, it, round, 0, world.scratch.entities[place as usize], None, rules);
    }
}

/// Lets one of a holder's lists hear. `known` is its head, and its status, as the happening began.
#[cfg_attr(not(debug_assertions), inline(always))]
fn listen<C: Catalog, K: Happens<C>>(
    world: &mut Engine<'_, C>,
    it: &mut Happening<C, K>,
    Round { step, lists, needs, is_calm }: Round,
    side: usize,
    holder: Entity,
    known: Option<(u32, Status)>,
    rules: Rule<C, K>,
) {
    let Some(list) = lists[side] else { return };
    if is_over(step, it) || it.tags.bits() & needs[side] == 0 {
        return;
    }
    let (first, status) = match known {
        Some(known) if is_calm => known,
        _ => {
            let row = &world.entities[holder];
            (row.heads.as_ref()[usize::from(list.index)], row.status)
        }
    };
    if first != NONE && !status.has(Status::DEAF) {
        let until = if is_calm { None } else { Some(it.began) };
        walk(step, world, it, (holder, list), first, until, rules);
    }
}

/// The `before` rules stop once the happening is prevented, as it is if its target dies.
#[inline]
fn is_over<C: Catalog, K: Happens<C>>(step: Step, it: &Happening<C, K>) -> bool {
    step == Step::Before && K::HEARING.can_prevent && it.prevented
}

/// Lets the instances of a list hear, from `next` on, that are older than `until`. With `None`
/// the round is calm.
#[cfg_attr(not(debug_assertions), inline(always))]
fn walk<C: Catalog, K: Happens<C>>(
    step: Step,
    world: &mut Engine<'_, C>,
    it: &mut Happening<C, K>,
    (holder, list): (Entity, List),
    mut next: u32,
    until: Option<u64>,
    rules: Rule<C, K>,
) {
    loop {
        let (row, upsets) = (&world.instances.rows[next], world.scratch.upsets);
        if until.is_some_and(|until| row.age() >= until) {
            return;
        }
        let index = core::mem::replace(&mut next, row.next(list));
        if step == Step::Count || !row.is_idle() {
            _ = rules(world, row.held(holder, index), it);
            note::<C>(|| Note::Finished);
        }
        // Counting ends no instance but the one that counts.
        if until.is_some() && step != Step::Count && world.scratch.upsets != upsets {
            it.prevented |=
                step == Step::Before && K::HEARING.can_prevent && has_lost_target(world, it);
            next = next_after(world, holder, index, list);
        }
        if next == NONE || is_over(step, it) {
            return;
        }
    }
}

/// The instance after one on a list, which that one may have left.
#[inline(never)]
fn next_after<C: Catalog>(world: &Engine<'_, C>, holder: Entity, index: u32, list: List) -> u32 {
    let row = &world.instances.rows[index];
    if world.entities[holder].status.has(Status::DEAF) {
        NONE
    } else if row.marks.has(Marks::ENDED) {
        let younger = world.listed(holder, list).find(|(_, other)| other.age() > row.age());
        younger.map_or(NONE, |(other, _)| other.row)
    } else {
        row.next(list)
    }
}

/// For one that is both actor and target: its two lists, as one in order of age.
#[inline(never)]
fn walk_two<C: Catalog, K: Happens<C>>(
    step: Step,
    world: &mut Engine<'_, C>,
    it: &mut Happening<C, K>,
    [by, to]: [List; 2],
    rules: Rule<C, K>,
) {
    let (holder, mut from) = (it.actor, 0);
    while from < it.began && !is_over(step, it) && !world.entities[holder].status.has(Status::DEAF)
    {
        let mut firsts = [by, to].map(|list| {
            let first = world.listed(holder, list).find(|(_, row)| row.age() >= from);
            first.map_or((u64::MAX, NONE, list), |(me, row)| (row.age(), me.row, list))
        });
        firsts.order_by(|first| first.0);
        let [(_, first, list), (until, ..)] = firsts;
        if first != NONE {
            walk(step, world, it, (holder, list), first, Some(until.min(it.began)), rules);
        }
        from = until;
    }
}

#[inline]
fn has_lost_target<C: Catalog, K: Happens<C>>(world: &Engine<'_, C>, it: &Happening<C, K>) -> bool {
    if K::KIND == Kind::Move {
        return world.has_left(it.target);
    }
    !matches!(K::KIND, Kind::Activate | Kind::Cost) && world.is_dead(it.target)
}

/// Whether an instance's next rule may still run, after one of its own.
#[inline]
pub fn still_hears<C: Catalog, K: Happens<C>>(
    step: Step,
    world: &Engine<'_, C>,
    me: Held<C>,
    it: &Happening<C, K>,
) -> bool {
    world.is_held(me)
        && !world.is_idle(me)
        && !world.entities[me.holder].status.has(Status::DEAF)
        && !(step == Step::Before && (it.prevented || has_lost_target(world, it)))
}

/// Runs an effect's rules of a large round. `places` has two bytes for each effect, as a place among
/// `rules`. As bytes, they cost a build next to nothing.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn rule_from<C: Catalog, K: Happens<C>>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    it: &mut Happening<C, K>,
    (places, rules): (&[u8], &[Rule<C, K>]),
) -> Flow {
    let place = u16::from_le_bytes(places.as_chunks().0[me.effect.index()]);
    rules.get(usize::from(place)).map_or(Ok(()), |rule| rule(world, me, it))
}

/// Runs a rule that sets off happenings, unless it is already running for this instance.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn unless_running<C: Catalog, K: Happens<C>>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    it: &mut Happening<C, K>,
    number: u32,
    rule: Rule<C, K>,
) -> Flow {
    let (marks, running) = (&mut world.state.instances[me].marks, &mut world.scratch.running);
    match Marks::running(number) {
        Some(mark) if marks.has(mark) => return Ok(()),
        Some(mark) => marks.set(mark, true),
        None if running.contains(&(me.row, number)) => return Ok(()),
        None => running.push((me.row, number)),
    }
    let flow = rule(world, me, it);
    match Marks::running(number) {
        Some(mark) => world.state.instances[me].marks.set(mark, false),
        None => _ = world.scratch.running.pop(),
    }
    flow
}

/// Counts a happening towards those of an instance's limits that it matches.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn count<C: Catalog, K: Happens<C>>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    it: &mut Happening<C, K>,
    info: &EffectInfo<C>,
    limits: &[(usize, Rule<C, K, bool>)],
) -> Flow {
    let mut is_spent = false;
    for &(limit, matches) in limits {
        if matches(world, me, it).unwrap_or(false) {
            is_spent |= world.state.count_down(me, limit);
        }
    }
    if is_spent {
        ending::spend(world, me, info);
    }
    Ok(())
}

/// These three say that a rule's header has matched, or that its block runs, which plays count.
impl<C: Catalog> Held<C> {
    /// For a rule with no `when`.
    #[inline(always)]
    #[track_caller]
    pub fn hears(self, header: bool) -> bool {
        self.notices(header) && self.fires(true)
    }

    #[inline(always)]
    #[track_caller]
    pub fn notices(self, header: bool) -> bool {
        let site = site();
        if header {
            note::<C>(|| Note::Heard { site, holder: self.holder });
        }
        header
    }

    #[inline(always)]
    #[track_caller]
    pub fn fires(self, when: bool) -> bool {
        let site = site();
        if when {
            note::<C>(|| Note::Fired { site });
        }
        when
    }
}

/// `place` is the holder's team, or the slot of the source or the owner, or 0 for those that hear anyone.
fn group(kind: Kind, relation: Relation, place: u32) -> u64 {
    (kind as u64) << 40 | (relation as u64) << 32 | u64::from(place)
}

/// Pushes the other holders who may hear, in the order in which they were made.
fn push_bystanders<C: Catalog>(
    world: &mut Engine<'_, C>,
    kind: Kind,
    actor: Entity,
    target: Entity,
    owners: [[Entity; 2]; 2],
) {
    let (state, stack) = (&world.state, &mut world.scratch.entities);
    let first = stack.len();
    let relations = state.indexes.overheard[kind as usize];
    let mut push_listed = |relation, (from, to): (u32, u32)| {
        let keys = Key::groups(group(kind, relation, from), group(kind, relation, to));
        for (_, [holder, _]) in state.maps.range(state.indexes.listeners, keys) {
            let holder = Entity::from_bits(holder as u64);
            if holder != actor && holder != target {
                stack.push(holder);
            }
        }
    };
    let mut push = |relation, places| {
        if relations & 1 << relation as u8 != 0 {
            push_listed(relation, places);
        }
    };
    push(Relation::Anyone, (0, 0));
    for (who, source, ally, enemy) in [
        (actor, Relation::BySource, Relation::ByAlly, Relation::ByEnemy),
        (target, Relation::ToSource, Relation::ToAlly, Relation::ToEnemy),
    ] {
        let team = state.entities[who].team;
        push(source, (who.slot(), who.slot()));
        if team != 0 {
            push(ally, (team, team));
        }
        other_teams(team).into_iter().flatten().for_each(|teams| push(enemy, teams));
    }
    if State::<C>::HAS_OWNERS {
        push(Relation::ByOwner, (actor.slot(), actor.slot()));
        push(Relation::ToOwner, (target.slot(), target.slot()));
        for (owners, relation) in owners.into_iter().zip([Relation::ByOwned, Relation::ToOwned]) {
            let may_hear = relations & 1 << relation as u8 != 0;
            stack.extend(owners.into_iter().filter(|&it| {
                may_hear && it != actor && it != target && state.entities.is_present(it)
            }));
        }
    }
    state.sort_by_birth(&mut stack[first..]);
    let mut end = first;
    for place in first..stack.len() {
        stack[end] = stack[place];
        end += usize::from(end == first || stack[end] != stack[end - 1]);
    }
    stack.truncate(end);
}

/// Enters or withdraws the rules of an instance that do not name its holder.
pub(crate) fn list_as_listener<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    is_listed: bool,
) {
    let state = &mut world.state;
    for &(kind, relation) in C::info(me).overhears {
        let place = match relation {
            Relation::BySource | Relation::ToSource => state.instances[me].source,
            Relation::ByAlly | Relation::ToAlly | Relation::ByEnemy | Relation::ToEnemy => {
                state.entities[me.holder].team
            }
            Relation::ByOwner | Relation::ToOwner => state.owner(me.holder).slot(),
            Relation::ByOwned | Relation::ToOwned | Relation::Anyone => 0,
        };
        // An owner is found from what it owns.
        let is_listed = is_listed && !matches!(relation, Relation::ByOwned | Relation::ToOwned);
        let key = Key::new(group(kind, relation, place), state.instances[me].age());
        state.indexes.overheard[kind as usize] |= 1 << relation as u8;
        let holder = [me.holder.to_bits() as i64, 0];
        state.maps.set(&mut state.indexes.listeners, key, is_listed.then_some(holder));
    }
}
