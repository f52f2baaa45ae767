//! The interface, driven by keys and read off a screen in memory.

use std::fs;
use std::path::Path;

use delve::bot;
use delve::rules::archetypes::PlagueKnife;
use delve::rules::{Archetype, Pile, Pool};
use delve::run::{Ending, Run};
use delve::save::SaveFile;
use delve::terminal::Screen;
use delve::ui::{App, hotkey};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode::{
    self, Char, Down, Enter, Esc, PageDown, PageUp, Right, Up,
};

struct Player {
    app: App,
    terminal: Terminal<TestBackend>,
}

impl Player {
    fn at(folder: &Path, seed: u64) -> Self {
        let app = App::open(SaveFile::at(folder.join("run.save")), seed).unwrap();
        Self { app, terminal: Terminal::new(TestBackend::new(80, 24)).unwrap() }
    }

    fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        for &key in keys {
            assert!(self.app.press(key.into()));
        }
        self
    }

    fn screen(&mut self) -> String {
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
        self.terminal.backend().to_string()
    }

    #[track_caller]
    fn sees(&mut self, texts: &[&str]) -> &mut Self {
        let screen = self.screen();
        for text in texts {
            assert!(screen.contains(text), "no {text:?} in\n{screen}");
        }
        self
    }

    fn run(&self) -> &Run {
        self.app.run().unwrap()
    }
}

#[test]
fn a_battle_shows_intents_previews_grey_buttons_and_a_log() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at(folder.path(), 3);
    player.sees(&["Knight", "Rogue", "Mage"]).press(&[Enter, Char('d')]);
    player.sees(&["will bite for 4", "costs 8 health", "Deals 4–6", "Rat 1 14→9", "needs 5 rage"]);
    player.press(&[Right]).sees(&["middle roll: Rat 2 14→9", "Rat 1 and Rat 2 appear."]);
    player.press(&[Down, Down]).sees(&["Cooldown 4 rounds"]);
    player.press(&[Char('3')]).sees(&[
        "Stunned(1)",
        "Rat 2 takes 5 and is",
        "will not act",
        "in 4 rounds",
    ]);
    player.press(&[Char('3')]).sees(&["Shield bash: ready in 4 rounds."]);
    player.press(&[Char('e')]).sees(&["Rat 1 uses bite: you take 4."]);
    player.press(&[Char('i')]).sees(&["Small, and seldom alone.", "Deals 4.", "Temper"]);
}

#[test]
fn a_long_tooltip_is_shown_whole() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at(folder.path(), 3);
    player.press(&[Up, Enter, Char('d'), Down, Down, Down]);
    player.sees(&["Strikes every monster", "Cooldown 2 rounds"]);
    assert_eq!(player.screen().matches("14→7").count(), 2);
}

#[test]
fn gear_in_the_pack_is_compared_and_put_on() {
    let start = Run::new(Archetype::Knight, 0);
    let mut world = start.world().clone();
    world.gain(start.hero(), Pool::Whetstone, 2).unwrap();
    world.make_into::<PlagueKnife>(Pile::Pack, start.hero()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.save"), world.save()).unwrap();

    let mut player = Player::at(folder.path(), 0);
    player.press(&[Enter, Up, Up]).sees(&[
        "1 Equip plague knife",
        "Replaces sword +2",
        "Might 2→0",
    ]);
    player.press(&[Enter]).sees(&["Equip plague knife.", "1 Equip sword +2", "Might 0"]);
    player.press(&[Char('i')]).sees(&["Hand            Plague knife. The rat king's."]);
}

#[test]
fn a_run_resumes_where_it_was_left() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Player::at(folder.path(), 3);
    first.press(&[Down, Enter, Char('d'), Char('1'), Char('e')]);

    let mut second = Player::at(folder.path(), 4);
    second.sees(&["Resume", "A level 1 Rogue"]).press(&[Down]).sees(&["replaces the saved one"]);
    second.press(&[Up, Enter]);
    assert_eq!(second.run().world().checksum(), first.run().world().checksum());
}

#[test]
fn a_whole_run_can_be_won_with_the_keys() {
    let wins =
        |&seed: &u64| bot::finish(&mut Run::new(Archetype::Knight, seed)) == Some(Ending::Won);
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at(folder.path(), (0..50).find(wins).unwrap());
    player.press(&[Enter]);
    while player.run().ending().is_none() {
        let (choice, monster) = bot::choose(player.run());
        while monster.is_some_and(|monster| player.app.target() != Some(monster)) {
            player.press(&[Right]);
        }
        let row = player.run().moves().iter().position(|&it| it == choice).unwrap();
        let before = player.run().world().checksum();
        player.press(&[Char(hotkey(row, choice).unwrap())]);
        // The move that goes on is listed last, so it is the first to fall off a full panel.
        let last = if player.run().is_in_battle() { "e End turn" } else { "d Descend" };
        if player.run().ending().is_none() {
            player.sees(&[last]);
        }
        assert_ne!(player.run().world().checksum(), before, "{choice:?} did nothing");
    }
    player.sees(&["You have won."]).press(&[Char('n')]).sees(&["Mage"]);
    assert!(!folder.path().join("run.save").exists());
}

#[test]
fn no_keys_at_any_size_break_it() {
    let keys = [Enter, Enter, Enter, Down, Up, Right, Esc, PageUp, PageDown];
    let keys: Vec<_> = keys.into_iter().chain("1234567890eedddpbin".chars().map(Char)).collect();
    let sizes = [(80, 24), (80, 24), (200, 60), (81, 29), (79, 24), (1, 1), (0, 0)];
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at(folder.path(), 0);
    let (mut dice, mut deaths) = (1_u64, 0);
    for turn in 0..3_000 {
        dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        player.press(&[keys[(dice >> 33) as usize % keys.len()]]);
        if turn % 5 == 0 {
            let (width, height) = sizes[(dice >> 50) as usize % sizes.len()];
            player.terminal.backend_mut().resize(width, height);
            player.terminal.draw(|frame| player.app.draw(frame)).unwrap();
        }
        deaths += usize::from(player.app.run().is_some_and(|run| run.ending().is_some()));
    }
    assert!(deaths > 0, "the keys never got far");
}

#[test]
fn a_small_terminal_is_told_so_and_takes_no_moves() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::at(folder.path(), 0);
    player.terminal.backend_mut().resize(60, 20);
    player.sees(&["needs 80x24", "is 60x20"]).press(&[Enter]);
    assert!(player.app.run().is_none());
    player.terminal.backend_mut().resize(80, 24);
    player.sees(&["Knight"]);
}

#[test]
fn a_failure_to_save_is_shown_until_a_save_works() {
    let folder = tempfile::tempdir().unwrap();
    let blocked = folder.path().join("saves");
    let mut player = Player::at(&blocked, 0);
    fs::write(&blocked, "a file, where the folder should be").unwrap();
    player.press(&[Enter]).sees(&["cannot save to"]);
    assert!(player.app.farewell().is_err());

    fs::remove_file(&blocked).unwrap();
    player.press(&[Char('d')]);
    assert!(player.app.farewell().unwrap().contains("is saved in"));
}
