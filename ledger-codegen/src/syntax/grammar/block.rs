//! Statements in blocks, where `if`, `else`, the loops and their like own the lines indented deeper.

use super::expr::{expr, placeholder};
use super::input::*;
use super::loops::loop_header;
use super::reader::{Lines, Reader, accepts, possible_names, unknown_start};
use super::statement::{call, statement};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{Branch, Expr, Statement, StatementKind};
use crate::syntax::limits;
use crate::syntax::text::{Role, SourceLine};
use crate::syntax::words::{BLOCKS, STATEMENTS, members};

/// Where a block stands.
#[derive(Clone, Copy)]
pub struct Place {
    /// The depth of its lines in the file's layout.
    depth: usize,
    nesting: usize,
    else_ifs: usize,
    /// The other keywords that could start a line here.
    members: Words,
}

impl Place {
    pub fn new(depth: usize, members: Words) -> Self {
        Self { depth, nesting: 0, else_ifs: 0, members }
    }
}

impl Reader {
    pub(super) fn statements(&mut self, mut lines: Lines, place: Place) -> Vec<Statement> {
        let mut statements = Vec::new();
        while let Some(&line) = lines.first() {
            line.depth.set(place.depth);
            let (kind, when) = match line.word(0) {
                _ if self.is_call(line) => self.one_line(&mut lines, place),
                "if" => (self.conditional(&mut lines, place), None),
                "for" | "repeat" | "ask" | "together" | "afterwards" => {
                    (self.repetition(&mut lines, place), None)
                }
                "else" => {
                    let error = Diagnostic::error(line.tokens[0].span, "this `else` has no `if`");
                    self.report(error.hint("an `else` has the same indent as its `if`"));
                    self.pass_over(&mut lines, place);
                    (StatementKind::Error, None)
                }
                _ => self.one_line(&mut lines, place),
            };
            statements.push(Statement { kind, when, line: line.line() });
        }
        statements
    }

    /// Whether a line calls a routine. One that is named like a keyword needs its bracket to touch.
    pub(super) fn is_call(&self, line: &SourceLine) -> bool {
        let [first, open, ..] = &line.tokens[..] else { return false };
        if open.text != "(" || !first.is_name() {
            return false;
        }
        let takes_value = [
            "deal",
            "heal",
            "remove",
            "trigger",
            "interrupt",
            "revive",
            "return",
            "scale",
            "reduce",
            "add",
            "repeat",
            "cooldown",
            "cast",
            "channel",
            "requires",
            "lasts",
            "stacks",
            "every",
        ];
        if !takes_value.contains(&first.text) {
            let is_member = BLOCKS.iter().any(|(_, kind)| members(*kind).contains(&first.text));
            return !(is_member || STATEMENTS.contains(&first.text)) || accepts(line, call);
        }
        let cannot_be_value = || !accepts(line, value_after_keyword);
        first.touches(open)
            && accepts(line, call)
            && (self.routines.contains(first.text) || cannot_be_value())
    }

    fn one_line(&mut self, lines: &mut Lines, place: Place) -> (StatementKind, Option<Expr>) {
        let line = lines[0];
        let parsed = if self.is_call(line) {
            self.read(line, call)
        } else if STATEMENTS.contains(&line.word(0)) {
            self.read(line, statement)
        } else {
            let keywords = [place.members, STATEMENTS].concat();
            self.report(unknown_start(line, "a statement", &keywords));
            self.pass_over(lines, place);
            return (broken_statement(line), None);
        };
        *lines = &lines[1..];
        parsed.unwrap_or_else(|| (broken_statement(line), None))
    }

    fn conditional(&mut self, lines: &mut Lines, mut place: Place) -> StatementKind {
        let indent = lines[0].indent;
        let (mut branches, mut otherwise) = (Vec::new(), None);
        while let Some(&line) = lines.first()
            && otherwise.is_none()
            && (branches.is_empty() || (line.word(0) == "else" && line.indent == indent))
        {
            line.depth.set(place.depth);
            let condition = self.read(line, |input| {
                eat(input, "else");
                after(input, "if", expr)
            });
            place.else_ifs += usize::from(!branches.is_empty() && line.word(1) == "if");
            if place.else_ifs > limits::ELSE_IFS {
                let limit = limits::ELSE_IFS;
                let message = format!("this chain is over the limit of {limit} `else if` lines");
                self.report(
                    Diagnostic::error(line.span, message).hint("use a `table`, or split it"),
                );
                let is_part = |l: &&&SourceLine| l.indent > indent || l.word(0) == "else";
                *lines = &lines[lines.iter().take_while(is_part).count()..];
                return StatementKind::Error;
            }
            let body = self.owned(lines, place, condition.is_some());
            let branch = Branch { line: line.line(), body };
            match condition {
                Some(None) => otherwise = Some(branch),
                read => branches.push((read.flatten().unwrap_or(placeholder(line.span)), branch)),
            }
        }
        StatementKind::If { branches, otherwise }
    }

    fn repetition(&mut self, lines: &mut Lines, place: Place) -> StatementKind {
        let header = self.read(lines[0], loop_header);
        let statements = self.owned(lines, place, header.is_some());
        let mut kind = header.unwrap_or(StatementKind::Error);
        if let StatementKind::Repeat { body, .. }
        | StatementKind::For { body, .. }
        | StatementKind::Together(body)
        | StatementKind::Afterwards(body)
        | StatementKind::Ask { body, .. } = &mut kind
        {
            *body = statements;
        }
        kind
    }

    /// Moves past a header and the lines that it owns, and reads those.
    fn owned(&mut self, lines: &mut Lines, place: Place, is_sound: bool) -> Vec<Statement> {
        let header = lines[0];
        let count = lines[1..].iter().take_while(|line| line.indent > header.indent).count();
        let body = &lines[1..=count];
        *lines = &lines[count + 1..];
        if body.is_empty() && is_sound && !self.is_expansion {
            let message = format!("this `{}` has no statements under it", header.word(0));
            let error = Diagnostic::error(header.span, message);
            let error = error.hint("indent them deeper than this line");
            self.report(match lines.is_empty() && !place.members.is_empty() {
                true => error.hint("a property or a modifier cannot be inside a block"),
                false => error,
            });
        }
        if place.nesting == limits::BLOCK_NESTING {
            if is_sound {
                let limit = limits::BLOCK_NESTING;
                let message = format!("this block is nested deeper than the limit of {limit}");
                let error = Diagnostic::error(header.span, message);
                self.report(error.hint("move part of it into a routine"));
            }
            return Vec::new();
        }
        self.statements(body, Place { depth: place.depth + 1, nesting: place.nesting + 1, ..place })
    }

    /// Moves past a line that may have been an `if`, with what it would have owned.
    fn pass_over(&mut self, lines: &mut Lines, place: Place) {
        self.owned(lines, place, false);
        while lines.first().is_some_and(|line| line.word(0) == "else") {
            self.owned(lines, place, false);
        }
    }
}

/// A `let` whose name can be made out still declares it.
pub fn broken_statement(line: &SourceLine) -> StatementKind {
    let assigns = line.word(1) == "=" || line.word(2) == "=";
    let is_let = line.word(0) == "let" || (line.word(0) != "set" && assigns);
    let mut names = possible_names(line, usize::from(line.word(1) != "=")).into_iter();
    match names.next().filter(|_| is_let) {
        Some(name) => StatementKind::Let(name, placeholder(line.span)),
        None => StatementKind::Error,
    }
}

fn value_after_keyword(input: &mut Input) -> Parsed<()> {
    take(input, Role::Keyword, |_| true)?;
    expr(input)?;
    after(input, "when", expr).map(drop)
}
