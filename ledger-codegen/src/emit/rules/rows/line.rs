//! A row's line: its table, with the names of shared functions in place of its code.

use std::fmt::Write;
use std::ops::Range;

use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};

use super::super::{Emitter, Parts};
use super::code::{Code, Functions, NAME, trees};
use crate::emit::page::{Link, Site, place_of_comment};
use crate::lower::{form, names};
use crate::model::{self, Entry, Head};
use crate::source::Span;

/// The fields of tables whose lines are live, and so only read the world.
const LIVE_FIELDS: &[&str] = &["bases", "modifiers", "pools"];

pub(super) struct Line<'a> {
    pub text: String,
    pub sites: Vec<Site<'a>>,
}

/// One declaration, or one entry, as its line is being written.
pub(super) struct Row<'e, 'a> {
    pub emitter: &'e Emitter<'a>,
    pub functions: &'e mut Functions<'a>,
    pub head: &'a Head,
    pub entry: Option<&'a Entry>,
    /// The places of its marks, and the numbers that lowering left out.
    pub marks: Range<usize>,
    pub numbers: Vec<(Span, form::Code)>,
    /// Each field of its `Cells`, with its value.
    pub cells: Vec<(String, String)>,
    /// The name of each of its functions, and that of the shared one.
    renamed: Vec<(Ident, String)>,
    sites: Vec<Site<'a>>,
    /// The field of its table that is being printed, and the line that states it.
    field: String,
    stated: Option<(&'a model::Line, usize)>,
    has_code: bool,
}

impl<'e, 'a> Row<'e, 'a> {
    pub fn new(emitter: &'e Emitter<'a>, functions: &'e mut Functions<'a>, head: &'a Head) -> Self {
        let (entry, marks, numbers, cells, renamed, sites, field, stated, has_code) =
            Default::default();
        Self {
            emitter,
            functions,
            head,
            entry,
            marks,
            numbers,
            cells,
            renamed,
            sites,
            field,
            stated,
            has_code,
        }
    }

    pub fn of_entry(
        emitter: &'e Emitter<'a>,
        functions: &'e mut Functions<'a>,
        draw: &'a Head,
        entry: &'a Entry,
    ) -> Self {
        let stated = Some((&entry.head.line, 0));
        Self { entry: Some(entry), stated, ..Self::new(emitter, functions, draw) }
    }

    /// With `variant`, the line is a pair of that and the table.
    pub fn line(
        &mut self,
        variant: Option<TokenStream>,
        lower: impl FnOnce() -> Parts,
    ) -> Line<'a> {
        let first = self.emitter.marks.count();
        let (Parts { kind, fields, plain, functions }, numbers) =
            self.emitter.lowerer.sharing(lower);
        (self.marks, self.numbers) = (first..self.emitter.marks.count(), numbers);
        functions.into_iter().for_each(|function| self.function(&trees(function)));

        let mut rest = String::new();
        for field in fields.0.into_iter().map(trees) {
            let name = field.iter().find(|token| matches!(token, TokenTree::Ident(_)));
            self.field = name.map(TokenTree::to_string).unwrap_or_default();
            print(&mut rest, &field, &mut |out, tokens| self.replace_in_table(out, tokens));
            rest.push_str(", ");
        }
        let cells = self.cells.iter().map(|(name, value)| format!("{name}: {value}, "));
        // It comes first, where no break of a line can part it from the sites.
        let row = match cells.collect::<String>() {
            _ if !self.has_code => String::new(),
            cells if cells.is_empty() => "row: Row { site: line!(), cells: &UNREAD }, ".into(),
            cells => format!("row: Row {{ site: line!(), cells: &Cells {{ {cells}..UNREAD }} }}, "),
        };
        let mut text = one_line(plain).unwrap_or_default();
        if !row.is_empty() || !rest.is_empty() {
            text = format!("{kind} {{ {row}{rest}..{text} }}");
        }
        if let Some(variant) = variant.and_then(one_line) {
            text = format!("({variant}, {text})");
        }
        self.cite(self.entry.map_or(&self.head.line, |it| &it.head.line), 0, Link::None);
        Line { text, sites: std::mem::take(&mut self.sites) }
    }

    /// Turns the name of one of its functions into that of the shared one.
    pub fn rename(&self, own: &mut Ident) {
        if let Some((_, shared)) = self.renamed.iter().find(|it| it.0 == *own) {
            *own = names::plain(shared);
        }
    }

    pub fn cite(&mut self, line: &'a model::Line, rule: usize, link: Link) {
        self.sites.push(Site { declaration: &self.head.name, line, rule, link });
    }

    /// Shares a block, a rule or a counted limit.
    fn function(&mut self, tokens: &[TokenTree]) {
        let (stated, tokens) = self.comment(tokens).map_or((None, tokens), |it| (Some(it.0), it.1));
        let [_, _, TokenTree::Ident(name), signature @ .., TokenTree::Group(body)] = tokens else {
            unreachable!("`Emitter::function` wrote it")
        };
        let signature = signature.iter().cloned().collect::<TokenStream>().to_string();
        let shared = self.code(&name.to_string(), stated, &signature, &trees(body.stream()));
        self.renamed.push((name.clone(), shared));
    }

    /// Shares a closure of its table.
    fn closure(&mut self, parameters: &[TokenTree], body: &[TokenTree], result: &str) -> String {
        let is_live = LIVE_FIELDS.contains(&self.field.as_str());
        let typed = parameters.iter().filter_map(|token| {
            Some(match token.to_string().as_str() {
                "world" if is_live => "world: &State",
                "world" => "world: &mut Engine",
                "act" => "act: &Act",
                "applying" => "applying: &Applying",
                "me" if parameters.last()?.to_string() == "tags" => "me: Held",
                "me" => "&me: &Held",
                "tags" => "tags: Tags",
                // A default has no frame.
                "who" if self.field == "parameters" => "_: &()",
                "who" => "&who: &Entity",
                _ => return None,
            })
        });
        let signature = format!("({}) -> {result}", typed.collect::<Vec<_>>().join(", "));
        self.code(&self.field.clone(), self.stated, &signature, body)
    }

    fn code(
        &mut self,
        kind: &str,
        stated: Option<(&'a model::Line, usize)>,
        signature: &str,
        body: &[TokenTree],
    ) -> String {
        let mut second = signature.split(',').nth(1).unwrap_or_default().split(':');
        let row = match second.next().unwrap_or_default().trim_matches([' ', '&']) {
            "" | "_" => None,
            "who" if self.entry.is_some() => Some("world.row_of_entry()".into()),
            "who" => Some("world.row_of(who)".into()),
            frame => Some(format!("{frame}.row()")),
        };
        let comment = if stated.is_some() { "#[doc = \"\\u{1}0\"]" } else { "" };
        let run = if signature.contains("&State") { "in_live_row" } else { "in_row" };
        let (open, close) = match &row {
            Some(row) => (format!("{run}({row}, world, |world, row: &Cells| {{"), "})"),
            None => (String::new(), ""),
        };
        let mut code = Code {
            text: format!("{comment} pub fn {NAME}{signature} {{ {open} "),
            lines: stated.into_iter().collect(),
            has_no_row: row.is_none(),
        };
        self.add(&mut code, body);
        code.text.extend([close, "}"]);
        self.has_code = true;
        self.share(kind, code)
    }

    /// The line of a comment that the tokens start with, and the rest.
    fn comment<'t>(
        &self,
        tokens: &'t [TokenTree],
    ) -> Option<((&'a model::Line, usize), &'t [TokenTree])> {
        Some((self.emitter.marks.get(place_of_comment(tokens)?), &tokens[2..]))
    }

    /// If the tokens start with a comment, a closure or a function's name, gives the rest.
    fn replace_in_table<'t>(
        &mut self,
        out: &mut String,
        tokens: &'t [TokenTree],
    ) -> Option<&'t [TokenTree]> {
        if let Some(((line, rule), rest)) = self.comment(tokens) {
            self.cite(line, rule, Link::None);
            self.stated = Some((line, rule));
            return Some(rest);
        }
        let until = |sign, tokens: &'t [TokenTree]| {
            tokens.split_at(tokens.iter().position(|it| is(it, sign)).unwrap_or(tokens.len()))
        };
        match tokens {
            [bar, rest @ ..] if is(bar, '|') => {
                let (parameters, rest) = until('|', rest);
                let (body, rest) = until(',', &rest[1..]);
                let result = if out.ends_with("Worked(") { "Num" } else { "bool" };
                out.push_str(&self.closure(parameters, body, result));
                Some(rest)
            }
            [TokenTree::Ident(name), rest @ ..]
                if rest.first().is_none_or(|next| is(next, ',')) && !out.ends_with("::") =>
            {
                out.push_str(&self.renamed.iter().find(|it| it.0 == *name)?.1);
                Some(rest)
            }
            _ => None,
        }
    }
}

/// Tokens that hold no code, spaced as rustfmt would.
pub fn one_line(tokens: TokenStream) -> Option<String> {
    let (mut out, mut has_code) = (String::new(), false);
    print(&mut out, &trees(tokens), &mut |_, tokens| {
        has_code |= is(&tokens[0], '|');
        None
    });
    (!has_code).then_some(out)
}

/// It may print the first tokens in its own way, and then gives the rest.
type Replace<'r> = dyn for<'t> FnMut(&mut String, &'t [TokenTree]) -> Option<&'t [TokenTree]> + 'r;

fn print(out: &mut String, mut tokens: &[TokenTree], replace: &mut Replace) {
    while let [token, rest @ ..] = tokens {
        if let Some(rest) = replace(out, tokens) {
            tokens = rest;
            continue;
        }
        match token {
            TokenTree::Group(group) => {
                let [open, close] = match group.delimiter() {
                    Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
                    Delimiter::Brace => [" { ", " }"],
                    Delimiter::Bracket => ["[", "]"],
                };
                out.push_str(open);
                print(out, &trees(group.stream()), replace);
                out.push_str(close);
            }
            TokenTree::Punct(sign) => match sign.as_char() {
                ',' => out.push_str(", "),
                '=' => out.push_str(" = "),
                ':' if sign.spacing() == Spacing::Alone && !out.ends_with(':') => {
                    out.push_str(": ")
                }
                sign => out.push(sign),
            },
            word => {
                let is_keyword = matches!(rest.first(), Some(TokenTree::Ident(_)));
                _ = write!(out, "{word}{}", if is_keyword { " " } else { "" });
            }
        }
        tokens = rest;
    }
}

fn is(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == sign)
}
