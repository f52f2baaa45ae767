//! Filling in one line of a block from one row.

use super::Expander;
use super::block::{Block, Declares, Line, Word};
use super::cell::{Filled, as_name, checked_name, parts};
use super::header::Header;
use super::text::{Segment, escaped};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::Role;
use crate::syntax::composed;

/// A word as one row gives it, with the space or the comma before it.
pub struct Given {
    pub before: &'static str,
    pub text: String,
    pub written: Span,
    /// That of its cell, or 0.
    pub column: usize,
}

/// `None` is what an empty cell gives.
type Filling<T> = Result<Option<T>, Diagnostic>;

impl Expander<'_, '_> {
    /// `None` if the line is left out. An error comes with the place of its placeholder.
    pub(super) fn fill_line(
        &mut self,
        block: &Block,
        line: &Line,
        row: usize,
    ) -> Result<Option<Vec<Given>>, (Span, Diagnostic)> {
        let (mut given, mut new_tags) = (Vec::new(), Vec::new());
        // A line that is left out has no mistakes, so the first is kept until the end.
        let mut mistake = None;
        let is_listed = |word: &Word| matches!(word.written.role, Role::Listed { .. });
        let (mut listed, mut between) = (0, " ");
        for (index, word) in line.words.iter().enumerate() {
            let (written, rest) = (word.written.span, &line.words[index + 1..]);
            let goes_on = |rest: &[Word]| rest.first().is_some_and(is_listed);
            let is_joint = |word: &Word| matches!(word.written.text.as_str(), "," | "or");
            if index > 0 && is_listed(&line.words[index - 1]) && is_joint(word) && goes_on(rest) {
                continue;
            }
            let texts = match self.fill_word(block, row, word, rest.first()) {
                Ok(Some(texts)) => texts,
                Ok(None) => return Ok(None),
                Err(error) => {
                    mistake.get_or_insert((written, error));
                    vec![String::new()]
                }
            };
            let joint = rest.first().filter(|it| is_joint(it) && goes_on(&rest[1..]));
            if line.has_members || joint.is_some() {
                between = if line.has_members { ", " } else { " or " };
            }
            let column = self.column_of(block.header, row, word);
            for text in texts {
                if line.declares_tags && is_listed(word) {
                    if self.declared.tags.contains(&text) || new_tags.contains(&text) {
                        continue;
                    }
                    new_tags.push(text.clone());
                }
                let space = if word.written.after_space { " " } else { "" };
                given.push(Given {
                    before: if listed > 0 { between } else { space },
                    text,
                    written,
                    column,
                });
                listed +=
                    usize::from(is_listed(word) || word.written.text == "same" && goes_on(rest));
            }
            if is_listed(word) && !goes_on(rest) && joint.is_none() {
                if listed == 0 {
                    return Ok(None);
                }
                (listed, between) = (0, " ");
            }
        }
        self.declared.tags.extend(new_tags);
        mistake.map_or(Ok(Some(given)), Err)
    }

    /// A comment's text, in which an empty cell is only empty.
    pub(super) fn fill_comment(&self, header: Header, row: usize, segments: &[Segment]) -> String {
        let part = |segment: &Segment| match *segment {
            Segment::Own(text) => text.to_owned(),
            Segment::Hole { column, default } => {
                match &self.sheet(header).cell(row, column).text[..] {
                    "" => default.unwrap_or_default().to_owned(),
                    text => text.to_owned(),
                }
            }
        };
        segments.iter().map(part).collect()
    }

    /// One name, or in a list, any number.
    pub(super) fn names(&self, header: Header, row: usize, word: &Word) -> Filling<Vec<String>> {
        let is_listed = matches!(word.written.role, Role::Listed { .. });
        let Some(cells) = self.cells(header, row, word)? else {
            return Ok((is_listed && word.segments.len() == 1).then(Vec::new));
        };
        let is_tag = matches!(word.written.role, Role::Tag | Role::Listed { is_tag: true });
        let name = |texts: &[&str]| {
            let exact = composed(&joined(word, texts.iter().map(|it| (*it).to_owned())));
            let is_declared = self.declared.tags.contains(&exact)
                || !is_tag && self.declared.names.contains(&exact);
            if is_declared && word.declares != Declares::Surely {
                return Ok(exact);
            }
            if let Some(wordless) = texts.iter().position(|text| as_name(text).is_empty()) {
                return checked_name(String::new(), &cells[wordless]);
            }
            let name = composed(&joined(word, texts.iter().map(|it| as_name(it))));
            cells.first().map_or(Ok(exact), |cell| checked_name(name, cell))
        };
        match &cells[..] {
            [cell] if is_listed => {
                parts(&cell.text).map(|part| name(&[part])).collect::<Result<_, _>>()
            }
            _ => name(&cells.iter().map(|it| it.text.as_str()).collect::<Vec<_>>())
                .map(|it| vec![it]),
        }
        .map(Some)
    }

    fn fill_word(
        &mut self,
        block: &Block,
        row: usize,
        word: &Word,
        next: Option<&Word>,
    ) -> Filling<Vec<String>> {
        let (written, is_quoted) = (word.written, word.written.text.starts_with('"'));
        if word.segments.is_empty() {
            return Ok(Some(vec![written.text.clone()]));
        }
        if !(is_quoted || matches!(written.role, Role::Value | Role::Wording)) {
            return self.names(block.header, row, word);
        }
        let Some(cells) = self.cells(block.header, row, word)? else { return Ok(None) };
        let next_unit =
            next.map(|it| it.written).filter(|it| matches!(it.role, Role::Coin | Role::Unit));
        let plain = |cell: &Filled| escaped(&cell.text).replace('{', "{{").replace('}', "}}");
        let text = match (written.role, &word.segments[..], next_unit) {
            (Role::Value, [_, Segment::Own(unit)], _) => {
                cells[0].expression(&(cells[0].digits(unit)? + unit))?
            }
            (Role::Value, _, Some(unit)) => cells[0].digits(&unit.text)?,
            (Role::Value, ..) => self.value(&cells[0], (written.span, row as u32), &block.words)?,
            (Role::Wording, ..) if is_quoted => joined(word, cells.iter().map(plain)),
            (Role::Wording, ..) => {
                format!("\"{}\"", joined(word, cells.iter().map(|it| escaped(&it.text))))
            }
            _ => {
                if let Some(cell) = cells.iter().find(|cell| cell.text.contains(['"', '\n'])) {
                    return Err(Diagnostic::error(
                        cell.span,
                        "here a cell can hold no quote and no line break",
                    ));
                }
                joined(word, cells.into_iter().map(|cell| cell.text))
            }
        };
        Ok(Some(vec![text]))
    }

    /// What each of a word's placeholders is filled with, unless one of them is empty.
    fn cells(&self, header: Header, row: usize, word: &Word) -> Filling<Vec<Filled>> {
        let cell = |(column, default): (usize, Option<&str>)| {
            let filled = |text: &str| Filled {
                text: text.to_owned(),
                decimal_comma: false,
                span: word.written.span,
            };
            Ok(self.filled(header, row, column)?.or_else(|| default.map(filled)))
        };
        holes(word).map(cell).collect()
    }

    /// The column to blame for a word. What is inside quotes is plain, and so never at fault.
    fn column_of(&self, header: Header, row: usize, word: &Word) -> usize {
        let is_filled = |column: &usize| !self.sheet(header).cell(row, *column).is_empty();
        let first = holes(word).map(|(column, _)| column).find(is_filled);
        first.filter(|_| !word.written.text.starts_with('"')).unwrap_or(0)
    }
}

pub fn holes<'a>(word: &Word<'a>) -> impl Iterator<Item = (usize, Option<&'a str>)> {
    word.segments.iter().filter_map(|segment| match *segment {
        Segment::Own(_) => None,
        Segment::Hole { column, default } => Some((column, default)),
    })
}

/// A word with these texts in place of its placeholders.
fn joined(word: &Word, mut texts: impl Iterator<Item = String>) -> String {
    if word.segments.is_empty() {
        return word.written.text.clone();
    }
    let part = |segment: &Segment| match segment {
        Segment::Own(text) => (*text).to_owned(),
        Segment::Hole { .. } => texts.next().unwrap_or_default(),
    };
    word.segments.iter().map(part).collect()
}
