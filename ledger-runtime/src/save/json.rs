//! A snapshot as indented JSON.

use alloc::string::{String, ToString};
use core::fmt::Display;

use super::field::Field;
use super::snapshot::Snapshot;

pub(super) fn text(snapshot: &Snapshot<'_>) -> String {
    let mut json = Json { text: String::new(), depth: 0 };
    snapshot.show(&mut json);
    json.text + "\n"
}

pub(super) struct Json {
    text: String,
    depth: usize,
}

impl Json {
    pub(super) fn open(&mut self, bracket: char) {
        self.text.push(bracket);
        self.depth += 1;
    }

    pub(super) fn close(&mut self, bracket: char) {
        self.depth -= 1;
        if !self.has_just_opened() {
            self.new_line();
        }
        self.text.push(bracket);
    }

    pub(super) fn item(&mut self) -> &mut Self {
        if !self.has_just_opened() {
            self.text.push(',');
        }
        self.new_line();
        self
    }

    pub(super) fn key(&mut self, key: &str) -> &mut Self {
        self.item().name(key);
        self.plain(": ");
        self
    }

    /// A catalog's names hold nothing that JSON would escape.
    pub(super) fn name(&mut self, name: &str) {
        self.text.extend(["\"", name, "\""]);
    }

    pub(super) fn plain(&mut self, value: impl Display) {
        self.text += &value.to_string();
    }

    fn has_just_opened(&self) -> bool {
        self.text.ends_with(['[', '{'])
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.text.extend((0..self.depth).map(|_| "  "));
    }
}
