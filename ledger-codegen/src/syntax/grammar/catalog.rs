//! A catalog file: where each declaration starts and ends.

use super::block::Place;
use super::declaration::{block_kind, broken_first_line, first_line};
use super::effect::is_modifier;
use super::reader::{Lines, Reader, foreign_file, possible_names, unknown_start};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::syntax::ast::*;
use crate::syntax::text::{Document, SourceLine, Token, TokenKind};
use crate::syntax::words::{self, DECLARATIONS, STATEMENTS};

pub fn catalog(document: &Document) -> (Catalog, Vec<Diagnostic>) {
    let mut catalog = Catalog { file: document.file, ..Catalog::default() };
    if let Some(error) = foreign_file(document).or_else(|| not_a_catalog(document)) {
        return (Catalog { unreadable: true, ..catalog }, vec![error]);
    }
    catalog.doc = document.opening_comment();
    let mut reader = Reader::default();
    reader.is_expansion = document.is_expansion;
    let routines = document.code().filter(|line| line.word(0) == "routine");
    reader.routines = routines.map(|line| line.word(1).to_owned()).collect();
    let lines = reader.without_foreign_comments(document);
    catalog.items = reader.items(&lines);
    catalog.unreadable = reader.has_given_up();
    (catalog, reader.finish(document))
}

impl Reader {
    pub(super) fn items(&mut self, mut rest: Lines) -> Vec<Item> {
        let mut items = Vec::new();
        let mut was_indented = false;
        while let [first, below @ ..] = rest
            && !self.has_given_up()
        {
            self.broken = false;
            let is_indented = first.is_indented();
            if is_indented && !was_indented && is_declaration(first) {
                let error = Diagnostic::error(first.span, "a declaration cannot be indented");
                self.report(error.hint("start it at the left edge"));
            }
            was_indented = is_indented;
            let count = match is_given_a_body(first, below) {
                _ if first.starts_rows() => below.iter().take_while(|line| line.in_rows).count(),
                true => below.iter().take_while(|line| line.is_indented()).count(),
                false => (0..below.len()).take_while(|at| belongs(first, &below[*at..])).count(),
            };
            let (body, later) = below.split_at(count);
            items.push(self.item(first, body));
            if is_given_a_body(first, below) {
                // Any of them may be a declaration after all, so its names are not reported as unknown.
                items.extend(body.iter().filter(|line| is_declaration(line)).map(|line| {
                    let kind = ItemKind::Error(possible_names(line, 1));
                    Item {
                        texts: Vec::new(),
                        kind,
                        doc: String::new(),
                        line: line.line(),
                        span: line.span,
                        broken: true,
                    }
                }));
            }
            rest = later;
        }
        items
    }

    fn item(&mut self, first: &SourceLine, body: Lines) -> Item {
        let keyword = keyword_of(first);
        let mut kind = match keyword {
            Some(keyword) if keyword == first.word(0) => {
                let (kind, old_names) =
                    self.read_renamed(first, |input| first_line(input, keyword));
                match kind {
                    Some(kind) => self.with_old_names(kind, old_names),
                    None => broken_first_line(first, keyword),
                }
            }
            _ if first.is_indented() => {
                let error = Diagnostic::error(first.span, "this line belongs to no declaration");
                self.report(error.hint("an indented line belongs to the unindented one above it"));
                ItemKind::Error(possible_names(first, 0))
            }
            _ => {
                self.report(unknown_start(first, "a declaration", DECLARATIONS));
                match keyword {
                    Some("include" | "rows") => ItemKind::BrokenInclude,
                    Some("space") => ItemKind::Space(None),
                    _ => ItemKind::Error(possible_names(first, 0)),
                }
            }
        };
        let is_described = words::DESCRIBED.contains(&first.word(0));
        let is_text = |line: &&SourceLine| is_described && words::TEXTS.contains(&line.word(0));
        let (texts, rest): (Vec<_>, Vec<_>) = body.iter().copied().partition(is_text);
        if let Some(stray) = body.iter().find(|line| !line.is_indented() && !first.starts_rows()) {
            let message = format!("this `{}` line is not indented", stray.word(0));
            let error = Diagnostic::error(stray.tokens[0].span, message);
            self.report(error.label(first.span, "indent it, to make it part of this"));
            give_up_body(&mut kind, body, stray);
        } else {
            self.fill(&mut kind, first, &rest);
        }
        let texts = self.texts_under(&texts);
        let span = first.span.to(body.last().map_or(first.span, |last| last.span));
        Item { kind, texts, doc: first.doc.clone(), line: first.line(), span, broken: self.broken }
    }

    /// Reads the lines under a first line into what it declares.
    fn fill(&mut self, item: &mut ItemKind, first: &SourceLine, lines: Lines) {
        match item {
            ItemKind::Declaration(_, Declaration::Block { kind, members, .. }) => {
                *members = self.members(*kind, false, lines);
            }
            ItemKind::Extend { kind, members, .. } => *members = self.members(*kind, true, lines),
            ItemKind::Declaration(_, Declaration::Routine { body, .. }) => {
                *body = self.statements(lines, Place::new(1, &[]));
            }
            ItemKind::ExtendChoice(_, members) => *members = self.added_members(first, lines),
            ItemKind::Rows(_) if first.in_rows => {}
            ItemKind::Rows(rows) => self.fill_rows(rows, first, lines),
            ItemKind::Error(_) => {
                if let Some(kind) =
                    kind_of(first).filter(|_| keyword_of(first) == Some(first.word(0)))
                {
                    self.members(kind, true, lines);
                }
            }
            _ if lines.is_empty() || self.broken => {}
            _ => self.report(takes_no_lines(first, lines[0])),
        }
    }

    fn with_old_names(&mut self, mut item: ItemKind, old_names: Vec<Name>) -> ItemKind {
        match &mut item {
            ItemKind::Declaration(declared, Declaration::Choice(members)) => {
                let first = members.first().map_or(u32::MAX, |member| member.name.span.start);
                let (own, rest) = old_names.into_iter().partition(|old| old.span.start < first);
                declared.was = self.only_old_name(own);
                self.rename_each(members, rest);
            }
            ItemKind::Declaration(declared, _) => declared.was = self.only_old_name(old_names),
            ItemKind::Tags { names, .. } | ItemKind::Stages(names) => {
                self.rename_each(names, old_names)
            }
            _ => {
                if let Some(old) = old_names.first() {
                    let message = "this line declares no name, so it cannot say `was`";
                    self.report(Diagnostic::error(old.span, message));
                }
            }
        }
        item
    }

    /// Each `was` is for the name before it.
    pub(super) fn rename_each(&mut self, names: &mut [Declared], old_names: Vec<Name>) {
        for old in old_names {
            let before = names.partition_point(|new| new.name.span.start < old.span.start);
            let was = &mut names[before.saturating_sub(1)].was;
            *was = self.only_old_name(was.take().into_iter().chain([old]).collect());
        }
    }

    /// The lines of code, less those that are comments in another language, which are reported.
    pub(super) fn without_foreign_comments<'a, 's>(
        &mut self,
        document: &'a Document<'s>,
    ) -> Vec<&'a SourceLine<'s>> {
        let (comments, lines): (Vec<_>, _) =
            document.code().partition(|line| matches!(line.word(0), "//" | ";"));
        for line in comments {
            let message = format!("`{}` does not start a comment", line.word(0));
            self.report(Diagnostic::error(line.tokens[0].span, message).hint("write `#`"));
        }
        lines
    }
}

/// The keyword that a line starts with, or seems to have meant.
fn keyword_of(line: &SourceLine) -> Option<&'static str> {
    let known = DECLARATIONS.iter().copied().find(|keyword| *keyword == line.word(0));
    known.or_else(|| did_you_mean(line.word(0), DECLARATIONS.iter().copied()))
}

/// What kind of lines a first line has under it.
fn kind_of(first: &SourceLine) -> Option<BlockKind> {
    match keyword_of(first)? {
        "extend" => block_kind(first.word(1)),
        keyword => block_kind(keyword),
    }
}

fn is_declaration(line: &SourceLine) -> bool {
    let is_named = |token: &Token| token.is_name() || token.kind == TokenKind::Text;
    DECLARATIONS.contains(&line.word(0))
        && (line.tokens.get(1).is_some_and(is_named)
            || (line.word(0) == "rate" && line.tokens.len() == 2)
            || (line.word(0) == "space" && line.word(1).starts_with(|c: char| c.is_ascii_digit())))
        && !is_modifier(line)
}

/// Whether a declaration of one line was written as if it held the indented lines below it.
fn is_given_a_body(first: &SourceLine, below: Lines) -> bool {
    let Some(line) = below.first().filter(|line| line.is_indented()) else { return false };
    let seems_a_property = match (first.word(0), line.word(0)) {
        ("tags", "tags") => false,
        (_, "tags") | ("item", "stat" | "pool" | "damage") => true,
        _ => !is_declaration(line),
    };
    seems_a_property
        && !first.starts_rows()
        && !first.is_indented()
        && is_declaration(first)
        && kind_of(first).is_none()
}

fn takes_no_lines(first: &SourceLine, line: &SourceLine) -> Diagnostic {
    let keyword = first.word(0);
    let but = if words::DESCRIBED.contains(&keyword) { " but `label` and `text`" } else { "" };
    let error = Diagnostic::error(line.span, format!("`{keyword}` takes no lines under it{but}"));
    if first.word(0) == "item" && line.word(0) != "stack" {
        error.hint("an item is only a count: its tags, modifiers and rules belong in an effect")
    } else if is_declaration(line) {
        error.hint("if this is a declaration of its own, start it at the left edge")
    } else {
        error.label(first.span, "write all of it on this line")
    }
}

/// Whether the first of these lines is part of a declaration, even if its indent says otherwise.
fn belongs(first: &SourceLine, lines: Lines) -> bool {
    let (line, next) = (lines[0], lines.get(1));
    let word = line.word(0);
    let Some(kind) = kind_of(first) else { return line.is_indented() && !is_declaration(line) };
    // These two start both a declaration and a line of one.
    match (word, line.is_indented()) {
        ("tags", true) => true,
        ("tags", false) => {
            let is_under = |next: &&SourceLine| next.is_indented() && !is_declaration(next);
            words::members(kind).contains(&word) && next.is_some_and(is_under)
        }
        ("draw", true) => {
            kind == BlockKind::Draw || next.is_none_or(|next| next.word(0) != "entry")
        }
        ("draw", false) => words::holds_statements(kind) && matches!(line.word(2), "for" | "when"),
        (_, true) => !is_declaration(line),
        (_, false) if DECLARATIONS.contains(&word) => false,
        (_, false) if kind == BlockKind::Thing => {
            let parts = [kind, BlockKind::Ability, BlockKind::Effect];
            parts.iter().any(|part| words::members(*part).contains(&word))
                || STATEMENTS.contains(&word)
                || is_modifier(line)
        }
        (_, false) => {
            words::members(kind).contains(&word)
                || (words::holds_statements(kind) && STATEMENTS.contains(&word))
                || (kind == BlockKind::Effect && is_modifier(line))
        }
    }
}

/// With an indent lost, nobody can tell which block holds which line, so none of them is read.
fn give_up_body(item: &mut ItemKind, lines: Lines, stray: &SourceLine) {
    let line = stray.line();
    match item {
        ItemKind::Declaration(_, Declaration::Block { members, .. })
        | ItemKind::Extend { members, .. } => {
            let names = lines.iter().flat_map(|line| possible_names(line, 1)).collect();
            members.push(Member { kind: MemberKind::Error(names), doc: String::new(), line });
        }
        ItemKind::Declaration(_, Declaration::Routine { body, .. }) => {
            body.push(Statement { kind: StatementKind::Error, when: None, line });
        }
        _ => {}
    }
}

fn not_a_catalog(document: &Document) -> Option<Diagnostic> {
    let mut starts = document.code().filter(|line| !line.is_indented());
    if starts.any(|line| is_declaration(line) && line.word(0) != "include") {
        return None;
    }
    if let Some(entry) = document.code().find(|line| starts_with_date(line)) {
        let message = "this looks like an accounting journal, not a catalog of game rules";
        let hint = "the accounting tool called Ledger also names its files `.ledger`";
        return Some(Diagnostic::error(entry.span, message).hint(hint));
    }
    let play = document.code().find(|line| !line.is_indented() && line.word(0) == "play")?;
    let error = Diagnostic::error(play.span, "this looks like a play file, not a catalog");
    Some(error.hint("the name of a play file ends in `.play`"))
}

fn starts_with_date(line: &SourceLine) -> bool {
    let touching = line.tokens.windows(2).take_while(|pair| pair[0].touches(&pair[1])).count();
    let word: String = line.tokens[..=touching].iter().map(|token| token.text).collect();
    let parts: Vec<_> = word.split(['-', '/', '.', '=']).take(3).collect();
    parts.len() == 3 && parts.iter().all(|part| part.parse::<u16>().is_ok())
}
