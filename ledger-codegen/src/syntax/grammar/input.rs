//! The stream that a line's parser reads, and the smallest parsers.

use winnow::combinator::{opt, separated};
use winnow::error::ParserError;
use winnow::prelude::*;
use winnow::stream::{Stateful, TokenSlice};

use super::complaint::expected;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{Name, Spanned, Text};
use crate::syntax::limits;
use crate::syntax::text::{Role, Token, TokenKind, composed};

pub type Input<'t> = Stateful<TokenSlice<'t, Token<'t>>, State>;
pub type Parsed<T> = Result<T, Failure>;
pub type Words = &'static [&'static str];

#[derive(Clone, Debug, Default)]
pub struct State {
    /// The keywords that may follow an expression here, and so are not coins or tags.
    pub stops: Words,
    pub follower: Follower,
    /// Whether to fill `tried`. It costs time, so a line is first read without.
    pub takes_notes: bool,
    /// The keywords that were looked for, each with the number of tokens that were left.
    pub tried: Vec<(usize, &'static str)>,
    /// What a name was looked for as, at the end of the line.
    pub name_tried: Option<&'static str>,
    /// A word that is not to be read as a coin.
    pub no_coin: Option<Span>,
    pub in_origin: bool,
    pub nesting: usize,
    pub operators: usize,
}

/// What can follow an expression here with no keyword in between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Follower {
    #[default]
    Nothing,
    Happening,
    Condition,
    Entity,
}

#[derive(Debug)]
pub enum Failure {
    /// Something else may stand here.
    Absent,
    Mistake(Box<Diagnostic>),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Mistake(Box::new(diagnostic))
    }
}

impl ParserError<Input<'_>> for Failure {
    type Inner = Self;

    fn from_input(_: &Input) -> Self {
        Self::Absent
    }

    fn is_backtrack(&self) -> bool {
        matches!(self, Self::Absent)
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

pub fn input<'t>(tokens: &'t [Token<'t>], state: State) -> Input<'t> {
    Stateful { input: TokenSlice::new(tokens), state }
}

/// The text of a token still to come, or nothing past the last.
pub fn ahead<'t>(input: &Input<'t>, distance: usize) -> &'t str {
    input.get(distance).map_or("", |token| token.text)
}

pub fn name_ahead(input: &Input, distance: usize) -> bool {
    input.get(distance).is_some_and(Token::is_name)
}

/// The span of the token that was read last.
pub fn behind(input: &Input) -> Span {
    input.previous_tokens().next().map(|token| token.span).unwrap_or_default()
}

/// The span of the next token, or else the end of the line.
pub fn here(input: &Input) -> Span {
    let last = behind(input);
    input.first().map_or(Span { start: last.end, ..last }, |token| token.span)
}

/// Reads the next token, if it passes the test.
pub fn take<'t>(
    input: &mut Input<'t>,
    role: Role,
    test: impl Fn(&Token) -> bool,
) -> Parsed<&'t Token<'t>> {
    let token = input.peek_token().filter(|token| test(token)).ok_or(Failure::Absent)?;
    input.next_token();
    token.role.set(role);
    Ok(token)
}

/// A keyword or a symbol.
pub fn word<'t>(text: &'static str) -> impl Parser<Input<'t>, Span, Failure> {
    move |input: &mut Input<'t>| {
        if input.state.takes_notes {
            let left = input.len();
            input.state.tried.push((left, text));
        }
        take(input, Role::Keyword, |token| token.text == text).map(|token| token.span)
    }
}

/// Reads a keyword or a symbol, if it comes next.
pub fn eat(input: &mut Input, text: &'static str) -> bool {
    word(text).parse_next(input).is_ok()
}

/// Reads a keyword or a symbol that must come next.
pub fn need(input: &mut Input, text: &'static str) -> Parsed<Span> {
    word(text).parse_next(input).map_err(|_| expected(input, &format!("`{text}`")))
}

/// Reads one of several keywords, if one comes next.
pub fn maybe_one_of<T: Copy>(
    input: &mut Input,
    choices: &[(&'static str, T)],
) -> Option<Spanned<T>> {
    let &(_, value) = choices.iter().find(|(text, _)| eat(input, text))?;
    Some(Spanned { value, span: behind(input) })
}

/// The same, as a name: the checker lets one in the content win over it.
pub fn keyword_as_name(input: &mut Input, keywords: Words) -> Option<Name> {
    let keyword = keywords.iter().find(|keyword| eat(input, keyword))?;
    Some(Name { text: (*keyword).to_owned(), span: behind(input) })
}

/// Whether `test` holds of the rest of the line, which is then still to be read.
pub fn looks_like(
    input: &Input,
    follower: Follower,
    test: impl FnOnce(&mut Input) -> bool,
) -> bool {
    let state = State { follower, nesting: input.state.nesting, ..State::default() };
    test(&mut Stateful { input: input.input.clone(), state })
}

/// Reads one of several keywords.
pub fn one_of<T: Copy>(input: &mut Input, choices: &[(&'static str, T)]) -> Parsed<Spanned<T>> {
    maybe_one_of(input, choices)
        .ok_or_else(|| expected(input, &listed(choices.iter().map(|(text, _)| *text))))
}

/// "`a`, `b` or `c`".
pub fn listed<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let words: Vec<_> = words.into_iter().map(|text| format!("`{text}`")).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

pub fn name_of(token: &Token) -> Name {
    Name { text: composed(token.text), span: token.span }
}

/// A name. `what` says what it should name, as in "a pool".
pub fn name(input: &mut Input, what: &'static str) -> Parsed<Name> {
    note_name(input, what);
    let role = if what == "a tag" { Role::Tag } else { Role::Plain };
    let Ok(token) = take(input, role, |token| token.is_name()) else {
        return Err(super::complaint::expected_name(input, what));
    };
    let name = name_of(token);
    if token.text.contains("}%") {
        let message = format!("expected the name of {what}, but `{}` is a number", token.text);
        return Err(Diagnostic::error(name.span, message).into());
    }
    if name.text.len() > limits::NAME_LENGTH && name.text.chars().count() > limits::NAME_LENGTH {
        let message = format!("this name is over the limit of {} letters", limits::NAME_LENGTH);
        return Err(Diagnostic::error(name.span, message).into());
    }
    Ok(name)
}

/// A name that is one of a list.
pub fn listed_name(input: &mut Input, what: &'static str) -> Parsed<Name> {
    let name = name(input, what)?;
    mark_behind(input, Role::Listed { is_tag: what == "a tag" });
    Ok(name)
}

/// Gives a role to the token that was read last.
pub fn mark_behind(input: &Input, role: Role) {
    input.previous_tokens().take(1).for_each(|token| token.role.set(role));
}

/// Notes that a name could come next.
pub fn note_name(input: &mut Input, what: &'static str) {
    if input.is_empty() {
        input.state.name_tried = Some(what);
    }
}

/// Whether a name comes next that is not the keyword of a clause.
pub fn more_names(input: &Input) -> bool {
    name_ahead(input, 0) && !input.state.stops.contains(&ahead(input, 0))
}

/// One or more names, with spaces between them.
pub fn names(input: &mut Input, what: &'static str) -> Parsed<Vec<Name>> {
    let mut names = vec![listed_name(input, what)?];
    while more_names(input) {
        names.push(listed_name(input, what)?);
    }
    note_name(input, what);
    if ahead(input, 0) == "," {
        let error = Diagnostic::error(here(input), "this list takes no commas");
        return Err(error.hint("put only spaces between the names").into());
    }
    Ok(names)
}

/// One or more things, with commas between them.
pub fn commas<'t, T>(
    input: &mut Input<'t>,
    item: impl FnMut(&mut Input<'t>) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    separated(1.., item, word(",")).parse_next(input)
}

/// What follows a keyword, if that keyword comes next.
pub fn after<'t, T>(
    input: &mut Input<'t>,
    keyword: &'static str,
    parser: impl FnMut(&mut Input<'t>) -> Parsed<T>,
) -> Parsed<Option<T>> {
    opt(winnow::combinator::preceded(word(keyword), parser)).parse_next(input)
}

/// Text in quotes. `what` says what it should be, as in "a title".
pub fn text(input: &mut Input, what: &str) -> Parsed<Text> {
    exact_text(input, what).map(|exact| Text { text: composed(&exact.text), ..exact })
}

/// Text in quotes, with its accents as written, since a file system may tell the forms apart.
pub fn exact_text(input: &mut Input, what: &str) -> Parsed<Text> {
    let token = take(input, Role::Plain, |token| token.kind == TokenKind::Text)
        .map_err(|_| expected(input, &format!("{what} in double quotes")))?;
    Ok(Text { text: token.text[1..token.text.len() - 1].to_owned(), span: token.span })
}

/// Optional clauses, in any order and each at most once. `clause` reads what follows a keyword.
pub fn clauses<'t>(
    input: &mut Input<'t>,
    keywords: Words,
    mut clause: impl FnMut(&mut Input<'t>, &'static str) -> Parsed<()>,
) -> Parsed<()> {
    const RIVALS: &[Words] = &[
        &["to", "of"],
        &["grows", "keeps", "follows"],
        &["first", "weight"],
        &["once", "recurring"],
        &["ally", "enemy", "thing", "things"],
        &["into", "out"],
        &["lowest", "highest", "shuffled"],
        &["exactly", "up"],
    ];
    input.state.stops = keywords;
    let mut seen: Vec<(&str, Span)> = Vec::new();
    while let Some(&keyword) = keywords.iter().find(|keyword| eat(input, keyword)) {
        let clashes = |earlier: &str| {
            earlier == keyword
                || RIVALS
                    .iter()
                    .any(|rivals| rivals.contains(&earlier) && rivals.contains(&keyword))
        };
        if let Some(&(earlier, span)) = seen.iter().find(|(earlier, _)| clashes(earlier)) {
            let message = if earlier == keyword {
                format!("this line says `{keyword}` twice")
            } else {
                format!("a line can say `{earlier}` or `{keyword}`, but not both")
            };
            return Err(Diagnostic::error(behind(input), message).label(span, "first here").into());
        }
        seen.push((keyword, behind(input)));
        clause(input, keyword)?;
    }
    Ok(())
}
