//! Auras with a radius: whom they reach as entities move.
//!
//! Each one that is on and placed is listed under a square of a grid, whose size suits its radius.
//! So those that reach a point are in the few squares around it, in each grid that is in use.

use super::aura::{self, Shift};
use super::{Engine, idle, instance, live};
use crate::catalog::{Catalog, Length};
use crate::state::{Area, Cell, State};
use crate::store::{At, Held, Key, Marks, Pair};
use crate::values::{Entity, Num, Order};

/// One `aura` line of an instance.
#[derive(Clone, Copy)]
pub(crate) struct Circle<C: Catalog> {
    pub(super) me: Held<C>,
    pub(super) line: usize,
}

/// What the cell of a radius has in place of a square, if it is not listed.
const UNLISTED: i64 = -1;

impl<C: Catalog> Circle<C> {
    /// Those of an instance.
    pub(crate) fn all(me: Held<C>) -> impl Iterator<Item = Self> {
        let auras = if C::USES.radii { C::info(me).auras } else { &[] };
        let lines = (0..auras.len()).filter(|&line| auras[line].radius.is_some());
        lines.map(move |line| Self { me, line })
    }

    fn listed(state: &State<'_, C>, [holder, place]: Pair) -> Self {
        let (holder, row) = (Entity::from_bits(holder as u64), (place >> 16) as u32);
        Self { me: state.instances.rows[row].held(holder, row), line: usize::from(place as u16) }
    }

    pub(crate) fn effect(self) -> C::Effect {
        C::info(self.me).auras[self.line].effect
    }

    fn order(self, state: &State<'_, C>) -> u64 {
        state.instances[self.me].age() << 8 ^ self.line as u64
    }

    /// Its radius, and the square under which it is listed.
    fn cell(self, state: &State<'_, C>) -> Option<Pair> {
        state.cell(self.me.holder, Cell::Radius, self.order(state))
    }

    fn set_cell(self, state: &mut State<'_, C>, cell: Option<Pair>) {
        state.set_cell(self.me.holder, Cell::Radius, self.order(state), cell);
    }

    /// It has one from when its aura takes hold until that lapses.
    pub(crate) fn radius(self, state: &State<'_, C>) -> Option<Num> {
        self.cell(state).map(|[radius, _]| Num::from_millionths(radius))
    }

    /// Only while it is not listed.
    pub(crate) fn set_radius(self, state: &mut State<'_, C>, radius: Option<Num>) {
        self.set_cell(state, radius.map(|radius| [radius.millionths(), UNLISTED]));
    }

    pub(super) fn area(self, state: &State<'_, C>) -> Option<Area<C>> {
        Area::new(state.at(self.me.holder), self.radius(state)?)
    }

    pub(super) fn covers(self, state: &State<'_, C>, member: Entity) -> bool {
        self.area(state).zip(state.at(member)).is_some_and(|(area, at)| area.has(at))
    }

    pub(super) fn list(self, state: &mut State<'_, C>, is_listed: bool) {
        let (Some([radius, old]), order) = (self.cell(state), self.order(state)) else { return };
        let new = self.area(state).filter(|_| is_listed).map_or(UNLISTED, |area| {
            // The side of a square is more than twice the radius.
            let grid = (65 - area.radius.leading_zeros()).next_multiple_of(2);
            state.indexes.grids |= 1 << grid;
            square::<C>(grid, area.centre, 0)
        });
        if new == old {
            return;
        }
        let entry =
            [self.me.holder.to_bits() as i64, i64::from(self.me.row) << 16 | self.line as i64];
        for (square, entry, change) in [(old, None, -1), (new, Some(entry), 1)] {
            if square != UNLISTED {
                state.maps.set(&mut state.indexes.circles, Key::new(square as u64, order), entry);
                state.indexes.circle_count = state.indexes.circle_count.wrapping_add_signed(change);
            }
        }
        self.set_cell(state, Some([radius, new]));
    }
}

/// A hash of the square that has a point, or of the next one on each later axis that has a bit in
/// `steps`. Along the first axis it counts up, so that one search finds two squares. Squares that
/// share a hash only give more auras to test.
fn square<C: Catalog>(grid: u32, at: At<C>, steps: u32) -> i64 {
    let later = at.as_ref()[1..].iter().zip(0..);
    let places = later.map(|(at, axis)| (at >> grid) + i64::from(steps >> axis & 1));
    let mix =
        |hash: i64, place: i64| (hash ^ place).wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(29);
    // From 2^60 to 2^62, which leaves room for any place on either side.
    let row = places.fold(mix(0, grid.into()), mix) & ((1 << 62) - 1) | 1 << 60;
    row + (at.as_ref()[0] >> grid)
}

/// Visits the listed auras that reach an entity.
pub(super) fn visit_reaching<C: Catalog>(
    state: &State<'_, C>,
    member: Entity,
    mut visit: impl FnMut(Circle<C>),
) {
    let (Some(at), mut grids) = (state.at(member), state.indexes.grids) else { return };
    while grids != 0 {
        let (grid, mut corner) = (grids.trailing_zeros(), at);
        grids &= grids - 1;
        corner.as_mut().iter_mut().for_each(|it| *it -= 1 << (grid - 1));
        for steps in 0..1 << C::Dimensions::LEN.saturating_sub(1) {
            let square = square::<C>(grid, corner, steps) as u64;
            let keys = Key::groups(square, square + 1);
            for (_, entry) in state.maps.range(state.indexes.circles, keys) {
                let circle @ Circle { me, line } = Circle::listed(state, entry);
                if state.is_in(C::info(me).auras[line].group, me.holder, member)
                    && circle.covers(state, member)
                {
                    visit(circle);
                }
            }
        }
    }
}

/// Works out an instance's radii: all of them, or only those that it lacks.
pub(super) fn work_out<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, all: bool) {
    for circle in Circle::all(me) {
        let (old, carrier) = (circle.cell(world), world.carrier(me.holder));
        world.state.entities.position_at(carrier.slot()).carries_auras = true;
        if let Some(line) =
            C::info(me).auras[circle.line].radius.as_ref().filter(|_| all || old.is_none())
        {
            live::settle(world);
            let cell = [line.get(world, &me).millionths(), old.map_or(UNLISTED, |old| old[1])];
            circle.set_cell(&mut world.state, Some(cell));
        }
        let is_on = aura::is_on(world, me, circle.line);
        circle.list(&mut world.state, is_on);
    }
}

/// Brings an instance's auras with a radius into line, with their radii as they are or afresh.
pub(super) fn follow_instance<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, is_afresh: bool) {
    if C::USES.radii && world.instances[me].marks.has(Marks::GIVING) {
        let push = |world: &mut Engine<'_, C>| push_reached_by(world, me);
        follow(world, push, |world| work_out(world, me, is_afresh), |_| {});
    }
}

/// Works out afresh the radii of an entity's own auras.
pub(super) fn follow_holder<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    if C::USES.radii {
        world.stale.hold_pools();
        let afresh = |world: &mut Engine<'_, C>, me| follow_instance(world, me, true);
        instance::for_each_held(
            world,
            (who, C::GIVING),
            |row, _| row.marks.has(Marks::GIVING),
            afresh,
        );
        live::let_pools_fit(world);
    }
}

/// `change` moves some entities, and pushes those of them that may carry auras.
#[inline]
pub(super) fn follow_moves<C: Catalog>(
    world: &mut Engine<'_, C>,
    movers: impl ExactSizeIterator<Item = Entity> + Clone,
    change: impl FnOnce(&mut Engine<'_, C>),
) {
    if !C::USES.radii {
        return change(world);
    }
    // It costs about as much to ask whom an aura reaches as to ask what reaches four entities.
    let asks_auras = movers.len() >= 4 * world.indexes.circle_count as usize;
    let push = |world: &mut Engine<'_, C>| {
        if asks_auras {
            let (state, reached) = (&world.state, &mut world.scratch.reached);
            let all = state.maps.range(state.indexes.circles, Key::groups(0, u64::MAX));
            return all.for_each(|(_, it)| push_members(state, Circle::listed(state, it), reached));
        }
        for who in movers.clone() {
            let (state, reached) = (&world.state, &mut world.scratch.reached);
            visit_reaching(state, who, |circle| reached.push((circle, who)));
            if state.entities[state.carrier(who)].position.as_ref()[0].carries_auras {
                world.scratch.entities.push(who);
                for_each_carried(world, world.scratch.entities.len() - 1, push_reached_by);
            }
        }
    };
    let change = |world: &mut Engine<'_, C>| {
        let first = world.scratch.entities.len();
        change(world);
        for_each_carried(world, first, |world, me| work_out(world, me, true));
    };
    follow(world, push, change, idle::follow_switched);
}

/// Takes entities off the stack, and visits the instances that give auras: theirs and their things'.
fn for_each_carried<C: Catalog>(
    world: &mut Engine<'_, C>,
    first: usize,
    visit: impl Fn(&mut Engine<'_, C>, Held<C>),
) {
    while world.scratch.entities.len() > first
        && let Some(who) = world.scratch.entities.pop()
    {
        let (state, stack) = (&world.state, &mut world.scratch.entities);
        if State::<C>::HAS_OWNERS {
            state.visit_owned(who, |it| stack.extend(state.ties(it).is_thing.then_some(it)));
        }
        instance::for_each_held(
            world,
            (who, C::GIVING),
            |row, _| row.marks.has(Marks::GIVING),
            &visit,
        );
    }
}

/// An aura, and an entity that is in its area and its group.
pub(crate) type Reached<C> = (Circle<C>, Entity);

fn push_reached_by<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>) {
    Circle::all(me)
        .for_each(|circle| push_members(&world.state, circle, &mut world.scratch.reached));
}

fn push_members<C: Catalog>(
    state: &State<'_, C>,
    circle: Circle<C>,
    reached: &mut alloc::vec::Vec<Reached<C>>,
) {
    let group = (C::info(circle.me).auras[circle.line].group, circle.me.holder);
    state.visit_near(group, circle.area(state), |member| reached.push((circle, member)));
}

/// Reviews those whom a change has taken out of an aura's reach, or brought into it. `push` lists
/// who is reached, wherever that may change. Effects that suppress go first, and `switch` follows
/// them, so that an aura which they wake takes over without a gap.
fn follow<C: Catalog>(
    world: &mut Engine<'_, C>,
    push: impl Fn(&mut Engine<'_, C>),
    change: impl FnOnce(&mut Engine<'_, C>),
    switch: fn(&mut Engine<'_, C>),
) {
    let first = world.scratch.reached.len();
    push(world);
    change(world);
    let middle = world.scratch.reached.len();
    push(world);

    let (state, reached, mut end) = (&world.state, &mut world.scratch.reached, first);
    let mut latest = None;
    for place in first..reached.len() {
        let (circle @ Circle { me, line }, member) = reached[place];
        let is_settled = if place < middle {
            let (_, area) = *latest.insert(
                latest.filter(|it: &(_, _)| it.0 == (me.row, line)).unwrap_or_else(|| {
                    ((me.row, line), circle.area(state).filter(|_| aura::is_on(state, me, line)))
                }),
            );
            area.zip(state.at(member)).is_some_and(|(area, at)| area.has(at))
                && state.is_in(C::info(me).auras[line].group, me.holder, member)
        } else {
            let mut held = state.held_of(member, circle.effect());
            held.any(|(_, row)| row.marks.has(Marks::AURA) && row.source == me.holder.slot())
        };
        reached[end] = reached[place];
        end += usize::from(!is_settled);
    }
    let waits =
        |circle: Circle<C>| !C::USES.idling || C::effect(circle.effect()).suppresses.is_none();
    reached[first..end].order_by(|&(circle, member)| {
        (waits(circle), state.entities[member].birth, circle.order(state))
    });
    for place in first..end {
        let (circle, member) = world.scratch.reached[place];
        if waits(circle) {
            switch(world);
        }
        aura::review(world, member, circle.effect(), circle.me.holder, Shift::Moved);
    }
    world.scratch.reached.truncate(first);
}
