//! The statements `copy` and `pass`.

use super::ending::{self, Ending};
use super::frames::{Application, Cause};
use super::{Engine, apply, instance};
use crate::catalog::{ArrayOf, Catalog, Length};
use crate::store::Held;
use crate::values::{Entity, Num, Tags};

/// What a new instance takes over from the one that it is a copy of.
#[derive(Clone, Copy)]
pub(crate) struct Original<C: Catalog> {
    pub(super) values: ArrayOf<C::ValueCount, Num>,
    pub(super) counts: ArrayOf<C::LimitCount, i64>,
}

/// How instances go from one holder to another.
#[derive(Clone, Copy)]
pub(crate) struct Copying<C: Catalog> {
    pub(crate) cause: Cause<C>,
    pub(crate) from: Entity,
    pub(crate) to: Entity,
    pub(crate) removes: bool,
    /// It is a statement, which adds nothing to a holder that is full.
    pub(crate) is_limited: bool,
}

macro_rules! statements {
    ($($of_effect:ident, $having:ident = $removes:literal;)*) => {$(
        pub fn $of_effect<C: Catalog>(
            world: &mut Engine<'_, C>,
            cause: Cause<C>,
            effect: C::Effect,
            from: Entity,
            to: Entity,
            up_to: Option<Num>,
        ) {
            Copying { cause, from, to, removes: $removes, is_limited: true }.effect(world, effect, up_to);
        }

        pub fn $having<C: Catalog>(
            world: &mut Engine<'_, C>,
            cause: Cause<C>,
            from: Entity,
            to: Entity,
            up_to: Option<Num>,
            matches: impl Fn(Tags<C>) -> bool,
        ) {
            Copying { cause, from, to, removes: $removes, is_limited: true }.having(world, up_to, matches);
        }
    )*};
}

statements! {
    copy_effect, copy_having = false;
    pass_effect, pass_having = true;
}

impl<C: Catalog> Copying<C> {
    pub(crate) fn effect(self, world: &mut Engine<'_, C>, effect: C::Effect, up_to: Option<Num>) {
        let first = ending::push_removable(world, self.from, effect, None);
        ending::keep_oldest(world, first, up_to);
        self.each(world, first);
    }

    pub(crate) fn having(
        self,
        world: &mut Engine<'_, C>,
        up_to: Option<Num>,
        matches: impl Fn(Tags<C>) -> bool,
    ) {
        let first = ending::push_having(world, self.from, false, up_to, matches);
        self.each(world, first);
    }

    fn each(self, world: &mut Engine<'_, C>, first: usize) {
        for place in first..world.scratch.held.len() {
            let me = world.scratch.held[place];
            let can_go =
                self.from != self.to && world.is_alive(self.to) && !world.has_left(self.from);
            if can_go && world.is_held(me) {
                self.one(world, me);
            }
        }
        world.scratch.held.truncate(first);
    }

    fn one(self, world: &mut Engine<'_, C>, me: Held<C>) {
        let (info, latest) = (C::effect(me.effect), instance::latest_application(world, me));
        let application = Application {
            duration: world.time_limit(me).map(|(left, _)| Num::from_ticks(left)),
            stacks: world.stacks(me),
            arguments: latest.arguments,
            is_copy: true,
            ..Application::new(me.effect)
        };
        let mut original: Original<C> =
            Original { values: C::ValueCount::filled(Num::ZERO), counts: C::LimitCount::filled(0) };
        if !info.keeps.is_empty() {
            original.values = world.instances.extras(me).values;
        }
        for (limit, count) in original.counts.as_mut()[..info.limits.len()].iter_mut().enumerate() {
            // One that is spent may not have run out yet.
            *count = world.count_left(me, limit).max(1);
        }
        if self.removes && !ending::end_one_apart(world, me, Ending::Removed(self.cause)) {
            return;
        }
        let cause = Cause { by: latest.source, ..self.cause };
        world.scratch.originals.push(original);
        if !self.is_limited || apply::has_room_for(world, cause.by, self.to, &application) {
            apply::apply_known(world, cause, self.to, application);
        }
        world.scratch.originals.pop();
    }
}
