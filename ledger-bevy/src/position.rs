//! Keeping the world's positions and Bevy's transforms in step.

use std::marker::PhantomData;
use std::mem;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;
use bevy_transform::components::Transform;
use ledger_runtime::{Catalog, Entity as LedgerEntity, Num, Point, World as LedgerWorld};

use crate::{Ledger, LedgerSystems, Link};

/// Keeps the position of each linked entity in step with its [`Transform`], both ways: the rules
/// see where the game has moved it, and a `place` in the rules moves it on the screen.
///
/// If both have moved it since they were last compared, the world wins. It also wins for a new
/// link, and after [`Ledger::replace`], unless it has no position for the entity.
///
/// It needs the feature `transform`, a [`LedgerPlugin`](crate::LedgerPlugin), and a catalog with
/// a `space` line. Add it before any [`Link`] is spawned.
#[derive(Clone, Copy, Debug)]
pub struct PositionPlugin<C: Catalog> {
    axes: Axes,
    schedule: InternedScheduleLabel,
    catalog: PhantomData<C>,
}

/// For each of the world's coordinates, its index in a translation.
type Axes = &'static [usize];

impl<C: Catalog> PositionPlugin<C> {
    /// For `space 2` on the screen. A translation's `z` is left alone.
    pub fn xy() -> Self {
        Self::on(&[0, 1])
    }

    /// For `space 2` on the ground of a 3D game. The world's `y` is a translation's `z`, and
    /// heights are left alone.
    pub fn xz() -> Self {
        Self::on(&[0, 2])
    }

    /// For `space 3`.
    pub fn xyz() -> Self {
        Self::on(&[0, 1, 2])
    }

    /// Runs in this schedule, in place of `PostUpdate`. With `FixedPostUpdate`, what the rules see
    /// does not depend on the frame rate.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    fn on(axes: Axes) -> Self {
        Self { axes, schedule: PostUpdate.intern(), catalog: PhantomData }
    }
}

impl<C: Catalog> Plugin for PositionPlugin<C> {
    fn build(&self, app: &mut App) {
        if let Err(error) = LedgerWorld::<C>::new(0).place_all::<LedgerEntity, Point>([]) {
            log::error!("`PositionPlugin` does nothing, because {error}");
            return;
        }
        let (axes, mut moves) = (self.axes, Vec::new());
        let keep_in_step = move |mut ledger: ResMut<Ledger<C>>, mut bodies: Bodies<C>| {
            place(&mut ledger, &mut bodies, axes, &mut moves);
            follow(&ledger, &mut bodies, axes);
        };
        app.register_required_components::<Link<C>, Seen<C>>().add_systems(
            self.schedule,
            keep_in_step
                .in_set(LedgerSystems::Place)
                .before(LedgerSystems::Send)
                .before(TransformSystems::Propagate),
        );
    }
}

type Bodies<'w, 's, C> =
    Query<'w, 's, (Entity, &'static Link<C>, &'static mut Transform, &'static mut Seen<C>)>;

/// What was seen of a linked entity when it was last compared.
#[derive(Component)]
struct Seen<C: Catalog> {
    agreed: Option<Agreed>,
    /// Its Ledger entity was in the world.
    was_present: bool,
    /// What is wrong with it has been logged.
    is_reported: bool,
    catalog: PhantomData<C>,
}

/// Each side is compared only with its own past, so neither's rounding is ever taken for a move.
struct Agreed {
    /// The Ledger entity, and how often the world had been replaced.
    about: (LedgerEntity, u64),
    position: Option<[Num; 3]>,
    /// It has none until the entity is first placed.
    translation: Option<[f32; 3]>,
}

/// Tells the world of the transforms that have moved.
fn place<C: Catalog>(
    ledger: &mut ResMut<Ledger<C>>,
    bodies: &mut Bodies<C>,
    axes: Axes,
    moves: &mut Vec<(LedgerEntity, [Num; 3])>,
) {
    for (entity, link, transform, seen) in bodies {
        let (id, seen) = (link.id(), seen.into_inner());
        let is_present = ledger.linked(id) == Some(entity) && ledger.contains(id);
        // One that has only just left is about to be despawned, which is no mistake.
        if !mem::replace(&mut seen.was_present, is_present) && !is_present {
            seen.report(entity, id, "that is not in the Ledger world");
        }
        if !is_present || (ledger.is_thing(id) && ledger.owner(id).is_some()) {
            seen.agreed = None;
            continue;
        }

        let (about, translation) = ((id, ledger.replacements), transform.translation.to_array());
        let position = coordinates(ledger, id);
        seen.agreed.take_if(|agreed| agreed.about != about);
        let agreed = seen.agreed.get_or_insert(Agreed { about, position: None, translation: None });
        let was_unplaced = position.is_none() && agreed.translation.is_some();
        if position != agreed.position || was_unplaced {
            continue;
        }
        match agreed.moved_to(translation, axes) {
            Some(moved) => {
                if Some(moved) != position {
                    moves.push((id, moved));
                }
                (agreed.position, agreed.translation) = (Some(moved), Some(translation));
                seen.is_reported = false;
            }
            None => seen.report(entity, id, "its translation is a NaN or is infinite"),
        }
    }
    if !moves.is_empty() {
        ledger.place_all(moves.drain(..)).expect("each is in the world, which has a space");
    }
}

/// Moves the transforms of those that the world has moved, be it in answer to [`place`].
fn follow<C: Catalog>(ledger: &Ledger<C>, bodies: &mut Bodies<C>, axes: Axes) {
    for (_, link, mut transform, seen) in bodies {
        let Some(agreed) = &mut seen.into_inner().agreed else { continue };
        let position = coordinates(ledger, link.id());
        if position == agreed.position {
            continue;
        }
        let mut translation = transform.translation.to_array();
        for (coordinate, &axis) in axes.iter().enumerate() {
            let Some(now) = position.map(|position| position[coordinate]) else { break };
            // A float that already stands for this number may be finer than it, and is kept.
            if Num::from_f32(translation[axis]) != Some(now) {
                translation[axis] = now.to_f32();
            }
        }
        transform.reborrow().map_unchanged(|it| &mut it.translation).set_if_neq(translation.into());
        (agreed.position, agreed.translation) = (position, Some(translation));
    }
}

fn coordinates<C: Catalog>(ledger: &Ledger<C>, id: LedgerEntity) -> Option<[Num; 3]> {
    ledger.position(id).map(|Point { x, y, z }| [x, y, z])
}

impl Agreed {
    /// The position for a translation, if that is finite. A coordinate that has not moved may be
    /// finer than its float, and is kept.
    fn moved_to(&self, translation: [f32; 3], axes: Axes) -> Option<[Num; 3]> {
        let mut position = self.position.unwrap_or_default();
        for (coordinate, &axis) in position.iter_mut().zip(axes) {
            if self.translation.is_none_or(|was| was[axis] != translation[axis]) {
                *coordinate = Num::from_f32(translation[axis])?;
            }
        }
        Some(position)
    }
}

impl<C: Catalog> Seen<C> {
    fn report(&mut self, entity: Entity, id: LedgerEntity, cause: &str) {
        if !mem::replace(&mut self.is_reported, true) {
            log::warn!("{entity}, which is linked to {id:?}, is not placed: {cause}");
        }
    }
}

impl<C: Catalog> Default for Seen<C> {
    fn default() -> Self {
        Self { agreed: None, was_present: false, is_reported: false, catalog: PhantomData }
    }
}
