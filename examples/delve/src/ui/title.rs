//! The first screen: resume a run, or choose a class.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::{step, words};
use crate::rules::{Archetype, Stat};
use crate::run::{CLASSES, Run};

/// One row of the menu.
#[derive(Clone)]
pub enum Start {
    Resume(Box<Run>),
    New(Archetype),
}

pub struct Title {
    rows: Vec<Start>,
    cursor: usize,
}

impl Title {
    pub fn new(saved: Option<Run>) -> Self {
        let resume = saved.map(|run| Start::Resume(Box::new(run)));
        Self { rows: resume.into_iter().chain(CLASSES.map(Start::New)).collect(), cursor: 0 }
    }

    pub fn press(&mut self, key: KeyCode) -> Option<Start> {
        match key {
            KeyCode::Up | KeyCode::Char('k') => {
                self.cursor = step(self.cursor, self.rows.len(), false)
            }
            KeyCode::Down | KeyCode::Char('j') => {
                self.cursor = step(self.cursor, self.rows.len(), true);
            }
            KeyCode::Enter => return Some(self.rows[self.cursor].clone()),
            _ => {}
        }
        None
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let mut lines = vec![
            Line::from("D E L V E").bold().yellow().centered(),
            Line::from("Go down, slay the wyrm, and come back.").centered(),
            Line::default(),
        ];
        for (index, row) in self.rows.iter().enumerate() {
            let (name, about) = match row {
                Start::Resume(run) => ("Resume", describe_saved(run)),
                Start::New(class) => (class.name(), class.doc().to_owned()),
            };
            let name = format!(" {name:<7}").bold();
            let name = if index == self.cursor { name.reversed() } else { name };
            lines.extend([Line::from(vec![name, " ".into(), about.into()]), Line::default()]);
        }
        let would_replace = self.cursor > 0 && matches!(self.rows[0], Start::Resume(_));
        let warning = if would_replace { "A new run replaces the saved one." } else { "" };
        lines.push(Line::from(warning).light_red().centered());
        lines.push(words::keys(&[("↑↓", "choose"), ("Enter", "begin"), ("q", "quit")]).centered());
        let area = area.centered(Constraint::Length(78), Constraint::Length(lines.len() as u16));
        frame.render_widget(Paragraph::new(lines), area);
    }
}

fn describe_saved(run: &Run) -> String {
    let class = words::name(run.world(), run.hero());
    format!("A level {} {class}, on floor {}.", run.stat(Stat::Level), run.stat(Stat::Floor))
}
