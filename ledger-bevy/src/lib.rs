//! Runs a Ledger world inside a Bevy app.
//!
//! [`LedgerPlugin`] keeps the world in the resource [`Ledger`] and advances it on the fixed
//! timestep. A [`Link`] ties a Bevy entity to a Ledger one, and each entry of the journal arrives
//! as a [`Happened`] message. With the feature `transform`, `PositionPlugin` keeps positions in
//! step with transforms. With the feature `watch`, `WatchPlugin` gives the world each saved number.
//!
//! ```
//! # use bevy_app::prelude::*;
//! # use bevy_ecs::prelude::*;
//! # use bevy_time::TimePlugin;
//! # use test_rules as rules;
//! use ledger_bevy::{Happened, Ledger, LedgerPlugin, Link};
//! use ledger_runtime::What;
//! use rules::{Catalog, archetypes::Knight};
//!
//! fn spawn_knight(mut commands: Commands, mut ledger: ResMut<Ledger<Catalog>>) {
//!     let knight = ledger.make::<Knight>();
//!     commands.spawn(Link::<Catalog>::new(knight));
//! }
//!
//! fn bury(mut commands: Commands, mut journal: MessageReader<Happened<Catalog>>) {
//!     for happened in journal.read() {
//!         if let (What::Death, Some(body)) = (happened.entry.what, happened.target)
//!             && !happened.entry.prevented
//!         {
//!             commands.entity(body).try_despawn();
//!         }
//!     }
//! }
//!
//! App::new()
//!     .add_plugins((TimePlugin, LedgerPlugin::<Catalog>::new(7)))
//!     .add_systems(Startup, spawn_knight)
//!     .add_systems(Update, bury)
//!     .update();
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod journal;
mod link;
mod plugin;
#[cfg(feature = "transform")]
mod position;
mod resource;
#[cfg(feature = "watch")]
mod watch;

pub use journal::Happened;
pub use link::Link;
pub use plugin::{LedgerPlugin, LedgerSystems};
#[cfg(feature = "transform")]
pub use position::PositionPlugin;
pub use resource::Ledger;
#[cfg(feature = "watch")]
pub use watch::WatchPlugin;
