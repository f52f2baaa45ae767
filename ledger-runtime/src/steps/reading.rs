//! What blocks read, noted for explanations.
//!
//! Each method here hides the one of its name on `State`, which an `Engine` derefs to. So the
//! generated rules say nothing of tracing, and with no probe these are that method and no more.

use core::panic::Location;

use super::Engine;
use super::info::ValueType;
use crate::catalog::{Catalog, Named};
use crate::probe::{Note, Seen, detail, noted, read};
use crate::state::{Group, Keepable};
use crate::store::Held;
use crate::values::{Entity, Num, Point};

macro_rules! readings {
    ($($name:ident($($parameter:ident: $type:ty),*) -> $result:ty = $of:expr, $names:expr, $seen:expr;)*) => {
        impl<C: Catalog> Engine<'_, C> {$(
            #[cfg_attr(not(debug_assertions), inline(always))]
            #[cfg_attr(debug_assertions, track_caller)]
            pub fn $name(&self, $($parameter: $type),*) -> $result {
                let value = self.state.$name($($parameter),*);
                read::<C>($of, || ($names, $seen(value)));
                value
            }
        )*}
    };
}

readings! {
    stat(who: Entity, stat: C::Stat) -> Num = Some(who), [stat.name(), ""], Seen::Number;
    base(who: Entity, stat: C::Stat) -> Num = Some(who), [stat.name(), "base"], Seen::Number;
    pool(who: Entity, pool: C::Pool) -> Num = Some(who), [pool.name(), ""], Seen::Number;
    pool_max(who: Entity, pool: C::Pool) -> Num = Some(who), [pool.name(), "max"], Seen::Number;
    stacks(me: Held<C>) -> Num = None, ["stacks", ""], Seen::Number;
    remaining(me: Held<C>) -> Num = None, ["remaining", ""], Seen::Ticks;
    value(me: Held<C>, index: usize) -> Num =
        None, [value_at::<C>(me.effect, index).0, ""], value_at::<C>(me.effect, index).1.seen::<C>();
    stacks_of(who: Entity, effect: C::Effect) -> Num = Some(who), [effect.name(), "stacks"], Seen::Number;
    remaining_of(who: Entity, effect: C::Effect) -> Num = Some(who), [effect.name(), "remaining"], Seen::Ticks;
    value_of(who: Entity, effect: C::Effect, index: usize) -> Num =
        Some(who), [effect.name(), value_at::<C>(effect, index).0], value_at::<C>(effect, index).1.seen::<C>();
    cooldown(who: Entity, ability: C::Ability) -> Num = Some(who), [ability.name(), "cooldown"], Seen::Ticks;
    has_effect(who: Entity, effect: C::Effect) -> bool = Some(who), ["has", effect.name()], Seen::Truth;
    has_tag(who: Entity, tag: C::Tag) -> bool = Some(who), ["has", tag.name()], Seen::Truth;
    is_alive(who: Entity) -> bool = Some(who), ["is", "alive"], Seen::Truth;
    is_dead(who: Entity) -> bool = Some(who), ["is", "dead"], Seen::Truth;
    is_busy(who: Entity) -> bool = Some(who), ["is", "busy"], Seen::Truth;
    team(who: Entity) -> Num = Some(who), ["team", ""], Seen::Number;
    group_count(group: Group, who: Entity) -> Num = Some(who), [word_for(group), "count"], Seen::Number;
    pile_count(who: Entity, pile: C::Pile) -> Num = Some(who), [pile.name(), "count"], Seen::Number;
    place(who: Entity) -> Num = Some(who), ["place", ""], Seen::Number;
    is_in_pile(who: Entity, pile: C::Pile) -> bool = Some(who), ["is in", pile.name()], Seen::Truth;
    refill_left(who: Entity, pool: C::Pool) -> Num = Some(who), [pool.name(), "refill"], Seen::Ticks;
    x(who: Entity) -> Num = Some(who), ["x", ""], Seen::Number;
    y(who: Entity) -> Num = Some(who), ["y", ""], Seen::Number;
    z(who: Entity) -> Num = Some(who), ["z", ""], Seen::Number;
    is_placed(who: Entity) -> bool = Some(who), ["is", "placed"], Seen::Truth;
    distance(who: Entity, other: Entity) -> Num = None, ["distance", ""], Seen::Number;
    distance_to(who: Entity, point: Option<Point>) -> Num = None, ["distance", ""], Seen::Number;
    living_count() -> Num = None, ["all", "count"], Seen::Number;
    draw_count(who: Entity, draw: C::Draw) -> Num = Some(who), [draw.name(), "count"], Seen::Number;
}

impl<C: Catalog> Engine<'_, C> {
    #[inline(always)]
    #[track_caller]
    pub fn look_up(&self, table: impl crate::state::Values, place: Num) -> Num {
        let (at, value) = (Location::caller(), self.state.look_up(table, place));
        detail::<C>(|| Note::LookedUp { at, place, value });
        value
    }

    /// The numbers and durations that a routine was given.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn given<const N: usize>(&mut self, arguments: [Num; N]) -> &mut Self {
        for (nth, value) in arguments.into_iter().enumerate() {
            noted::<C>(nth, || value.into());
        }
        self
    }
}

impl ValueType {
    pub(super) fn seen<C: Catalog>(self) -> fn(Num) -> Seen {
        match self {
            Self::Number => Seen::Number,
            Self::Duration => Seen::Ticks,
            Self::Condition => |kept| Seen::Truth(Keepable::from_kept(kept)),
            Self::Entity => |kept| Seen::Entity(Entity::from_kept(kept)),
            Self::Ability => |kept| {
                Seen::Ability(Option::<C::Ability>::from_kept(kept).map_or("none", Named::name))
            },
        }
    }
}

fn value_at<C: Catalog>(effect: C::Effect, index: usize) -> (&'static str, ValueType) {
    C::effect(effect).named_values().nth(index).unwrap_or(("", ValueType::Number))
}

fn word_for(group: Group) -> &'static str {
    match group {
        Group::Allies => "allies",
        Group::Team => "team",
        Group::Enemies => "enemies",
        Group::All => "all",
        Group::Minions => "minions",
        Group::Fallen => "fallen",
    }
}
