//! New numbers for the world, whenever its catalog is saved.

use std::marker::PhantomData;
use std::path::PathBuf;

use bevy_app::{App, First, Plugin};
use bevy_ecs::prelude::*;
use ledger_runtime::Catalog;
use ledger_watch::Watcher;

use crate::Ledger;

/// Keeps the world on the latest numbers of a catalog that was built with `Build::tunable`, and
/// logs what came of each save. With any other catalog it does nothing.
pub struct WatchPlugin<C> {
    path: PathBuf,
    catalog: PhantomData<C>,
}

impl<C: Catalog> WatchPlugin<C> {
    /// Watches the catalog at this path, with its includes and its sheets.
    pub fn new(catalog: impl Into<PathBuf>) -> Self {
        Self { path: catalog.into(), catalog: PhantomData }
    }
}

impl<C: Catalog> Plugin for WatchPlugin<C> {
    fn build(&self, app: &mut App) {
        let (mut watcher, path) = (Watcher::<C>::new(&self.path), self.path.clone());
        app.add_systems(First, move |mut ledger: ResMut<Ledger<C>>| {
            match watcher.update(&mut ledger.bypass_change_detection().world) {
                Ok(false) => {}
                Ok(true) => {
                    ledger.set_changed();
                    log::info!("{}: the world has its new numbers", path.display());
                }
                Err(problem) => log::error!("{problem}"),
            }
        });
    }
}
