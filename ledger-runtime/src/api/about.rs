//! Finding the label and the text of something, and working out the values that they name.

use alloc::vec::Vec;

use super::{AbilityCall, Instance, Text, Tooltip, Value, View};
use crate::catalog::{Catalog, Named};
use crate::steps::frames::{Act, fill_defaults};
use crate::steps::info::NamedValue;
use crate::steps::{Engine, act};
use crate::values::{Entity, Id, InstanceId, Num, Piece, pieces};

/// What a label or a text is about.
///
/// An entity, an instance and a pair of an actor and an ability each convert into one. In a catalog
/// that has a label or a text, so does a variant of each enum here. Such a bare declaration has
/// nobody to read, so its `show` lines are 0.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum About<C: Catalog> {
    /// An entity, which may be a thing.
    Entity(Entity),
    /// An ability, as this actor would use it.
    Act(Entity, AbilityCall<C>),
    /// An instance of an effect.
    Instance(InstanceId),
    /// The declaration of an ability.
    Ability(C::Ability),
    /// That of an archetype or a thing.
    Archetype(C::Archetype),
    /// That of an effect.
    Effect(C::Effect),
    /// That of a pile.
    Pile(C::Pile),
    /// That of a pool or an item.
    Pool(C::Pool),
    /// That of a stat.
    Stat(C::Stat),
}

impl<C: Catalog> From<Entity> for About<C> {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

impl<C: Catalog, A> From<Id<A>> for About<C> {
    fn from(id: Id<A>) -> Self {
        Self::Entity(id.entity())
    }
}

impl<C: Catalog, E: Into<Entity>, A: Into<AbilityCall<C>>> From<(E, A)> for About<C> {
    fn from((actor, ability): (E, A)) -> Self {
        Self::Act(actor.into(), ability.into())
    }
}

impl<C: Catalog> From<InstanceId> for About<C> {
    fn from(id: InstanceId) -> Self {
        Self::Instance(id)
    }
}

impl<C: Catalog> From<Instance<'_, C>> for About<C> {
    fn from(instance: Instance<'_, C>) -> Self {
        Self::Instance(instance.id())
    }
}

impl<C: Catalog> View<'_, C> {
    /// The `label` of something, or else its name. It is empty for an id of nothing.
    pub fn label(&self, about: impl Into<About<C>>) -> Text<C> {
        self.find_text(about.into(), "label")
    }

    /// The `text` of something, or else the empty text.
    pub fn text(&self, about: impl Into<About<C>>) -> Text<C> {
        self.find_text(about.into(), "text")
    }

    /// All the `show` lines that the text of something could name.
    pub fn shows(&self, about: impl Into<About<C>>) -> Vec<Tooltip<C>> {
        let mut gathered = Gathered { view: self, pattern: None, values: Vec::new() };
        gathered.add_about(about.into());
        gathered.values
    }

    fn find_text(&self, about: About<C>, part: &str) -> Text<C> {
        let (kind, name) = self.declaration(about).unwrap_or_default();
        let (all, split) =
            (C::texts(), |line: &'static str| line.split_once(": ").unwrap_or_default());
        let found = all.binary_search_by(|line| split(line).0.split('.').cmp([kind, name, part]));
        let Ok((key, pattern)) = found.map(|index| split(all[index])) else {
            let pattern = if part == "label" { name } else { "" };
            return Text { key: None, pattern, values: Vec::new() };
        };
        let mut gathered = Gathered { view: self, pattern: Some(pattern), values: Vec::new() };
        gathered.add_about(about);
        gathered.add(C::constants_in_texts(), |_| Some(()));
        Text { key: Some(key), pattern, values: gathered.values }
    }

    /// Its keyword and its name.
    fn declaration(&self, about: About<C>) -> Option<(&'static str, &'static str)> {
        Some(match about {
            About::Entity(who) => self.declaration(About::Archetype(self.archetype(who)?))?,
            About::Instance(id) => ("effect", self.instance(id)?.effect().name()),
            About::Act(_, AbilityCall { ability, .. }) | About::Ability(ability) => {
                ("ability", ability.name())
            }
            About::Archetype(it) if C::archetype(it).is_thing => ("thing", it.name()),
            About::Archetype(it) => ("archetype", it.name()),
            About::Effect(it) => ("effect", it.name()),
            About::Pile(it) => ("pile", it.name()),
            About::Pool(it) if C::pool(it).stack.is_some() => ("item", it.name()),
            About::Pool(it) => ("pool", it.name()),
            About::Stat(it) => ("stat", it.name()),
        })
    }
}

/// Values that are being worked out. The first of a name counts.
struct Gathered<'v, 'w, C: Catalog> {
    view: &'v View<'w, C>,
    /// With one, only those that it names are wanted.
    pattern: Option<&'static str>,
    values: Vec<Tooltip<C>>,
}

impl<C: Catalog> Gathered<'_, '_, C> {
    fn add_about(&mut self, about: About<C>) {
        let view = self.view;
        match about {
            About::Entity(who) => {
                view.archetype(who).into_iter().for_each(|it| self.add_archetype(it, Some(who)));
            }
            About::Archetype(archetype) => self.add_archetype(archetype, None),
            About::Act(actor, call) => self.add_act(call, Some(actor)),
            About::Ability(ability) => self.add_act(AbilityCall::new(ability), None),
            About::Instance(id) => {
                view.instance(id).into_iter().for_each(|it| self.add_effect(it.effect(), Some(it)));
            }
            About::Effect(effect) => self.add_effect(effect, None),
            About::Pile(_) | About::Pool(_) | About::Stat(_) => {}
        }
    }

    fn add_archetype(&mut self, archetype: C::Archetype, who: Option<Entity>) {
        let (view, info) = (self.view, C::archetype(archetype));
        self.add(info.shows, |_| who);
        if let Some(uses) = &info.uses {
            let call = AbilityCall::new(uses.ability).using(who.unwrap_or(Entity::NOBODY));
            self.add_act(call, who.map(|who| view.engine.owner(who)));
        }
        for &effect in info.showing_worn {
            self.add_effect(effect, who.and_then(|who| view.oldest(who, effect)));
        }
    }

    fn add_effect(&mut self, effect: C::Effect, instance: Option<Instance<'_, C>>) {
        self.add(C::lent(effect).shows, |_| instance.map(|it| it.me));
    }

    fn add_act(&mut self, call: AbilityCall<C>, actor: Option<Entity>) {
        self.add(call.info.shows, |world| {
            let actor = world.readable(actor?)?;
            if actor != Entity::NOBODY {
                return Some(act::imagined(world, call, actor, core::iter::empty()));
            }
            // `nobody` has no archetype, and so no grant.
            let mut act = Act::new(call, actor, actor);
            fill_defaults(world, &mut act.arguments, call.info.parameters);
            Some(act)
        });
    }

    /// With no frame, each is 0.
    fn add<F: Copy>(
        &mut self,
        shows: &[NamedValue<C, F>],
        frame: impl Fn(&mut Engine<'_, C>) -> Option<F>,
    ) {
        let mut prepared = None;
        for show in shows {
            let is_it =
                |(_, piece)| matches!(piece, Piece::Value { name, .. } if name == show.name);
            let is_wanted = self.pattern.is_none_or(|pattern| pieces(pattern).any(is_it));
            if !is_wanted || self.values.iter().any(|value| value.name == show.name) {
                continue;
            }
            let (frame, world) = prepared.get_or_insert_with(|| {
                let mut world = self.view.engine.overlay();
                (frame(&mut world), world)
            });
            let zero = Value::of(show.ty, Num::ZERO);
            self.values.push(match frame {
                Some(frame) => Tooltip::of(show, world, frame),
                None => Tooltip { name: show.name, low: zero, high: zero },
            });
        }
    }
}
