//! Running a line's parser, and keeping what went wrong.

use std::collections::HashSet;

use super::complaint;
use super::input::*;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::Name;
use crate::syntax::text::{Document, Role, SourceLine, Token, TokenKind};
use crate::syntax::{Continuations, limits};

pub type Lines<'a, 's> = &'a [&'a SourceLine<'s>];

#[derive(Default)]
pub struct Reader {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    /// The names of the file's routines, which may be keywords too.
    pub routines: HashSet<String>,
    /// A line has failed since this was last cleared.
    pub broken: bool,
    /// The text is what rows gave, where empty cells can leave a block with no lines.
    pub is_expansion: bool,
}

impl Reader {
    pub fn report(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.is_error();
        self.broken |= is_error;
        self.errors += usize::from(is_error);
        if !self.has_given_up() {
            self.diagnostics.push(diagnostic);
        } else if is_error && self.errors == limits::ERRORS + 1 {
            let message = format!("there are over {} errors in this file", limits::ERRORS);
            let error = Diagnostic::error(diagnostic.span, message);
            self.diagnostics.push(error.hint("the rest of it was not read"));
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.errors > limits::ERRORS
    }

    /// Everything that was reported, in the order of the text.
    pub fn finish(mut self, document: &Document) -> Vec<Diagnostic> {
        self.diagnostics.extend(document.warnings.iter().cloned());
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        self.diagnostics
    }

    /// Reads a whole line, or reports its first mistake.
    pub fn read<T>(
        &mut self,
        line: &SourceLine,
        parser: impl Fn(&mut Input) -> Parsed<T>,
    ) -> Option<T> {
        self.read_tokens(line, &line.tokens, parser)
    }

    /// Reads a line on which `was Old` may stand anywhere, and gives each `Old` too.
    pub fn read_renamed<T>(
        &mut self,
        line: &SourceLine,
        parser: impl Fn(&mut Input) -> Parsed<T>,
    ) -> (Option<T>, Vec<Name>) {
        let mut old_names = Vec::new();
        let mut kept = Vec::new();
        let mut tokens = line.tokens.iter().peekable();
        while let Some(token) = tokens.next() {
            match tokens.next_if(|old| token.text == "was" && old.is_name()) {
                Some(old) => {
                    token.role.set(Role::Keyword);
                    old.role.set(Role::Plain);
                    old_names.push(name_of(old));
                }
                None => kept.push(token),
            }
        }
        let copies: Vec<Token> = kept.iter().copied().cloned().collect();
        let parsed = self.read_tokens(line, &copies, parser);
        kept.iter().zip(&copies).for_each(|(token, copy)| token.role.set(copy.role.get()));
        (parsed, old_names)
    }

    /// The one `Old` of a line that declares one name.
    pub fn only_old_name(&mut self, old_names: Vec<Name>) -> Option<Name> {
        if let [first, second, ..] = &old_names[..] {
            let error = Diagnostic::error(second.span, "this line says `was` twice");
            self.report(error.label(first.span, "first here"));
        }
        old_names.into_iter().next()
    }

    fn read_tokens<T>(
        &mut self,
        line: &SourceLine,
        tokens: &[Token],
        parser: impl Fn(&mut Input) -> Parsed<T>,
    ) -> Option<T> {
        if self.has_given_up() {
            return None;
        }
        if line.too_long {
            let message = format!("this line is over the limit of {} bytes", limits::LINE_BYTES);
            self.report(Diagnostic::error(line.span, message));
            return None;
        }
        if let Some((at, space)) = line.margin.char_indices().find(|(_, c)| !" \t".contains(*c)) {
            let start = line.span.start - (line.margin.len() - at) as u32;
            let span = Span { start, end: start + space.len_utf8() as u32, ..line.span };
            self.report(complaint::stray(&space.to_string(), span));
        }
        if !(line.in_rows || line.starts_rows())
            && let Err(error) = refuse_placeholders(tokens)
        {
            self.report(error);
            return None;
        }
        if let Some(cell) = &line.continuations {
            cell.get_or_init(|| continuations(tokens, &parser));
        }
        // A stray character before the bracket, such as a lone quote, is the likelier mistake.
        if let Some(open) = line.unclosed
            && !tokens.iter().any(|it| it.kind == TokenKind::Stray && it.span.start < open.start)
        {
            let error = Diagnostic::error(open, "this bracket is never closed");
            self.report(error.hint("a line goes on over the next until its `)`"));
            return None;
        }
        if let Ok(parsed) = attempt(tokens, State::default(), &parser) {
            self.check_commas(tokens);
            return Some(parsed);
        }
        let explain = |no_coin| attempt(tokens, State { no_coin, ..noting() }, &parser).err();
        let error = explain(None)?;
        // A misspelt keyword after a number reads as a coin, and the line then fails further on.
        let coin = tokens.iter().rfind(|token| token.role.get() == Role::Coin);
        let misspelt = coin.and_then(|coin| {
            let error = explain(Some(coin.span))?;
            let has_guess = error.hints.iter().any(|hint| hint.starts_with("did you mean"));
            (error.span == coin.span && has_guess).then_some(error)
        });
        self.report(misspelt.unwrap_or(error));
        None
    }

    /// In a list of any length, `0,5, 1,5` is valid, and probably not four numbers.
    fn check_commas(&mut self, tokens: &[Token]) {
        if !tokens.iter().any(|token| matches!(token.text, "table" | "levels" | "min" | "max")) {
            return;
        }
        let mut commas = tokens.windows(3).filter(|three| three[1].text == ",");
        let is_spaced = commas.any(|three| !three[1].touches(&three[2]));
        let is_tight = |at: usize| match tokens.get(at..at + 3) {
            Some([whole, comma, fraction]) => complaint::is_tight_comma([whole, comma, fraction]),
            _ => false,
        };
        let is_pair =
            |&at: &usize| is_tight(at) && !is_tight(at + 2) && (at < 2 || !is_tight(at - 2));
        if is_spaced && let Some(at) = (0..tokens.len()).find(is_pair) {
            let (whole, fraction) =
                (complaint::shown(&tokens[at]), complaint::shown(&tokens[at + 2]));
            let message = format!("`{whole},{fraction}` is read as two numbers");
            let warning = Diagnostic::warning(tokens[at].span.to(tokens[at + 2].span), message);
            self.report(warning.hint(format!(
                "for a decimal comma write `{whole}.{fraction}`, and for two `{whole}, {fraction}`"
            )));
        }
    }
}

/// Whether a line would be read with no mistake.
pub fn accepts<T>(line: &SourceLine, parser: impl Fn(&mut Input) -> Parsed<T>) -> bool {
    attempt(&line.tokens, State::default(), &parser).is_ok()
}

pub fn attempt<T>(
    tokens: &[Token],
    state: State,
    parser: &impl Fn(&mut Input) -> Parsed<T>,
) -> Result<T, Diagnostic> {
    let mut input = input(tokens, state);
    match (parser(&mut input), input.first()) {
        (Err(Failure::Mistake(error)), _) => Err(*error),
        (_, Some(found)) => Err(complaint::left_over(&input, found)),
        (Ok(parsed), None) => Ok(parsed),
        (Err(Failure::Absent), None) => {
            Err(Diagnostic::error(here(&input), "this line ends too soon"))
        }
    }
}

pub fn refuse_placeholders(tokens: &[Token]) -> Result<(), Diagnostic> {
    let Some(found) = tokens.iter().find(|token| token.is_placeholder()) else { return Ok(()) };
    let message = format!("`{}` has braces, which name a column", complaint::shown(found));
    let error = Diagnostic::error(found.span, message).hint("a column is named only under `rows`");
    Err(error.hint("a block is the lines indented under its header"))
}

fn noting() -> State {
    State { takes_notes: true, ..State::default() }
}

/// What a parser looked for once it had read all the tokens.
fn continuations<T>(tokens: &[Token], parser: impl Fn(&mut Input) -> Parsed<T>) -> Continuations {
    let mut input = input(tokens, noting());
    let _ = parser(&mut input);
    let at_end = input.state.tried.iter().filter(|(left, _)| *left == 0).map(|(_, word)| *word);
    let keywords = at_end.filter(|word| word.starts_with(char::is_alphabetic)).collect();
    Continuations { keywords, name: input.state.name_tried }
}

/// The words of a broken line, from a token on, that may be names it meant to declare.
pub fn possible_names(line: &SourceLine, from: usize) -> Vec<Name> {
    line.tokens.iter().skip(from).filter(|token| token.is_name()).map(name_of).collect()
}

/// The error for a line whose first word starts nothing here. `what` is "a declaration" or such.
pub fn unknown_start(line: &SourceLine, what: &str, keywords: &[&str]) -> Diagnostic {
    let first = &line.tokens[0];
    if let Some(stray) = line.tokens.iter().take(2).find(|token| token.kind == TokenKind::Stray) {
        return complaint::stray(stray.text, stray.span);
    }
    let message = format!("`{}` does not start {what}", complaint::shown(first));
    let error = Diagnostic::error(first.span, message);
    if line.word(1) == "=" && keywords.contains(&"let") {
        return error.hint("start with `let` to name a value, or `set` to change one");
    }
    let error = error.suggest(first.text, keywords.iter().copied());
    match first.text {
        _ if !error.hints.is_empty() => error,
        "elif" | "elseif" | "elsif" => error.hint("write `else if`"),
        _ => error.hint(format!("a line here starts with {}", listed(keywords.iter().copied()))),
    }
}

/// A file that is something else altogether gets one error.
pub fn foreign_file(document: &Document) -> Option<Diagnostic> {
    if document.refusal.is_some() {
        return document.refusal.clone();
    }
    let is_marker = |line: &&SourceLine| (0..7).all(|index| line.word(index) == "<");
    let marker = document.code().find(is_marker)?;
    let error = Diagnostic::error(marker.span, "this file has an unresolved merge conflict");
    Some(error.hint("keep one side, and delete the marker lines"))
}
