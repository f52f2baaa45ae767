//! What a play reads of a world or of a preview. Where the world says `None`, a play reads zero.

use ledger_runtime::rules::Keepable;
use ledger_runtime::rules::glue::Engine;
use ledger_runtime::{About, Catalog, Entity, Group, Num, Point, Value, View};

use super::recorder::uncounted;

macro_rules! reads {
    ($($name:ident($($parameter:ident: $type:ty),*) -> $result:ty = |$view:ident| $read:expr;)*) => {$(
        fn $name(&self $(, $parameter: $type)*) -> $result {
            let $view = self.view();
            $read
        }
    )*};
}

pub trait Reads<C: Catalog> {
    fn view(&self) -> &View<'_, C>;

    /// Calls a routine where dice fall as in a preview.
    fn ask<T>(&self, routine: impl FnOnce(&mut Engine<'_, C>) -> T) -> T {
        self.view().with_rules(routine)
    }

    reads! {
        stat(who: Entity, stat: C::Stat) -> Num = |view| view.stat(who, stat).unwrap_or_default();
        base(who: Entity, stat: C::Stat) -> Num = |view| view.base(who, stat).unwrap_or_default();
        pool(who: Entity, pool: C::Pool) -> Num = |view| view.pool(who, pool).unwrap_or_default();
        pool_max(who: Entity, pool: C::Pool) -> Num = |view| view.pool_max(who, pool).unwrap_or_default();
        stacks_of(who: Entity, effect: C::Effect) -> Num = |view| view.stacks(who, effect);
        remaining_of(who: Entity, effect: C::Effect) -> Num = |view| view.remaining(who, effect).to_num();
        value_of(who: Entity, effect: C::Effect, index: usize) -> Num =
            |view| kept(view.oldest(who, effect).and_then(|it| Some(it.values().nth(index)?.1)));
        cooldown(who: Entity, ability: C::Ability) -> Num =
            |view| view.cooldown(who, ability).map_or(Num::ZERO, |it| it.left.to_num());
        has_effect(who: Entity, effect: C::Effect) -> bool = |view| view.has_effect(who, effect);
        has_tag(who: Entity, tag: C::Tag) -> bool = |view| view.has_tag(who, tag);
        is_alive(who: Entity) -> bool = |view| view.is_alive(who);
        is_dead(who: Entity) -> bool = |view| !view.is_alive(who);
        is_busy(who: Entity) -> bool = |view| view.is_busy(who);
        team(who: Entity) -> Num = |view| view.team(who).unwrap_or_default().into();
        group_count(group: Group, of: Entity) -> Num = |view| view.group(of, group).len().into();
        owner(who: Entity) -> Entity = |view| view.owner(who).unwrap_or(Entity::NOBODY);
        source_of(who: Entity, effect: C::Effect) -> Entity = |view| view.oldest(who, effect).map_or(Entity::NOBODY, |it| it.source());
        kept_entity(kept: Num) -> Entity = |view| Some(Entity::from_kept(kept)).filter(|&it| view.contains(it)).unwrap_or(Entity::NOBODY);
        is_one_of(who: Entity, all: &[C::Archetype]) -> bool = |view| view.archetype(who).is_some_and(|it| all.contains(&it));
        is_in_pile(who: Entity, pile: C::Pile) -> bool = |view| view.pile_of(who) == Some(pile);
        place(who: Entity) -> Num = |view| view.place_in_pile(who).unwrap_or(0).into();
        pile_count(who: Entity, pile: C::Pile) -> Num = |view| view.pile_count(who, pile).into();
        member(who: Entity, pile: C::Pile, place: Num) -> Entity = |view| {
            let index = usize::try_from(place.to_i64() - 1).ok();
            index.and_then(|index| view.pile(who, pile).nth(index)).unwrap_or(Entity::NOBODY)
        };
        thing_price(thing: Entity, pool: C::Pool) -> Num = |view| {
            let act = view.owner(thing).zip(view.use_of(thing));
            act.map_or(Num::ZERO, |(owner, call)| uncounted(|| view.price(owner, call, pool)))
        };
        refill_left(who: Entity, pool: C::Pool) -> Num = |view| view.refill(who, pool).map_or(Num::ZERO, |it| it.left.to_num());
        position(who: Entity) -> Option<Point> = |view| view.position(who);
        is_placed(who: Entity) -> bool = |view| view.position(who).is_some();
        x(who: Entity) -> Num = |view| view.position(who).unwrap_or_default().x;
        y(who: Entity) -> Num = |view| view.position(who).unwrap_or_default().y;
        z(who: Entity) -> Num = |view| view.position(who).unwrap_or_default().z;
        distance(who: Entity, other: Entity) -> Num = |view| match who == other && who != Entity::NOBODY {
            true => Num::ZERO,
            false => view.distance(who, other).unwrap_or(Num::MAX),
        };
        distance_to(who: Entity, point: Option<Point>) -> Num =
            |view| view.position(who).map_or(Num::MAX, |_| view.with_rules(|world| world.distance_to(who, point)));
        now() -> Num = |view| view.now().to_num();
        living_count() -> Num = |view| view.with_rules(|world| world.living_count());
        drew(name: Option<&str>) -> bool = |view| view.drew().map(|it| it.name()) == name;
        draw_count(who: Entity, draw: C::Draw) -> Num = |view| view.draw_count(who, draw).unwrap_or_default();
        level(who: Entity) -> Num = |view| view.trader(who).map_or(Num::ZERO, |it| it.level.into());
        xp(who: Entity) -> Num = |view| view.trader(who).map_or(Num::ZERO, |it| it.xp);
        xp_min(who: Entity) -> Num = |view| view.trader(who).map_or(Num::ZERO, |it| it.xp_min);
        xp_max(who: Entity) -> Num = |view| view.trader(who).map_or(Num::ZERO, |it| it.xp_max);
        offer_uses(who: Entity, offer: Option<C::Offer>) -> Num =
            |view| offer.and_then(|it| view.offer(who, it)).map_or(Num::ZERO, |it| it.uses.into());
        offer_demand(who: Entity, offer: Option<C::Offer>) -> Num =
            |view| offer.and_then(|it| view.offer(who, it)).map_or(Num::ZERO, |it| it.demand.into());
        offer_price(who: Entity, offer: Option<C::Offer>) -> Num =
            |view| offer.and_then(|it| view.offer(who, it)).map_or(Num::ZERO, |it| it.price);
        price(who: Entity, ability: C::Ability, pool: C::Pool) -> Num =
            |view| uncounted(|| view.price(who, ledger_runtime::AbilityCall::new(ability), pool));
        shown(who: Entity, ability: C::Ability, name: &str, is_high: bool) -> Num = |view| {
            let tooltip = view.tooltip(who, ledger_runtime::AbilityCall::new(ability), name);
            kept(tooltip.map(|it| if is_high { it.high } else { it.low }))
        };
        shown_by_effect(who: Entity, effect: C::Effect, name: &str, is_high: bool) -> Num = |view| {
            let mut shows = view.oldest(who, effect).into_iter().flat_map(|it| view.shows(it));
            kept(shows.find(|it| it.name == name).map(|it| if is_high { it.high } else { it.low }))
        };
        label_of_effect(who: Entity, effect: C::Effect) -> String =
            |view| view.label(view.oldest(who, effect).map_or(About::Effect(effect), About::from)).to_string();
        text_of_effect(who: Entity, effect: C::Effect) -> String =
            |view| view.oldest(who, effect).map(|it| view.text(it).to_string()).unwrap_or_default();
    }
}

/// The world as it would be after an act.
pub struct Preview<'w, C: Catalog>(pub(super) View<'w, C>);

impl<C: Catalog> Reads<C> for Preview<'_, C> {
    fn view(&self) -> &View<'_, C> {
        &self.0
    }
}

/// A value as rules keep it.
fn kept<C: Catalog>(value: Option<Value<C>>) -> Num {
    match value {
        Some(Value::Number(number)) => number,
        Some(Value::Duration(duration)) => duration.to_num(),
        Some(Value::Condition(holds)) => holds.to_kept(),
        Some(Value::Ability(ability)) => ability.to_kept(),
        Some(Value::Entity(Some(entity))) => entity.to_kept(),
        _ => Num::ZERO,
    }
}
