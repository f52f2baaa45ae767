//! A file as lines of tokens.

mod continued;
mod indent;
mod line;
mod quoted;
mod token;

use std::collections::VecDeque;

pub use continued::follow;
pub use line::{SourceLine, is_apart, on_one_line, spaced};
pub use token::{Role, Token, TokenKind, composed, is_name, tokens};

use super::{Dialect, limits};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Sources, Span};

pub struct Document<'s> {
    pub file: FileId,
    /// Blank lines and comments too. None, if the file is refused.
    pub lines: Vec<SourceLine<'s>>,
    /// Why the file is refused whole.
    pub refusal: Option<Diagnostic>,
    /// Warnings about its indentation.
    pub warnings: Vec<Diagnostic>,
    /// It is what the rows of a sheet gave.
    pub is_expansion: bool,
}

impl<'s> Document<'s> {
    pub fn new(sources: &'s Sources, file: FileId, dialect: Dialect) -> Self {
        let (lines, warnings, is_expansion) = (vec![], vec![], sources.expansion(file).is_some());
        let mut document = Self { file, lines, refusal: None, warnings, is_expansion };
        if let Some(problem) = sources.undecodable(file) {
            let span = Span { file, start: problem.offset, end: problem.offset };
            document.refusal = Some(Diagnostic::error(span, &problem.message).hint(problem.hint));
            return document;
        }
        let past_limit = sources.line_span(file, limits::LINES + 1);
        if (past_limit.start as usize) < sources.text(file).len() {
            let message = format!("this file is over the limit of {} lines", limits::LINES);
            let error = Diagnostic::error(past_limit, message).hint("split it into several files");
            return Self { refusal: Some(error), ..document };
        }
        let mut start = 0;
        let written = sources.text(file).split('\n').map(|text| {
            let line = SourceLine::new(file, start, text, dialect);
            start += text.len() as u32 + 1;
            line
        });
        let mut below: VecDeque<_> = written.collect();
        let mut unclosed = 0;
        while let Some(mut line) = below.pop_front() {
            if dialect == Dialect::Plays {
                line.start_in_plays();
            }
            continued::join(&mut line, &mut below, &mut unclosed);
            // A run of blank lines means no more than one does.
            if !(line.is_blank() && document.lines.last().is_none_or(SourceLine::is_blank)) {
                document.lines.push(line);
            }
        }
        document.warnings = indent::measure(&mut document.lines);
        if dialect == Dialect::Catalog {
            indent::lift_rows(&mut document.lines);
        }
        let mut comment = Vec::new();
        for line in &mut document.lines {
            let depth = (line.in_rows, line.is_indented());
            if line.is_comment() {
                comment.push((depth, line.comment_text()));
            } else {
                // An indented comment ends the declaration above. It does not describe the next.
                let own = comment.drain(..).filter(|(above, _)| *above <= depth);
                line.doc = own.map(|(_, text)| composed(text)).collect::<Vec<_>>().join("\n");
            }
        }
        document
    }

    /// The lines that hold more than a comment.
    pub fn code(&self) -> impl Iterator<Item = &SourceLine<'s>> {
        self.lines.iter().filter(|line| line.is_code())
    }

    pub fn opening_comment(&self) -> String {
        let comment = self.lines.iter().take_while(|line| line.is_comment());
        comment.map(|line| composed(line.comment_text())).collect::<Vec<_>>().join("\n")
    }
}
