//! Writing a block out for each of its rows, less the lines that empty cells take with them.

use std::sync::Arc;

use super::block::{Block, Line};
use super::words::Given;
use super::{Expander, blame};
use crate::diagnostic::Diagnostic;
use crate::source::{Expansion, Piece, Span};
use crate::syntax::{self, ast};

type Kept<'a> = Vec<(&'a Line<'a>, Vec<Given>)>;

impl Expander<'_, '_> {
    pub(super) fn write_rows(&mut self, block: &Block) -> Option<Arc<ast::Catalog>> {
        self.warn_of_fractions(block);
        let (header, mut text, mut pieces) = (block.header, String::new(), Vec::new());
        for &row in &block.rows {
            let (mut kept, mut is_sound) = (Vec::new(), true);
            for lines in block.lines.chunk_by(|_, next| next.depth > 0) {
                // A declaration with a bad cell goes whole, so that one mistake gives one error.
                let before = kept.len();
                if !self.keep(block, row, lines, &mut kept) {
                    kept.truncate(before);
                    is_sound = false;
                }
            }
            let is_tags = |line: &Line| line.declares_tags;
            if is_sound && kept.iter().all(|it| is_tags(it.0)) && !block.lines.iter().all(is_tags) {
                self.warn_of_idle_row(block, row);
            }
            for (line, words) in kept {
                let indent = "  ".repeat(line.depth);
                for comment in self.fill_comment(header, row, &line.doc).lines() {
                    text.extend([&indent, "# ", comment, "\n"]);
                }
                text += &indent;
                for Given { before, text: word, written, column } in words {
                    text += before;
                    pieces.push(Piece {
                        start: text.len() as u32,
                        end: (text.len() + word.len()) as u32,
                        written,
                        row: row as u32,
                        column: column as u32,
                    });
                    text += &word;
                }
                text.push('\n');
            }
            self.has_room(text.len(), block.span)?;
        }
        let expansion =
            Expansion { block: block.span, sheet: header.file, header: header.row, pieces };
        let file = self.add_text(text, expansion);
        let (tree, diagnostics) = syntax::parse_catalog(self.sources(), file);
        diagnostics.into_iter().for_each(|found| self.report.add(found));
        self.incomplete |= tree.unreadable;
        Some(Arc::new(tree))
    }

    /// Adds what is left of some lines of one depth, each with those that it owns. False if a cell is bad.
    fn keep<'a>(
        &mut self,
        block: &Block,
        row: usize,
        lines: &'a [Line<'a>],
        kept: &mut Kept<'a>,
    ) -> bool {
        let depth = lines.first().map_or(0, |line| line.depth);
        let starts_with = |line: &Line, word| line.words[0].written.text == word;
        let (mut is_sound, mut has_if) = (true, false);
        // The `if` lines that were left empty, and that stay only for an `else` with lines.
        let mut waiting = 0;
        for owner in lines.chunk_by(|_, next| next.depth > depth) {
            let (line, owned) = (&owner[0], &owner[1..]);
            if !starts_with(line, "else") {
                kept.truncate(kept.len() - std::mem::take(&mut waiting));
            } else if !has_if {
                continue;
            }
            let filled = self.fill_line(block, line, row).unwrap_or_else(|(written, error)| {
                is_sound = false;
                self.fail_in_cell(block.header, written, error)
            });
            has_if = filled.is_some();
            let Some(words) = filled else { continue };
            kept.push((line, words));
            let before = kept.len();
            is_sound &= self.keep(block, row, owned, kept);
            let stays = owned.is_empty() || depth == 0 || starts_with(line, "entry");
            waiting = if stays || kept.len() > before { 0 } else { waiting + 1 };
        }
        kept.truncate(kept.len() - waiting);
        is_sound
    }

    fn warn_of_idle_row(&mut self, block: &Block, row: usize) {
        let first = block.lines.iter().find(|line| !line.declares_tags);
        let words = first.into_iter().flat_map(|line| &line.words);
        let mut columns =
            words.flat_map(|word| super::words::holes(word).map(move |it| (word, it.0)));
        let is_empty =
            |(_, column): &(_, usize)| self.sheet(block.header).cell(row, *column).is_empty();
        let (written, column) = columns
            .find(is_empty)
            .map_or((block.span, 1), |(word, column)| (word.written.span, column));
        let span = Span::of_cell(block.header.file, row, column);
        let warning =
            Diagnostic::warning(span, "this row gives no declaration, since this cell is empty")
                .hint("fill the cell, or start the row with `#`");
        self.report.add(blame::in_cell(self.sources(), block.header.row, written, warning));
    }
}
