//! The interface: which screen is up, and what each key does.

mod game;
mod log;
mod panels;
mod room;
mod sheet;
mod title;
mod tooltip;
mod widgets;
mod words;

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Constraint, Rect};
use ratatui::widgets::{Paragraph, Wrap};

use crate::rules::Entity;
use crate::run::Run;
use crate::save::SaveFile;
use crate::terminal::Screen;
use game::Game;
pub use game::hotkey;
use title::{Start, Title};

const LEAST: (u16, u16) = (80, 24);
/// Beyond this, panels would only grow emptier.
const MOST: (u16, u16) = (110, 36);

/// The whole interface.
pub struct App {
    file: SaveFile,
    seed: u64,
    title: Title,
    game: Option<Game>,
    /// Why the last move is not on disk, if it is not.
    saved: Result<(), String>,
    is_too_small: bool,
}

impl App {
    /// The title screen, which offers the run in `file` if there is one. New runs start from `seed`.
    pub fn open(file: SaveFile, seed: u64) -> Result<Self, String> {
        let title = Title::new(file.load()?);
        Ok(Self { file, seed, title, game: None, saved: Ok(()), is_too_small: false })
    }

    /// The run that is being played.
    pub fn run(&self) -> Option<&Run> {
        self.game.as_ref().map(|game| &game.run)
    }

    /// The monster that the player aims at.
    pub fn target(&self) -> Option<Entity> {
        self.game.as_ref()?.target()
    }

    /// What to print once the terminal is back.
    pub fn farewell(&self) -> Result<String, String> {
        self.saved.clone()?;
        Ok(match self.run().filter(|run| run.ending().is_none()) {
            Some(_) => format!("Your run is saved in {}.", self.file),
            None => "Farewell.".into(),
        })
    }

    fn start(&mut self, start: Start) {
        let run = match start {
            Start::Resume(run) => *run,
            Start::New(class) => Run::new(class, self.seed),
        };
        self.seed = self.seed.wrapping_add(1);
        self.saved = self.file.keep(&run);
        self.game = Some(Game::new(run));
    }
}

impl Screen for App {
    fn draw(&mut self, frame: &mut Frame) {
        let Rect { width, height, .. } = frame.area();
        self.is_too_small = width < LEAST.0 || height < LEAST.1;
        if self.is_too_small {
            let (columns, rows) = LEAST;
            let text = format!(
                "Delve needs {columns}x{rows}, and this terminal is {width}x{height}. \
                 Enlarge it, or press q to quit."
            );
            return frame
                .render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), frame.area());
        }
        let area = frame.area().centered(Constraint::Max(MOST.0), Constraint::Max(MOST.1));
        match &mut self.game {
            Some(game) => panels::draw(frame, area, game, self.saved.as_ref().err()),
            None => self.title.draw(frame, area),
        }
    }

    fn press(&mut self, key: KeyEvent) -> bool {
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            return key.code != KeyCode::Char('c');
        }
        match &mut self.game {
            _ if key.code == KeyCode::Char('q') => return false,
            _ if self.is_too_small => {}
            Some(game) if game.run.ending().is_some() && key.code == KeyCode::Char('n') => {
                (self.title, self.game) = (Title::new(None), None);
            }
            Some(game) => {
                if game.press(key.code) {
                    self.saved = self.file.keep(&game.run);
                }
            }
            None => {
                if let Some(start) = self.title.press(key.code) {
                    self.start(start);
                }
            }
        }
        true
    }
}

/// Where a cursor in a ring of `length` lands after one step.
fn step(at: usize, length: usize, is_forward: bool) -> usize {
    let length = length.max(1);
    (at + if is_forward { 1 } else { length - 1 }) % length
}
