//! Positions, distances, and who is near.

use super::{Group, State};
use crate::catalog::{Catalog, Length, Metric};
use crate::store::{At, FARTHEST};
use crate::values::{Entity, Num, Point};

/// The points at no more than some distance from a centre.
#[derive(Clone, Copy)]
pub(crate) struct Area<C: Catalog> {
    pub(crate) centre: At<C>,
    pub(crate) radius: i64,
}

impl<C: Catalog> Area<C> {
    /// `None` if it has no points.
    #[inline]
    pub(crate) fn new(centre: Option<At<C>>, radius: Num) -> Option<Self> {
        // No two points are further apart than this.
        let radius = radius.millionths().min(4 * FARTHEST);
        centre.filter(|_| radius >= 0).map(|centre| Self { centre, radius })
    }

    #[inline]
    pub(crate) fn has(&self, at: At<C>) -> bool {
        let radius = u128::from(self.radius as u64);
        match C::METRIC {
            // A distance is rounded down.
            Metric::Straight => measure::<C>(self.centre, at) < (radius + 1) * (radius + 1),
            Metric::Squares | Metric::Taxicab | Metric::Hexes => {
                measure::<C>(self.centre, at) <= radius
            }
        }
    }

    /// The corners of a box around it.
    #[inline]
    pub(crate) fn corners(&self) -> (At<C>, At<C>) {
        let (mut low, mut high) = (self.centre, self.centre);
        low.as_mut().iter_mut().for_each(|low| *low -= self.radius);
        high.as_mut().iter_mut().for_each(|high| *high += self.radius);
        (low, high)
    }
}

/// A distance, or for a straight one its square.
#[inline]
fn measure<C: Catalog>(one: At<C>, other: At<C>) -> u128 {
    let steps = || one.as_ref().iter().zip(other.as_ref()).map(|(one, other)| one - other);
    let longest = || steps().map(i64::unsigned_abs).max().unwrap_or(0);
    match C::METRIC {
        Metric::Straight => steps().map(|step| i128::from(step).pow(2) as u128).sum(),
        Metric::Squares => longest().into(),
        Metric::Taxicab => steps().map(i64::unsigned_abs).sum::<u64>().into(),
        Metric::Hexes => longest().max(steps().sum::<i64>().unsigned_abs()).into(),
    }
}

/// A point as a world holds it.
#[inline]
pub(crate) fn held_at<C: Catalog>(Point { x, y, z }: Point) -> At<C> {
    let mut at = C::Dimensions::filled(0);
    for (held, given) in at.as_mut().iter_mut().zip([x, y, z]) {
        *held = given.millionths().clamp(-FARTHEST, FARTHEST);
    }
    at
}

pub fn point<const N: usize>(coordinates: [Num; N]) -> Option<Point> {
    let [x, y, z] = [0, 1, 2].map(|axis| coordinates.get(axis).copied().unwrap_or_default());
    Some(Point { x, y, z })
}

impl<C: Catalog> State<'_, C> {
    pub(crate) const HAS_SPACE: bool = C::HasSpace::LEN > 0;

    /// Whether it is a thing that is wherever its owner is.
    #[inline]
    pub(crate) fn is_carried(&self, who: Entity) -> bool {
        self.ties(who).is_thing && self.ties(who).owner != Entity::NOBODY && !self.has_left(who)
    }

    /// The entity whose row has the position of this one.
    #[inline]
    pub(crate) fn carrier(&self, mut who: Entity) -> Entity {
        while self.is_carried(who) {
            who = self.ties(who).owner;
        }
        who
    }

    #[inline]
    pub(crate) fn at(&self, who: Entity) -> Option<At<C>> {
        let position = self.entities[self.carrier(who)].position.as_ref().first()?;
        position.is_placed.then_some(position.at)
    }

    /// Things are in no group, so the tree has none, nor any that have left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn store_position(&mut self, who: Entity, at: Option<At<C>>) {
        match at {
            _ if !Self::HAS_SPACE => {}
            Some(at) if !self.ties(who).is_thing && !self.has_left(who) => {
                self.tree.put(&mut self.entities, who.slot(), at);
            }
            _ => self.store_unlisted(who, at),
        }
    }

    /// Gives an entity a position at which nothing looks for it.
    #[inline(never)]
    pub(crate) fn store_unlisted(&mut self, who: Entity, at: Option<At<C>>) {
        self.tree.take_out(&mut self.entities, who.slot());
        let position = self.entities.position_at(who.slot());
        (position.at, position.is_placed) = (at.unwrap_or(position.at), at.is_some());
    }

    #[inline]
    pub fn position(&self, who: Entity) -> Option<Point> {
        let at = self.at(who)?;
        point([0, 1, 2].map(|axis| Num::from_millionths(*at.as_ref().get(axis).unwrap_or(&0))))
    }

    #[inline]
    pub fn is_placed(&self, who: Entity) -> bool {
        self.at(who).is_some()
    }

    #[inline]
    pub fn x(&self, who: Entity) -> Num {
        self.position(who).unwrap_or_default().x
    }

    #[inline]
    pub fn y(&self, who: Entity) -> Num {
        self.position(who).unwrap_or_default().y
    }

    #[inline]
    pub fn z(&self, who: Entity) -> Num {
        self.position(who).unwrap_or_default().z
    }

    pub fn distance(&self, who: Entity, other: Entity) -> Num {
        if who == other && who != Entity::NOBODY {
            return Num::ZERO;
        }
        self.distance_to(who, self.position(other))
    }

    pub fn distance_to(&self, who: Entity, point: Option<Point>) -> Num {
        self.at(who).zip(point).map_or(Num::MAX, |(at, point)| {
            let measure = measure::<C>(at, held_at::<C>(point));
            let length = if C::METRIC == Metric::Straight { measure.isqrt() } else { measure };
            Num::from_millionths(length as i64)
        })
    }

    /// Visits the members of a group that are in an area, in no order.
    #[inline]
    pub(crate) fn visit_near(
        &self,
        (group, of): (Group, Entity),
        area: Option<Area<C>>,
        mut visit: impl FnMut(Entity),
    ) {
        let Some(area) = area.filter(|_| of != Entity::NOBODY || group == Group::All) else {
            return;
        };
        self.tree.visit(&self.entities, area.corners(), &mut |row| {
            if area.has(row.position.as_ref()[0].at) && self.is_in(group, of, row.id) {
                visit(row.id);
            }
        });
    }

    /// Adds them to a list, in the order of making.
    pub(crate) fn push_near(
        &self,
        group: (Group, Entity),
        (centre, radius): (Option<Point>, Num),
        list: &mut alloc::vec::Vec<Entity>,
    ) {
        let (first, area) = (list.len(), Area::new(centre.map(held_at::<C>), radius));
        self.visit_near(group, area, |member| list.push(member));
        self.sort_by_birth(&mut list[first..]);
    }
}
