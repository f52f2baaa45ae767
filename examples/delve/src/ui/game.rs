//! A run as the player steers it: the cursor, the target and the log.

use ratatui::crossterm::event::KeyCode;

use super::log::Log;
use super::{step, words};
use crate::rules::{Ability, Entity, Stat};
use crate::run::{Move, Run};

pub struct Game {
    pub run: Run,
    pub log: Log,
    /// The row of `run.moves()` whose tooltip is shown.
    pub cursor: usize,
    /// Why the last key did nothing.
    pub notice: Option<String>,
    /// How far the character sheet is scrolled, while it is open.
    pub sheet: Option<u16>,
    picked: Option<Entity>,
}

impl Game {
    pub fn new(run: Run) -> Self {
        let mut log = Log::default();
        log.cheer(match run.stat(Stat::Depth).to_i64() {
            0 => "Your delve begins.".into(),
            room => format!("You go on from room {room}."),
        });
        let mut game = Self { run, log, cursor: 0, notice: None, sheet: None, picked: None };
        game.reset_cursor();
        game
    }

    /// The monster that the player picked, or the first once that one is dead.
    pub fn target(&self) -> Option<Entity> {
        let picked = self.picked.filter(|&monster| self.run.world().is_alive(monster));
        picked.or(self.run.monsters().first().copied())
    }

    /// The move under the cursor.
    pub fn selected(&self) -> Option<Move> {
        self.run.moves().get(self.cursor).copied()
    }

    /// Handles a key. Returns whether the run changed.
    pub fn press(&mut self, key: KeyCode) -> bool {
        self.notice = None;
        if let Some(scroll) = self.sheet {
            self.sheet = match key {
                KeyCode::Up | KeyCode::Char('k') => Some(scroll.saturating_sub(1)),
                KeyCode::Down | KeyCode::Char('j') => Some(scroll.saturating_add(1)),
                _ => None,
            };
            return false;
        }
        let moves = self.run.moves();
        match key {
            KeyCode::Up | KeyCode::Char('k') => self.cursor = step(self.cursor, moves.len(), false),
            KeyCode::Down | KeyCode::Char('j') => {
                self.cursor = step(self.cursor, moves.len(), true)
            }
            KeyCode::Left | KeyCode::BackTab | KeyCode::Char('h') => self.retarget(false),
            KeyCode::Right | KeyCode::Tab | KeyCode::Char('l') => self.retarget(true),
            KeyCode::PageUp => self.log.scroll(true),
            KeyCode::PageDown => self.log.scroll(false),
            KeyCode::Char('i' | '?') => self.sheet = Some(0),
            KeyCode::Enter => return self.selected().is_some_and(|choice| self.play(choice)),
            KeyCode::Char(key) => {
                let mut rows = moves.into_iter().enumerate();
                if let Some((row, choice)) = rows.find(|&(row, it)| hotkey(row, it) == Some(key)) {
                    self.cursor = if key.is_ascii_digit() { row } else { self.cursor };
                    return self.play(choice);
                }
            }
            _ => {}
        }
        false
    }

    fn retarget(&mut self, is_forward: bool) {
        let (monsters, target) = (self.run.monsters(), self.target());
        let at = monsters.iter().position(|&monster| Some(monster) == target).unwrap_or(0);
        self.picked = monsters.get(step(at, monsters.len(), is_forward)).copied();
    }

    fn play(&mut self, choice: Move) -> bool {
        let (level, place) = (self.run.stat(Stat::Level), self.run.place());
        match self.run.play_recorded(choice, self.target()) {
            Err(refusal) => {
                self.notice =
                    Some(format!("{}: {}.", words::label(&self.run, choice), words::why(refusal)));
                return false;
            }
            Ok(entries) => self.log.record(&self.run, &entries),
        }
        if self.run.stat(Stat::Level) > level {
            self.log.cheer(format!("You reach level {}.", self.run.stat(Stat::Level)));
        }
        if self.run.place() != place || self.selected() == Some(Move::EndTurn) {
            self.reset_cursor();
        }
        true
    }

    /// Enter should never drink a potion, or change gear, unless the player pointed at it.
    fn reset_cursor(&mut self) {
        let is_safe = |it: &Move| !matches!(it, Move::Act(Ability::DrinkPotion) | Move::Equip(_));
        self.cursor = self.run.moves().iter().position(is_safe).unwrap_or(0);
    }
}

/// The key that makes the move in a row.
pub fn hotkey(row: usize, choice: Move) -> Option<char> {
    match choice {
        Move::EndTurn => Some('e'),
        Move::Act(Ability::Descend) => Some('d'),
        Move::Act(Ability::DrinkPotion) => Some('p'),
        Move::Act(Ability::ThrowBomb) => Some('b'),
        _ => char::from_digit(row as u32 + 1, 10),
    }
}
