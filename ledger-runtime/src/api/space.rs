//! Telling a world where its entities are, and asking what is near.

use alloc::vec::Vec;
use core::fmt;

use super::{View, World};
use crate::catalog::Catalog;
use crate::state::{Group, State, held_at};
use crate::steps::placing;
use crate::values::{Coordinates, Entity, Gone, Num, Point};

/// Why entities were not placed. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaceError {
    /// The catalog has no `space` line.
    NoSpace,
    /// An entity is not in the world.
    Gone(Gone),
    /// A coordinate for this entity is a NaN.
    NotANumber(Entity),
}

impl<C: Catalog> World<C> {
    /// Gives an entity a position, and auras follow. A thing that has an owner stays with that.
    pub fn place(
        &mut self,
        entity: impl Into<Entity>,
        at: impl Coordinates,
    ) -> Result<(), PlaceError> {
        self.place_all([(entity, at)])
    }

    /// Places any number at once, which is far quicker than one by one. One that is within an aura's
    /// reach both before and after keeps what that gives it. It is not journalled.
    pub fn place_all<E: Into<Entity>, P: Coordinates>(
        &mut self,
        placed: impl IntoIterator<Item = (E, P)>,
    ) -> Result<(), PlaceError> {
        self.place_checked(placed.into_iter().map(|(entity, at)| {
            let who = entity.into();
            Ok((who, Some(at.to_point().ok_or(PlaceError::NotANumber(who))?)))
        }))
    }

    /// Takes an entity's position away.
    pub fn unplace(&mut self, entity: impl Into<Entity>) -> Result<(), PlaceError> {
        self.place_checked([Ok((entity.into(), None))].into_iter())
    }

    #[inline]
    fn place_checked(
        &mut self,
        placed: impl Iterator<Item = Result<(Entity, Option<Point>), PlaceError>>,
    ) -> Result<(), PlaceError> {
        if !State::<C>::HAS_SPACE {
            return Err(PlaceError::NoSpace);
        }
        let world = &mut self.view.engine;
        let mut placings = core::mem::take(&mut world.scratch.placings);
        for placing in placed {
            let (entity, point) = placing?;
            if !world.entities.is_present(entity) {
                return Err(PlaceError::Gone(Gone { entity }));
            } else if !world.is_carried(entity) {
                placings.push((entity, point.map(held_at::<C>)));
            }
        }
        world.scratch.placings = placings;
        placing::place_listed(world);
        world.finish();
        Ok(())
    }
}

impl<C: Catalog> View<'_, C> {
    /// Where an entity is, if it is placed.
    #[inline]
    pub fn position(&self, entity: impl Into<Entity>) -> Option<Point> {
        self.engine.position(self.who(entity)?)
    }

    /// How far apart two entities are in the catalog's space, if both are placed.
    pub fn distance(&self, one: impl Into<Entity>, other: impl Into<Entity>) -> Option<Num> {
        let one = self.who(one).filter(|&one| self.engine.is_placed(one))?;
        Some(self.engine.distance_to(one, Some(self.position(other)?)))
    }

    /// Those of an entity's group that are at most `radius` from it, in the order in which they were
    /// made, in place of what a list held. It allocates nothing once the list has grown to size.
    pub fn near_into(
        &self,
        of: impl Into<Entity>,
        group: Group,
        radius: impl Into<Num>,
        members: &mut Vec<Entity>,
    ) {
        let of = of.into();
        match self.position(of) {
            Some(centre) => self.near_point_into(of, group, centre, radius, members),
            None => members.clear(),
        }
    }

    /// The same around any point. Nothing is near one that has a NaN. For [`Group::All`], `of` may be
    /// [`Entity::NOBODY`].
    pub fn near_point_into(
        &self,
        of: impl Into<Entity>,
        group: Group,
        centre: impl Coordinates,
        radius: impl Into<Num>,
        members: &mut Vec<Entity>,
    ) {
        members.clear();
        let of = self.who(of).unwrap_or(Entity::NOBODY);
        self.engine.push_near((group, of), (centre.to_point(), radius.into()), members);
    }
}

impl fmt::Display for PlaceError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSpace => formatter.write_str("the catalog has no `space` line"),
            Self::Gone(gone) => gone.fmt(formatter),
            Self::NotANumber(entity) => write!(formatter, "a coordinate of {entity:?} is a NaN"),
        }
    }
}

impl core::error::Error for PlaceError {}
