//! The functions that rows share, and how a row's own become those.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Write;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::line::Row;
use crate::emit::page::{Link, Marks, Page};
use crate::lower::{CELL, names};
use crate::model::Line;
use crate::source::{Sources, Span};

/// The enums whose variants a cell can name.
const KINDS: &[&str] = &[
    "Ability",
    "Archetype",
    "Draw",
    "Effect",
    "Event",
    "Offer",
    "Pile",
    "Pool",
    "Profession",
    "Reason",
    "SharedCooldown",
    "Stat",
    "Tag",
];

/// Those of one module.
#[derive(Default)]
pub struct Functions<'a> {
    all: Vec<Function<'a>>,
    /// By their code, and the lines of the block that it follows.
    places: HashMap<(String, Vec<Span>), usize>,
    names: HashSet<String>,
    /// The type of each cell that they read.
    pub(super) cells: BTreeMap<String, &'static str>,
}

struct Function<'a> {
    name: String,
    code: Code<'a>,
    /// That of its first line.
    link: usize,
}

/// One function of one row, without its cells.
#[derive(Default)]
pub(super) struct Code<'a> {
    /// Rust, with `NAME` for its name. Each mark holds a place in `lines`.
    pub text: String,
    pub lines: Vec<(&'a Line, usize)>,
    /// It cannot tell which row it runs for, so it keeps what the cells say.
    pub has_no_row: bool,
}

/// No token has it.
pub(super) const NAME: &str = "\u{2}";

impl<'a> Functions<'a> {
    pub(super) fn write(mut self, page: &mut Page<'a>, sources: &'a Sources) {
        if !self.all.is_empty() {
            page.attach();
            page.block("cells!", |page| {
                self.cells.iter().for_each(|(name, ty)| page.line(&format!("{name}: {ty},")))
            });
        }
        // The order of the rows has no part in this one.
        self.all.sort_by_cached_key(|it| {
            let first = it.code.lines.first().map(|(line, _)| sources.in_block(line.span));
            (first.map(|span| (sources.path(span.file), span.start)), it.name.clone())
        });
        for Function { name, code, link } in self.all {
            let tokens = code.text.replace(NAME, &name).parse().expect("the emitter writes tokens");
            page.items(tokens, &Marks::shared(sources, code.lines, link));
        }
    }

    /// Its kind and a digest of its code, which no other row and no number of the block changes.
    fn new_name(&mut self, kind: &str, text: &str) -> String {
        let words =
            text.split(' ').filter(|word| !word.starts_with(|it: char| it.is_ascii_digit()));
        let digest = words
            .flat_map(str::bytes)
            .fold(0x811c_9dc5_u32, |all, byte| (all ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        let mut names = (digest >> 16..).map(|digest| format!("{kind}_{digest:04x}"));
        names.find(|name| self.names.insert(name.clone())).unwrap_or_default()
    }
}

impl<'a> Row<'_, 'a> {
    /// The name of the shared function that has this code.
    pub(super) fn share(&mut self, kind: &str, code: Code<'a>) -> String {
        let (sources, functions) = (self.emitter.lowerer.sources, &mut *self.functions);
        let lines = code.lines.clone();
        let spans = lines.iter().map(|(line, _)| sources.in_block(line.span)).collect();
        let next = functions.all.len();
        let place =
            *functions.places.entry((format!("{kind} {}", code.text), spans)).or_insert(next);
        if place == next {
            // Two declarations may differ only in numbers, and the order of rows must not name them.
            let head = self.entry.map_or(self.head, |entry| &entry.head).line.span;
            let owner = if lines.is_empty() { "" } else { sources.slice(sources.in_block(head)) };
            let name = functions.new_name(kind, &format!("{owner} {}", code.text));
            let links = &self.emitter.links;
            let link = links.replace(links.get() + lines.len());
            functions.all.push(Function { name, code, link });
        }
        let Function { name, link, .. } = &functions.all[place];
        let name = name.clone();
        for ((line, rule), link) in lines.into_iter().zip(*link..) {
            self.cite(line, rule, Link::Row(link));
        }
        name
    }

    /// Adds tokens to a function, each cell as a field of `row`.
    pub(super) fn add(&mut self, code: &mut Code<'a>, tokens: &[TokenTree]) {
        let (mut rest, mut follows_colons) = (tokens, false);
        while let [token, after @ ..] = rest {
            if let Some(after) = self.replace(code, rest, follows_colons) {
                (rest, follows_colons) = (after, false);
                continue;
            }
            match token {
                TokenTree::Group(group) => {
                    let [open, close] = match group.delimiter() {
                        Delimiter::Parenthesis | Delimiter::None => ["( ", ") "],
                        Delimiter::Brace => ["{ ", "} "],
                        Delimiter::Bracket => ["[ ", "] "],
                    };
                    code.text.push_str(open);
                    self.add(code, &trees(group.stream()));
                    code.text.push_str(close);
                }
                TokenTree::Punct(sign) if sign.spacing() == Spacing::Joint => {
                    code.text.push(sign.as_char());
                }
                token => _ = write!(code.text, "{token} "),
            }
            (rest, follows_colons) = (after, code.text.ends_with(":: "));
        }
    }

    /// If the tokens start with a mark or with what a cell gave, adds that and gives the rest.
    fn replace<'t>(
        &mut self,
        code: &mut Code<'a>,
        tokens: &'t [TokenTree],
        follows_colons: bool,
    ) -> Option<&'t [TokenTree]> {
        use TokenTree::{Group, Ident, Punct};
        let place = |group: &proc_macro2::Group| group.stream().to_string().parse::<usize>().ok();
        match tokens {
            [Ident(word), Group(group), rest @ ..] if word == "__step" || word == "__branch" => {
                _ = write!(code.text, "{word} ( {} ) ", code.lines.len());
                code.lines.push(self.emitter.marks.get(place(group)?));
                Some(rest)
            }
            [Ident(word), Group(group), rest @ ..] if word == CELL => {
                let (span, value) = &self.numbers[place(group)?];
                let column = self.emitter.lowerer.column(*span)?;
                let field = self.cell(column, "Number", super::one_line(quote::quote!(#value))?);
                _ = write!(code.text, "world.in_cell(&row.{field}) ");
                Some(rest)
            }
            // A question names its declaration first.
            [Ident(word), Punct(_), Punct(_), Ident(_), Group(group), rest @ ..]
                if word == "Asking" && !follows_colons =>
            {
                let arguments = trees(group.stream());
                let field = self.cell("name", "&'static str", arguments[0].to_string());
                _ = write!(code.text, "Asking::new(row.{field} ");
                self.add(code, &arguments[1..]);
                code.text.push_str(") ");
                Some(rest)
            }
            [Ident(kind), Punct(colon), Punct(_), Ident(name), rest @ ..]
                if colon.as_char() == ':' && !follows_colons && !code.has_no_row =>
            {
                let kind = KINDS.iter().find(|it| kind == it)?;
                let column = self.column_of(code, &name.to_string())?;
                let field = self.cell(&format!("{column} {kind}"), kind, format!("{kind}::{name}"));
                _ = write!(code.text, "row.{field} ");
                Some(rest)
            }
            _ => None,
        }
    }

    /// The column whose cell gave a name. The model has no span for one, so it is looked for in
    /// the line that is being added. Whatever is found, the row keeps its meaning.
    fn column_of(&self, code: &Code<'a>, name: &str) -> Option<&'a str> {
        let sources = self.emitter.lowerer.sources;
        let is_letter = unicode_ident::is_xid_continue;
        let cell_in = |line: &Line| {
            let text = sources.slice(line.span);
            let words = text.match_indices(name).filter(|&(at, _)| {
                !text[..at].ends_with(is_letter) && !text[at + name.len()..].starts_with(is_letter)
            });
            let cells = words.map(|(at, _)| {
                let start = line.span.start + at as u32;
                self.emitter.lowerer.column(Span {
                    start,
                    end: start + name.len() as u32,
                    ..line.span
                })
            });
            cells.reduce(Option::or)
        };
        // The test of an `else if` comes before its mark.
        let last = code.lines.last().and_then(|(line, _)| cell_in(line));
        let others = || self.marks.clone().find_map(|at| cell_in(self.emitter.marks.get(at).0));
        last.or_else(others)?
    }

    /// Gives the row a cell, and returns the name of its field.
    fn cell(&mut self, column: &str, ty: &'static str, value: String) -> String {
        let mut stem = snake_words(column);
        if !stem.starts_with(char::is_alphabetic) {
            stem.insert_str(0, "cell");
        }
        let mut field = names::variant(&stem).to_string();
        for number in 2.. {
            let own = self.cells.iter().find(|it| it.0 == field);
            if own.is_some_and(|own| own.1 == value) {
                break;
            }
            if own.is_none() && *self.functions.cells.entry(field.clone()).or_insert(ty) == ty {
                self.cells.push((field.clone(), value));
                break;
            }
            field = format!("{stem}_{number}");
        }
        field
    }
}

pub(super) fn trees(tokens: TokenStream) -> Vec<TokenTree> {
    tokens.into_iter().collect()
}

/// Any text as part of an identifier.
pub(super) fn snake_words(text: &str) -> String {
    let is_gap =
        |letter: char| !letter.is_alphanumeric() || !unicode_ident::is_xid_continue(letter);
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    words.map(names::snake_case).collect::<Vec<_>>().join("_")
}
