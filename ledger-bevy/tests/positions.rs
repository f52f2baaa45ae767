//! Positions and transforms, in an app with no window.

use std::cell::RefCell;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use ledger_bevy::{Ledger, LedgerPlugin, Link, PositionPlugin};
use ledger_runtime::{Entity as LedgerEntity, Num, Point};
use test_rules::rink::archetypes::{Skater, Stick};
use test_rules::rink::{self, Ability, Catalog, Effect};

type Positions = PositionPlugin<Catalog>;

struct Game(App);

#[derive(Clone, Copy)]
struct Body {
    id: LedgerEntity,
    entity: Entity,
}

impl Game {
    /// No time passes unless a test says so.
    fn new(positions: Positions) -> Self {
        listen();
        let mut app = App::new();
        app.add_plugins((TimePlugin, TransformPlugin, LedgerPlugin::<Catalog>::new(7), positions))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.update();
        Self(app)
    }

    fn ledger(&mut self) -> Mut<'_, Ledger<Catalog>> {
        self.0.world_mut().resource_mut()
    }

    fn spawn(&mut self, id: LedgerEntity, at: [f32; 3]) -> Body {
        let parts = (Link::<Catalog>::new(id), Transform::from_translation(at.into()));
        Body { id, entity: self.0.world_mut().spawn(parts).id() }
    }

    /// Makes a skater, and runs a frame.
    fn skater(&mut self, at: [f32; 3]) -> Body {
        let id = self.ledger().make::<Skater>().entity();
        let body = self.spawn(id, at);
        self.0.update();
        body
    }

    fn transform(&mut self, body: Body) -> Mut<'_, Transform> {
        self.0.world_mut().get_mut(body.entity).unwrap()
    }

    fn shove(&mut self, body: Body) {
        self.ledger().act_untyped(body.id, Ability::Shove, body.id).unwrap();
    }

    /// Runs a frame, and returns a body's position and translation.
    fn run(&mut self, body: Body) -> (Option<[f32; 3]>, [f32; 3]) {
        self.0.update();
        let position = self.ledger().position(body.id).map(Point::to_f32);
        (position, self.transform(body).translation.to_array())
    }
}

thread_local! {
    static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Keeps the plugin's lines for the test whose thread logged them.
struct Logger;

impl log::Log for Logger {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("ledger_bevy")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            LOG.with_borrow_mut(|lines| lines.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

fn listen() {
    // Only the first test to get here sets it.
    log::set_logger(&Logger).ok();
    log::set_max_level(log::LevelFilter::Warn);
}

#[test]
fn a_transform_places_its_entity_on_the_chosen_axes() {
    let cases = [
        (Positions::xy(), [4.0, 5.0, 0.0]),
        (Positions::xz(), [4.0, 6.0, 0.0]),
        (Positions::xyz(), [4.0, 5.0, 6.0]),
    ];
    for (positions, expected) in cases {
        let mut game = Game::new(positions);
        let skater = game.skater([1.0, 2.0, 3.0]);
        game.transform(skater).translation += 3.0;
        assert_eq!(game.run(skater), (Some(expected), [4.0, 5.0, 6.0]));
    }
}

#[test]
fn the_world_moves_a_transform_on_the_chosen_axes() {
    let cases = [
        (Positions::xy(), [7.0, 8.0, 3.0]),
        (Positions::xz(), [7.0, 2.0, 8.0]),
        (Positions::xyz(), [7.0, 8.0, 9.0]),
    ];
    for (positions, expected) in cases {
        let mut game = Game::new(positions);
        let skater = game.skater([1.0, 2.0, 3.0]);
        game.ledger().place(skater.id, [7, 8, 9]).unwrap();
        assert_eq!(game.run(skater).1, expected);
    }
}

#[test]
fn a_knockback_wins_over_a_step_and_is_drawn_in_the_same_frame() {
    let mut game = Game::new(Positions::xy());
    let skater = game.skater([1.0, 2.0, 3.0]);
    game.shove(skater);
    game.transform(skater).translation += 0.5;
    assert_eq!(game.run(skater), (Some([6.0, 2.0, 0.0]), [6.0, 2.0, 3.5]));
    let drawn = game.0.world().get::<GlobalTransform>(skater.entity).unwrap();
    assert_eq!(drawn.translation().x, 6.0);

    game.transform(skater).translation.x += 1.0;
    assert_eq!(game.run(skater).0, Some([7.0, 2.0, 0.0]));
}

#[test]
fn what_an_aura_does_about_a_move_shows_at_once() {
    let mut game = Game::new(Positions::xy());
    let (fan, skater) = (game.skater([0.0; 3]), game.skater([9.0, 0.0, 0.0]));
    game.ledger().apply(fan.id, Effect::Fan).unwrap();
    game.transform(skater).translation.x = 1.0;
    assert_eq!(game.run(skater), (Some([1.0, 10.0, 0.0]), [1.0, 10.0, 0.0]));
}

#[test]
fn all_are_placed_at_once() {
    let mut game = Game::new(Positions::xy());
    let (fan, skater) = (game.skater([0.0; 3]), game.skater([9.0, 0.0, 0.0]));
    game.ledger().apply(fan.id, Effect::Fan).unwrap();
    // Either move alone would bring them together.
    game.transform(fan).translation.x = 9.0;
    game.transform(skater).translation.x = 0.0;
    assert_eq!(game.run(skater).1, [0.0; 3]);
}

#[test]
fn nothing_is_marked_as_changed_that_has_not() {
    let mut game = Game::new(Positions::xy());
    let skater = game.skater([0.1, 1e-9, 3.0]);
    let stamps =
        |game: &mut Game| (game.transform(skater).last_changed(), game.ledger().last_changed());
    game.shove(skater);
    game.run(skater);
    let at_rest = stamps(&mut game);
    game.run(skater);
    assert_eq!(stamps(&mut game), at_rest);

    game.transform(skater).translation.x = 0.123_456_79;
    let (moved, _) = stamps(&mut game);
    game.run(skater);
    game.run(skater);
    assert_eq!(stamps(&mut game).0, moved);
}

#[test]
fn neither_side_is_rounded_to_the_other() {
    let mut game = Game::new(Positions::xy());
    let skater = game.skater([0.0, 1e-9, 0.0]);
    game.shove(skater);
    assert_eq!(game.run(skater).1, [5.0, 1e-9, 0.0]);

    // Steps of less than a millionth add up.
    for _ in 0..100 {
        game.transform(skater).translation.y += 1e-7;
        game.run(skater);
    }
    assert_eq!(game.ledger().position(skater.id).unwrap().y, Num::from_millionths(10));

    let fine = Num::from_millionths(123_456_789_012);
    game.ledger().place(skater.id, [fine, Num::ZERO]).unwrap();
    for _ in 0..3 {
        game.run(skater);
        game.transform(skater).translation.y += 1.0;
    }
    assert_eq!(game.ledger().position(skater.id).map(|at| [at.x, at.y]), Some([fine, Num::new(2)]));
}

#[test]
fn a_transform_is_held_within_the_worlds_bounds() {
    let mut game = Game::new(Positions::xy());
    let skater = game.skater([-1e30, 0.0, 0.0]);
    assert_eq!(game.run(skater), (Some([-1e9, 0.0, 0.0]), [-1e9, 0.0, 0.0]));
}

#[test]
fn a_new_link_goes_to_an_entity_that_is_already_placed() {
    let mut game = Game::new(Positions::xy());
    let id = game.ledger().make::<Skater>().entity();
    game.ledger().place(id, [4, 5]).unwrap();
    let skater = game.spawn(id, [0.0, 0.0, 3.0]);
    assert_eq!(game.run(skater).1, [4.0, 5.0, 3.0]);

    let id = game.ledger().make::<Skater>().entity();
    game.0.world_mut().entity_mut(skater.entity).insert(Link::<Catalog>::new(id));
    assert_eq!(game.run(Body { id, ..skater }).0, Some([4.0, 5.0, 0.0]));
}

#[test]
fn one_that_is_unplaced_stays_so_until_the_world_places_it() {
    let mut game = Game::new(Positions::xy());
    let skater = game.skater([1.0, 0.0, 0.0]);
    game.ledger().unplace(skater.id).unwrap();
    for x in [2.0, 3.0] {
        game.transform(skater).translation.x = x;
        assert_eq!(game.run(skater), (None, [x, 0.0, 0.0]));
    }
    game.ledger().place(skater.id, [1, 0]).unwrap();
    assert_eq!(game.run(skater).1, [1.0, 0.0, 0.0]);
}

#[test]
fn a_rollback_takes_transforms_back_and_places_those_that_it_had_not() {
    let mut game = Game::new(Positions::xy());
    let old = game.skater([1.0, 0.0, 0.0]);
    let id = game.ledger().make::<Skater>().entity();
    let snapshot = game.ledger().clone();
    let new = game.spawn(id, [7.0, 0.0, 0.0]);
    game.transform(old).translation.x = 2.0;
    game.run(old);
    game.ledger().replace(snapshot);
    assert_eq!(game.run(old).1, [1.0, 0.0, 0.0]);
    assert_eq!(game.run(new).0, Some([7.0, 0.0, 0.0]));
}

#[test]
fn a_thing_is_left_alone_while_it_is_carried() {
    let mut game = Game::new(Positions::xy());
    let skater = game.skater([4.0, 5.0, 0.0]);
    let id = game.ledger().make::<Stick>().entity();
    game.ledger().set_owner(id, Some(skater.id)).unwrap();
    let stick = game.spawn(id, [1.0, 0.0, 0.0]);
    assert_eq!(game.run(stick), (Some([4.0, 5.0, 0.0]), [1.0, 0.0, 0.0]));
    game.ledger().set_owner(id, None).unwrap();
    assert_eq!(game.run(stick).1, [4.0, 5.0, 0.0]);
}

#[test]
fn a_translation_that_is_no_number_is_logged_once_and_holds_nobody_up() {
    for bad in [f32::NAN, f32::INFINITY] {
        let mut game = Game::new(Positions::xy());
        let (lost, other) = (game.skater([1.0, 0.0, 0.0]), game.skater([0.0; 3]));
        game.transform(lost).translation.x = bad;
        game.transform(other).translation.x = 2.0;
        assert_eq!(game.run(other).0, Some([2.0, 0.0, 0.0]));
        assert_eq!(game.run(lost).0, Some([1.0, 0.0, 0.0]));
        let [line] = &LOG.take()[..] else { panic!("not one line") };
        assert!(line.starts_with(&lost.entity.to_string()) && line.contains("NaN"), "{line}");

        game.transform(lost).translation.x = 3.0;
        assert_eq!(game.run(lost).0, Some([3.0, 0.0, 0.0]));
    }
}

#[test]
fn a_stale_link_is_logged_once_and_holds_nobody_up() {
    let mut game = Game::new(Positions::xy());
    let skater = game.skater([0.0; 3]);
    let before = game.ledger().clone();
    let stale = game.skater([0.0; 3]);
    // Unlike `replace`, this tells the links nothing.
    **game.ledger() = before;
    for x in [1.0, 2.0, 3.0] {
        game.transform(stale).translation.x = x;
        game.transform(skater).translation.x = x;
        assert_eq!(game.run(skater).0, Some([x, 0.0, 0.0]));
    }
    let [line] = &LOG.take()[..] else { panic!("not one line") };
    assert!(line.starts_with(&stale.entity.to_string()) && line.contains("not in the"), "{line}");
}

#[test]
fn one_that_has_just_left_is_not_logged_and_moves_no_heir_to_its_id() {
    let mut game = Game::new(Positions::xy());
    let old = game.skater([1.0, 0.0, 0.0]);
    game.ledger().replace(rink::World::new(0));
    assert_eq!(game.ledger().make::<Skater>().entity(), old.id);
    game.0.world_mut().run_schedule(PostUpdate);
    game.0.update();
    assert_eq!((game.ledger().position(old.id), LOG.take()), (None, Vec::new()));
}

#[test]
fn in_the_fixed_timestep_each_step_sees_the_last() {
    let mut game = Game::new(Positions::xy().in_schedule(FixedPostUpdate));
    let skater = game.skater([0.0; 3]);
    let step = move |mut ledger: ResMut<Ledger<Catalog>>, mut at: Single<&mut Transform>| {
        if ledger.position(skater.id).is_some_and(|at| at.x == Num::new(2)) {
            ledger.act_untyped(skater.id, Ability::Shove, skater.id).unwrap();
        }
        at.translation.x += 1.0;
    };
    game.0
        .insert_resource(Time::<Fixed>::from_hz(100.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(40)))
        .add_systems(FixedUpdate, step);
    assert_eq!(game.run(skater), (Some([8.0, 0.0, 0.0]), [8.0, 0.0, 0.0]));
}

#[test]
fn a_catalog_with_no_space_is_logged() {
    type Knights = test_rules::Catalog;
    listen();
    let mut app = App::new();
    app.add_plugins((TimePlugin, LedgerPlugin::<Knights>::new(0), PositionPlugin::<Knights>::xy()));
    let knight =
        app.world_mut().resource_mut::<Ledger<Knights>>().make::<test_rules::archetypes::Knight>();
    app.world_mut().spawn((Link::<Knights>::new(knight), Transform::default()));
    app.update();
    assert_eq!(
        LOG.take(),
        ["`PositionPlugin` does nothing, because the catalog has no `space` line"]
    );
}
