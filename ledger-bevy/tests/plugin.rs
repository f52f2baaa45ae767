//! The plugin in an app with no window, whose frames take as long as each test says.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy, Virtual};
use ledger_bevy::{Happened, Ledger, LedgerPlugin, LedgerSystems, Link};
use ledger_runtime::{Entity as LedgerEntity, What};
use test_rules::archetypes::Knight;
use test_rules::{Ability, Archetype, Catalog, Effect, Num, Setup, Stat, Ticks, garden};

/// Every message that a system in `Update` has read.
#[derive(Resource, Default)]
struct Heard(Vec<Happened<Catalog>>);

struct Game(App);

impl Game {
    /// Frames take 50 ms, and the fixed timestep is Bevy's own 64 Hz.
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, LedgerPlugin::<Catalog>::new(7)))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)))
            .init_resource::<Heard>()
            .add_systems(
                Update,
                |mut journal: MessageReader<Happened<Catalog>>, mut heard: ResMut<Heard>| {
                    heard.0.extend(journal.read());
                },
            );
        // No time passes in an app's first frame.
        app.update();
        Self(app)
    }

    fn bevy(&mut self) -> &mut World {
        self.0.world_mut()
    }

    fn ledger(&mut self) -> Mut<'_, Ledger<Catalog>> {
        self.bevy().resource_mut()
    }

    fn knight(&mut self) -> (LedgerEntity, Entity) {
        let id = self.ledger().make_with::<Knight>(Setup::new().team(1)).entity();
        (id, self.bevy().spawn(link(id)).id())
    }

    fn has(&mut self, entity: Entity) -> bool {
        self.bevy().get_entity(entity).is_ok()
    }

    /// Runs some frames, and returns their messages.
    fn run(&mut self, frames: usize) -> Vec<Happened<Catalog>> {
        (0..frames).for_each(|_| self.0.update());
        std::mem::take(&mut self.bevy().resource_mut::<Heard>().0)
    }
}

fn link(id: LedgerEntity) -> Link<Catalog> {
    Link::new(id)
}

fn only(what: What<Catalog>, mut heard: Vec<Happened<Catalog>>) -> Vec<Happened<Catalog>> {
    heard.retain(|happened| happened.entry.what == what);
    heard
}

#[test]
fn the_world_has_the_plugins_seed() {
    let checksum = Game::new().ledger().checksum();
    assert_eq!(checksum, test_rules::World::new(7).checksum());
    assert_ne!(checksum, test_rules::World::new(8).checksum());
}

#[test]
fn the_world_keeps_time_at_any_timestep() {
    for hertz in [8.0, 50.0, 64.0, 250.0] {
        let mut game = Game::new();
        game.0.insert_resource(Time::<Fixed>::from_hz(hertz));
        game.run(100);
        assert_eq!(game.ledger().now(), Ticks::from_seconds(5), "at {hertz} Hz");
    }
}

#[test]
fn at_the_catalogs_rate_each_step_is_one_tick() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, LedgerPlugin::<garden::Catalog>::new(0)))
        .insert_resource(Time::<Fixed>::from_hz(30.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    for step in 0..100 {
        app.update();
        assert_eq!(app.world().resource::<Ledger<garden::Catalog>>().now().whole(), step);
    }
}

#[test]
fn a_paused_world_stands_still_and_its_acts_are_still_sent() {
    let mut game = Game::new();
    let (knight, _) = game.knight();
    game.bevy().resource_mut::<Time<Virtual>>().pause();
    game.ledger().act_untyped(knight, Ability::Strike, knight).unwrap();
    assert_eq!(only(What::Damage, game.run(10)).len(), 1);
    assert_eq!(game.ledger().now(), Ticks::ZERO);
}

#[test]
fn a_run_condition_holds_the_world_back() {
    let mut game = Game::new();
    game.0.configure_sets(FixedPreUpdate, LedgerSystems::Advance.run_if(|| false));
    game.run(10);
    assert_eq!(game.ledger().now(), Ticks::ZERO);
}

#[test]
fn the_messages_are_the_journal() {
    let mut game = Game::new();
    let ((knight, knight_body), (foe, foe_body)) = (game.knight(), game.knight());
    game.ledger().act_untyped(knight, Ability::Strike, foe).unwrap();
    game.ledger().by(knight).apply(foe, Effect::Bleeding).unwrap();
    let mut twin = game.ledger().clone();
    twin.advance(Ticks::from_seconds(5));

    let heard = game.run(100);
    let entries: Vec<_> = heard.iter().map(|happened| happened.entry).collect();
    assert_eq!(entries, twin.journal());
    let blows: Vec<_> =
        only(What::Damage, heard).iter().map(|blow| (blow.actor, blow.target)).collect();
    assert_eq!(blows, [(Some(knight_body), Some(foe_body)); 4]);
}

#[test]
fn an_act_of_a_fixed_step_is_heard_in_the_same_frame() {
    let mut game = Game::new();
    let (knight, _) = game.knight();
    game.0.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    game.0.add_systems(FixedUpdate, move |mut ledger: ResMut<Ledger<Catalog>>| {
        ledger.act_untyped(knight, Ability::Strike, knight).unwrap();
    });
    assert_eq!(only(What::Damage, game.run(1)).len(), 1);
}

#[test]
fn what_a_rule_makes_is_announced_and_can_be_linked() {
    let mut game = Game::new();
    let (knight, body) = game.knight();
    game.ledger().act_untyped(knight, Ability::Summon, ()).unwrap();
    let made = only(What::Make(Archetype::Squire), game.run(1))[0];
    assert_eq!((made.actor, made.target), (Some(body), None));
    let squire = game.bevy().spawn(link(made.entry.target)).id();
    assert_eq!(game.ledger().linked(made.entry.target), Some(squire));
}

#[test]
fn a_despawn_leaves_the_world_at_once() {
    let mut game = Game::new();
    let ((herald, body), (friend, _)) = (game.knight(), game.knight());
    game.ledger().apply(herald, Effect::Banner).unwrap();
    assert_eq!(game.ledger().stat(friend, Stat::Might), Some(Num::new(5)));
    game.bevy().despawn(body);
    assert!(!game.ledger().contains(herald));
    assert_eq!(game.ledger().linked(herald), None);
    assert_eq!(game.ledger().stat(friend, Stat::Might), Some(Num::ZERO));
    assert_eq!(only(What::Left, game.run(1)).len(), 1);
}

#[test]
fn a_child_leaves_with_its_parent() {
    let mut game = Game::new();
    let (rider, body) = game.knight();
    let horse = game.bevy().spawn_empty().add_child(body).id();
    game.bevy().despawn(horse);
    assert!(!game.ledger().contains(rider));
}

#[test]
fn removing_a_link_leaves_the_world_and_spares_the_bevy_entity() {
    let mut game = Game::new();
    let (knight, body) = game.knight();
    game.bevy().entity_mut(body).remove::<Link<Catalog>>();
    game.run(1);
    assert!(!game.ledger().contains(knight));
    assert!(game.has(body));
}

#[test]
fn leaving_despawns_and_dying_does_not() {
    let mut game = Game::new();
    let ((leaver, leaver_body), (fallen, fallen_body)) = (game.knight(), game.knight());
    game.ledger().leave(leaver).unwrap();
    game.ledger().deal(fallen, 100).unwrap();
    assert_eq!(only(What::Death, game.run(1))[0].target, Some(fallen_body));
    assert!(!game.has(leaver_body) && game.has(fallen_body));
    assert_eq!(game.ledger().linked(leaver), None);
}

#[test]
fn a_link_to_what_has_left_is_despawned() {
    let mut game = Game::new();
    let (knight, body) = game.knight();
    game.bevy().despawn(body);
    game.run(1);
    let late = game.bevy().spawn(link(knight)).id();
    game.run(1);
    assert!(!game.has(late));
}

#[test]
fn inserting_the_same_link_again_changes_nothing() {
    let mut game = Game::new();
    let (knight, body) = game.knight();
    game.bevy().entity_mut(body).insert(link(knight));
    game.run(1);
    assert!(game.ledger().contains(knight));
    assert_eq!(game.ledger().linked(knight), Some(body));
}

#[test]
fn linking_to_another_makes_the_first_leave() {
    let mut game = Game::new();
    let (first, body) = game.knight();
    let second = game.ledger().make::<Knight>().entity();
    game.bevy().entity_mut(body).insert(link(second));
    game.run(1);
    assert_eq!(game.ledger().entities(), [second]);
    assert_eq!([first, second].map(|id| game.ledger().linked(id)), [None, Some(body)]);
}

#[test]
fn a_second_link_takes_over() {
    let mut game = Game::new();
    let (knight, old) = game.knight();
    let new = game.bevy().spawn(link(knight)).id();
    assert!(game.bevy().get::<Link<Catalog>>(old).is_none());
    game.bevy().despawn(old);
    assert!(game.ledger().contains(knight));
    assert_eq!(game.ledger().linked(knight), Some(new));
}

#[test]
fn a_cloned_bevy_entity_does_not_take_the_link() {
    let mut game = Game::new();
    let (knight, body) = game.knight();
    game.bevy().entity_mut(body).clone_and_spawn();
    assert_eq!(game.ledger().linked(knight), Some(body));
}

#[test]
fn a_load_keeps_its_links_and_despawns_the_rest() {
    let mut game = Game::new();
    let (saved, saved_body) = game.knight();
    let save = game.ledger().save();
    let (later, later_body) = game.knight();
    game.ledger().replace(test_rules::World::load(&save).unwrap().0);
    let newcomer = game.ledger().make::<Knight>();
    assert_eq!(newcomer, later, "the loaded world gives the same id again");
    game.ledger().act_untyped(saved, Ability::Strike, newcomer).unwrap();

    let blow = only(What::Damage, game.run(1))[0];
    assert_eq!((blow.actor, blow.target), (Some(saved_body), None));
    assert!(game.has(saved_body) && !game.has(later_body));
    assert!(game.ledger().contains(newcomer));
}

#[test]
fn an_orphan_that_is_linked_anew_is_spared() {
    let mut game = Game::new();
    let (_, body) = game.knight();
    game.ledger().replace(test_rules::World::new(0));
    let knight = game.ledger().make::<Knight>().entity();
    game.bevy().entity_mut(body).insert(link(knight));
    game.run(1);
    assert!(game.has(body) && game.ledger().contains(knight));
}

#[test]
fn a_rollback_sends_nothing_twice() {
    let mut game = Game::new();
    let (knight, _) = game.knight();
    game.ledger().act_untyped(knight, Ability::Strike, knight).unwrap();
    let snapshot = game.ledger().clone();
    assert_eq!(only(What::Damage, game.run(1)).len(), 1);
    game.ledger().replace(snapshot);
    assert_eq!(game.run(1), []);
}

#[test]
fn two_catalogs_keep_their_own_worlds() {
    let mut app = App::new();
    app.add_plugins((LedgerPlugin::<Catalog>::new(0), LedgerPlugin::<garden::Catalog>::new(0)));
    let bevy = app.world_mut();
    let knight = bevy.resource_mut::<Ledger<Catalog>>().make::<Knight>().entity();
    let rose = bevy.resource_mut::<Ledger<garden::Catalog>>().make::<garden::archetypes::Rose>();
    assert_eq!(rose, knight, "the ids are alike");
    bevy.spawn(link(knight));
    bevy.spawn(Link::<garden::Catalog>::new(rose)).despawn();
    assert!(bevy.resource::<Ledger<Catalog>>().contains(knight));
    assert!(!bevy.resource::<Ledger<garden::Catalog>>().contains(rose));
}
