//! The statements by which a rule uses an ability.

use super::Engine;
use super::act::{self, Attempt};
use super::frames::{AbilityCall, Act};
use super::happening::Happening;
use super::info::ValueType;
use super::kinds::{Happens, Kind};
use super::loops::Members;
use crate::catalog::Catalog;
use crate::fault::FaultKind;
use crate::probe::{Note, note};
use crate::values::{Entity, Num};

/// The statement `trigger`: the body and its Hits, with no check and no price.
pub fn trigger<C: Catalog>(
    world: &mut Engine<'_, C>,
    actor: Entity,
    call: Option<AbilityCall<C>>,
    target: Entity,
) {
    if let Some(call) = call
        && target != Entity::NOBODY
        && world.limits.descend::<C>()
    {
        let act = act::with_defaults(world, call, actor, target);
        act::run_body(world, &act, call.info);
        world.limits.ascend();
    }
}

pub fn trigger_use<C: Catalog>(
    world: &mut Engine<'_, C>,
    actor: Entity,
    thing: Entity,
    target: Entity,
    with: &[(&str, ValueType, Num)],
) {
    let call = AbilityCall::of_thing(world, thing).map(|call| call.giving_any(with));
    trigger(world, actor, call, target);
}

pub fn trigger_same<C: Catalog, K: Happens<C>>(
    world: &mut Engine<'_, C>,
    actor: Entity,
    it: &Happening<C, K>,
    at: Option<Entity>,
) {
    let at = at.or((K::KIND == Kind::Hit).then_some(it.target));
    if let Some(&mut same) = { it.details }.act()
        && at != Some(Entity::NOBODY)
        && world.limits.descend::<C>()
    {
        let same = at.map_or(same, |target| Act { target, target_count: 1, stacked: None, ..same });
        act::run_body(world, &Act { actor, ..same }, C::ability(same.ability));
        world.limits.ascend();
    }
}

/// The targets of an `act` statement.
pub trait Aimed<C: Catalog> {
    /// Leaves them on the stack of entities, and returns where they start.
    fn push(self, world: &mut Engine<'_, C>) -> usize;
}

impl<C: Catalog, const N: usize> Aimed<C> for [Entity; N] {
    fn push(self, world: &mut Engine<'_, C>) -> usize {
        world.scratch.entities.extend(self);
        world.scratch.entities.len() - N
    }
}

impl<C: Catalog> Aimed<C> for Members<C> {
    fn push(mut self, world: &mut Engine<'_, C>) -> usize {
        _ = self.keep(world, |_, _| Ok(true));
        world.scratch.entities.truncate(self.places().end);
        self.places().start
    }
}

/// The statement `act`. Returns whether it was done.
pub fn attempt<C: Catalog>(
    world: &mut Engine<'_, C>,
    actor: Entity,
    call: Option<AbilityCall<C>>,
    targets: impl Aimed<C>,
) -> bool {
    let first = targets.push(world);
    let is_done = call.is_some_and(|call| attempt_at(world, actor, call, first));
    world.scratch.entities.truncate(first);
    is_done
}

pub fn attempt_use<C: Catalog>(
    world: &mut Engine<'_, C>,
    actor: Entity,
    thing: Entity,
    targets: impl Aimed<C>,
    with: &[(&str, ValueType, Num)],
) -> bool {
    let call = AbilityCall::of_thing(world, thing).map(|call| call.giving_any(with));
    attempt(world, actor, call, targets)
}

fn attempt_at<C: Catalog>(
    world: &mut Engine<'_, C>,
    actor: Entity,
    call: AbilityCall<C>,
    first: usize,
) -> bool {
    if !world.limits.descend::<C>() {
        return false;
    }
    let (mut act, site) = (Act::new(call, actor, actor), world.limits.site);
    let all_present = act::aim_at_stacked(world, &mut act, first);
    let had_statements = !world.limits.is_spent();
    let is_done = act::attempt_apart(world, &act, all_present, Attempt::Use).is_ok();
    if !is_done {
        note::<C>(|| Note::Refused(call.ability));
        // A refusal takes back its faults, but this one also stops the block that goes on.
        if had_statements && world.limits.is_spent() {
            world.limits.fault::<C>(FaultKind::TooLong, site);
        }
    }
    world.limits.site = site;
    world.limits.ascend();
    is_done
}
