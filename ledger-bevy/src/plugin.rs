//! The plugin, and when its systems run.

use std::marker::PhantomData;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use ledger_runtime::{Catalog, Clock, Ticks};

use crate::{Happened, Ledger, journal};

/// Adds the [`Ledger`] of the catalog `C`. An app may have one for each of several catalogs.
///
/// It needs Bevy's `TimePlugin`, which `DefaultPlugins` and `MinimalPlugins` have. It leaves the
/// fixed timestep as it is, and the world keeps time at any. For exactly one tick a step, insert
/// `Time::<Fixed>::from_hz` of the catalog's `rate`.
#[derive(Clone, Copy, Debug)]
pub struct LedgerPlugin<C: Catalog> {
    seed: u64,
    catalog: PhantomData<C>,
}

/// The plugin's systems, to order others by or to put a run condition on.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LedgerSystems {
    /// Moves the world's time on, in `FixedPreUpdate`.
    Advance,
    /// Sends the journal, and despawns what has left the world. It runs in `FixedPostUpdate`, and
    /// in `PreUpdate` for what was done outside the fixed timestep.
    Send,
    /// Brings positions and transforms into step, if there is a `PositionPlugin`. It runs in
    /// `PostUpdate`, before transforms are propagated, unless that plugin says otherwise.
    Place,
}

impl<C: Catalog> LedgerPlugin<C> {
    /// Starts with an empty world, whose dice follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, catalog: PhantomData }
    }
}

impl<C: Catalog> Plugin for LedgerPlugin<C> {
    fn build(&self, app: &mut App) {
        app.insert_resource(Ledger::<C>::new(self.seed))
            .add_message::<Happened<C>>()
            .add_systems(FixedPreUpdate, advance::<C>.in_set(LedgerSystems::Advance))
            .add_systems(FixedPostUpdate, journal::send::<C>.in_set(LedgerSystems::Send))
            .add_systems(PreUpdate, journal::send::<C>.in_set(LedgerSystems::Send));
    }
}

fn advance<C: Catalog>(
    mut ledger: ResMut<Ledger<C>>,
    mut clock: Local<Clock<C>>,
    time: Res<Time<Fixed>>,
) {
    // A step is whole nanoseconds, and a tick seldom is. Left to the clock, a step that is meant
    // to be a tick would now and then be none, or two.
    let tick = Duration::from_secs(1) / C::RATE;
    let is_one_tick = time.delta().abs_diff(tick) <= Duration::from_nanos(1);
    ledger.advance(if is_one_tick { Ticks::ONE } else { clock.tick_duration(time.delta()) });
}
