//! A saved number reaches an app that is running.

use std::time::Duration;
use std::{fs, thread};

use bevy_app::prelude::*;
use bevy_time::TimePlugin;
use ledger_bevy::{Ledger, LedgerPlugin, WatchPlugin};
use test_rules::archetypes::Knight;
use test_rules::{Catalog, Num, Pool};

#[test]
fn a_saved_number_reaches_the_world() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/knights.ledger");
    let text = include_str!("../test-rules/knights.ledger");
    fs::write(path, text).unwrap();
    let mut app = App::new();
    app.add_plugins((TimePlugin, LedgerPlugin::<Catalog>::new(7)));
    app.add_plugins(WatchPlugin::<Catalog>::new(path));
    let knight = app.world_mut().resource_mut::<Ledger<Catalog>>().make::<Knight>().entity();
    let mut health_after_a_frame = || {
        app.update();
        app.world().resource::<Ledger<Catalog>>().pool(knight, Pool::Health)
    };
    assert_eq!(health_after_a_frame(), Some(Num::new(100)));

    fs::write(path, text.replace("max 100", "max 60")).unwrap();
    let has_arrived = (0..6_000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        health_after_a_frame() == Some(Num::new(60))
    });
    assert!(has_arrived);
}
