//! A play file: its catalog, rows and plays.

use super::input::*;
use super::literal::whole_number;
use super::reader::{Lines, Reader, foreign_file, possible_names, unknown_start};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::source::Span;
use crate::syntax::ast::{Name, Play, PlayFile, Row, Spanned, Text};
use crate::syntax::text::{Document, Role, SourceLine, TokenKind};
use crate::syntax::words::{DECLARATIONS, PLAY_FILE, STEPS};

pub fn plays(document: &Document) -> (PlayFile, Vec<Diagnostic>) {
    let mut file = PlayFile { file: document.file, ..PlayFile::default() };
    if let Some(error) = foreign_file(document).or_else(|| not_a_play_file(document)) {
        return (file, vec![error]);
    }
    file.doc = document.opening_comment();
    let mut reader = Reader::default();
    let lines = reader.without_foreign_comments(document);
    let mut catalog_line = None;
    let mut rest = &lines[..];
    while let [first, below @ ..] = rest
        && !reader.has_given_up()
    {
        reader.broken = false;
        let keyword = reader.keyword(first);
        let belongs = |line: &&&SourceLine| match line.is_indented() {
            true => !PLAY_FILE.contains(&line.word(0)),
            false => keyword == Some("play") && STEPS.contains(&line.word(0)),
        };
        let (body, later) = below.split_at(below.iter().take_while(belongs).count());
        rest = later;
        match keyword {
            Some("play") => file.plays.push(reader.play(first, body)),
            Some("row") => file.rows.extend(reader.row(first)),
            Some(_) => match catalog_line.replace(first.span) {
                Some(earlier) => {
                    let error = Diagnostic::error(first.span, "a play file has one `catalog` line");
                    reader.report(error.label(earlier, "the first is here"));
                }
                None if reader.broken => {}
                None => file.catalog = reader.read(first, catalog_path),
            },
            // It may have been a row, which the plays will list.
            None => file.rows.extend(possible_names(first, 1).into_iter().next().map(|name| Row {
                name,
                text: None,
                declarations: Vec::new(),
                line: first.line(),
                broken: true,
            })),
        }
        if keyword != Some("play")
            && !reader.broken
            && let Some(stray) = body.first()
        {
            reader.report(outside_a_play(stray));
        }
    }
    if catalog_line.is_none() && !reader.has_given_up() {
        let start = Span { file: document.file, ..Span::default() };
        let span = lines.first().map_or(start, |line| line.span);
        let error = Diagnostic::error(span, "this file names no catalog");
        reader.report(error.hint("start it with a line such as `catalog game.ledger`"));
    }
    if reader.has_given_up() {
        file.catalog = None;
    }
    (file, reader.finish(document))
}

impl Reader {
    /// The keyword that a first line starts with, or seems to have meant.
    fn keyword(&mut self, first: &SourceLine) -> Option<&'static str> {
        let known = PLAY_FILE.iter().copied().find(|keyword| *keyword == first.word(0));
        if known.is_some() && first.is_indented() {
            let message = format!("a `{}` line cannot be indented", first.word(0));
            self.report(Diagnostic::error(first.span, message).hint("start it at the left edge"));
        } else if STEPS.contains(&first.word(0)) {
            self.report(outside_a_play(first));
        } else if known.is_none() {
            self.report(unknown_start(first, "a line of a play file", PLAY_FILE));
        }
        known.or_else(|| did_you_mean(first.word(0), PLAY_FILE.iter().copied()))
    }

    fn row(&mut self, line: &SourceLine) -> Option<Row> {
        let parsed = self.read(line, |input| {
            take(input, Role::Keyword, |_| true)?;
            let row = name(input, "the row")?;
            let has_text = input.first().is_some_and(|token| token.kind == TokenKind::Text);
            let text = has_text.then(|| text(input, "the row's text")).transpose()?;
            let declarations =
                if input.is_empty() { Vec::new() } else { names(input, "a declaration")? };
            Ok((row, text, declarations))
        });
        let guessed = || Some((possible_names(line, 1).into_iter().next()?, None, Vec::new()));
        let (name, text, declarations) = parsed.or_else(guessed)?;
        Some(Row { name, text, declarations, line: line.line(), broken: self.broken })
    }

    fn play(&mut self, first: &SourceLine, body: Lines) -> Play {
        let (rows, title, seeds) = self.read(first, play_line).unwrap_or_else(|| {
            let rows = first.tokens[1..].iter().take_while(|token| token.is_name());
            let has_title = first.tokens.iter().any(|token| token.text.starts_with(['"', '“']));
            let rows = rows.filter(|_| has_title).map(name_of).collect();
            (rows, Text { text: first.spaced(), span: first.span }, None)
        });
        if let Some(stray) = body.iter().find(|line| !line.is_indented()) {
            let message = format!("this `{}` line is not indented", stray.word(0));
            let error = Diagnostic::error(stray.tokens[0].span, message);
            self.report(error.label(first.span, "indent it, to make it part of this"));
        }
        let steps = self.steps(body);
        let span = first.span.to(body.last().map_or(first.span, |last| last.span));
        let (doc, line) = (first.doc.clone(), first.line());
        Play { rows, title, seeds, steps, doc, line, span, broken: self.broken }
    }
}

fn catalog_path(input: &mut Input) -> Parsed<Text> {
    need(input, "catalog")?;
    match take(input, Role::Plain, |token| token.kind == TokenKind::Path) {
        Ok(path) if path.text.starts_with(char::is_whitespace) => {
            let space = path.text.chars().take(1).collect::<String>();
            let span = Span { end: path.span.start + space.len() as u32, ..path.span };
            Err(super::complaint::stray(&space, span).into())
        }
        Ok(path) => Ok(Text { text: path.text.to_owned(), span: path.span }),
        Err(_) if input.is_empty() => Err(super::complaint::expected(input, "a path")),
        Err(_) => exact_text(input, "a path"),
    }
}

fn play_line(input: &mut Input) -> Parsed<(Vec<Name>, Text, Option<Spanned<u64>>)> {
    take(input, Role::Keyword, |_| true)?;
    note_name(input, "a row");
    let rows = if name_ahead(input, 0) { names(input, "a row")? } else { Vec::new() };
    let title = text(input, "a title")?;
    let seeds = after(input, "over", |input| {
        let count = whole_number(input)?;
        one_of(input, &[("seeds", ()), ("seed", ())]).map(|_| count)
    })?;
    Ok((rows, title, seeds))
}

fn outside_a_play(line: &SourceLine) -> Diagnostic {
    Diagnostic::error(line.span, "this line is not in a play")
        .hint("steps are indented under a line such as `play \"A title\"`")
}

fn not_a_play_file(document: &Document) -> Option<Diagnostic> {
    let starts = || document.code().filter(|line| !line.is_indented());
    if starts().any(|line| PLAY_FILE.contains(&line.word(0))) {
        return None;
    }
    let declaration = starts().find(|line| DECLARATIONS.contains(&line.word(0)))?;
    let error = Diagnostic::error(declaration.span, "this looks like a catalog, not a play file");
    Some(error.hint("the name of a catalog ends in `.ledger`"))
}
