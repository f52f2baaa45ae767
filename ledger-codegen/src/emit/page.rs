//! A file as it is being written, and where in it each line of content stands.

use std::borrow::Cow;
use std::cell::RefCell;

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::quote;

use super::text::{self, WIDTH};
use crate::model::Line;
use crate::source::Sources;

/// `quote!` drops comments, so each travels as a mark that holds its place in a list.
#[derive(Default)]
pub struct Marks<'a> {
    lines: RefCell<Vec<(&'a Line, usize)>>,
    sources: Option<&'a Sources>,
    /// In a function that rows share, the link of its first line.
    link: Option<usize>,
}

impl<'a> Marks<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources: Some(sources), ..Self::default() }
    }

    pub fn shared(sources: &'a Sources, lines: Vec<(&'a Line, usize)>, link: usize) -> Self {
        Self { lines: lines.into(), sources: Some(sources), link: Some(link) }
    }

    pub fn count(&self) -> usize {
        self.lines.borrow().len()
    }

    /// A mark's line, and its rule's number.
    pub fn get(&self, place: usize) -> (&'a Line, usize) {
        self.lines.borrow()[place]
    }

    /// What a comment quotes. For a row that is its block's line, which no cell changes.
    pub fn text<'l>(&self, line: &'l Line) -> Cow<'l, str> {
        match self.sources.filter(|sources| sources.row(line.span).is_some()) {
            Some(sources) => {
                let words = sources.slice(sources.in_block(line.span)).split_whitespace();
                words.collect::<Vec<_>>().join(" ").into()
            }
            None => Cow::from(&line.text),
        }
    }

    /// A comment that quotes a line, for the item, field or element that follows.
    pub fn comment(&self, line: &'a Line) -> TokenStream {
        self.header(line, 0)
    }

    /// The same, for the header of an effect's rule. Those count from 1.
    pub fn header(&self, line: &'a Line, rule: usize) -> TokenStream {
        let mark = format!("\u{1}{}", self.add(line, rule));
        quote!(#[doc = #mark])
    }

    /// A statement's count and its comment.
    pub fn step(&self, line: &'a Line) -> TokenStream {
        let place = self.add(line, 0);
        quote!(__step(#place);)
    }

    /// The comment of an `else if`, which stands first in its block.
    pub fn branch(&self, line: &'a Line) -> TokenStream {
        let place = self.add(line, 0);
        quote!(__branch(#place);)
    }

    fn add(&self, line: &'a Line, rule: usize) -> Literal {
        self.lines.borrow_mut().push((line, rule));
        Literal::usize_unsuffixed(self.count() - 1)
    }
}

/// The place in a comment's mark, if the tokens start with one.
pub fn place_of_comment(tokens: &[TokenTree]) -> Option<usize> {
    let [TokenTree::Punct(hash), TokenTree::Group(group), ..] = tokens else { return None };
    let mark = (hash.as_char() == '#').then(|| group.stream().into_iter().last())??.to_string();
    mark.trim_end_matches('"').rsplit('}').next()?.parse().ok()
}

/// A line of content that generated code starts to follow.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub declaration: &'a str,
    pub line: &'a Line,
    pub rule: usize,
    pub link: Link,
}

/// A line of shared code has a number, by which each row that runs it names it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    None,
    Shared(usize),
    Row(usize),
}

#[derive(Default)]
pub struct Page<'a> {
    /// Only a row has more than one site.
    pub lines: Vec<(String, Vec<Site<'a>>)>,
    /// The name of the declaration that is being written.
    pub declaration: &'a str,
    depth: usize,
    /// The next line follows the last with no blank line between.
    is_attached: bool,
    /// The places of the lines that are rows.
    pub rows: Vec<usize>,
}

impl<'a> Page<'a> {
    /// Formats items, with a blank line before each.
    pub fn items(&mut self, tokens: TokenStream, marks: &Marks<'a>) {
        let file: syn::File = syn::parse2(tokens).expect("the emitter writes valid Rust");
        for item in file.items {
            self.gap();
            let empty = syn::parse2(TokenStream::new()).expect("no items are a file");
            let text = prettyplease::unparse(&syn::File { items: vec![item], ..empty });
            for line in rejoined(&hugged(&text), WIDTH - 4 * self.depth) {
                self.marked_line(&line, marks);
            }
        }
    }

    /// One line as it stands.
    pub fn line(&mut self, line: &str) {
        self.lines.push(("    ".repeat(self.depth) + line, Vec::new()));
        self.is_attached = false;
    }

    /// The line of a row, however wide. Rows follow each other with no blank line.
    pub fn row(&mut self, line: &str, sites: Vec<Site<'a>>) {
        if self.rows.last().is_none_or(|last| last + 1 < self.lines.len()) {
            self.gap();
        }
        let place = self.lines.len();
        self.line(line);
        self.rows.push(place);
        self.lines[place].1 = sites;
    }

    /// That of a line of the declaration that is being written.
    pub fn site(&self, line: &'a Line) -> Site<'a> {
        Site { declaration: self.declaration, line, rule: 0, link: Link::None }
    }

    /// A blank line, unless the next line belongs to the last.
    pub fn gap(&mut self) {
        if !std::mem::replace(&mut self.is_attached, true) {
            self.lines.push((String::new(), Vec::new()));
        }
    }

    /// Lets the next item follow with no blank line.
    pub fn attach(&mut self) {
        self.is_attached = true;
    }

    /// A line that starts an item, such as an attribute.
    pub fn lead(&mut self, line: &str) {
        self.gap();
        self.line(line);
        self.attach();
    }

    /// A user's comment as the documentation of the next item.
    pub fn doc(&mut self, users: &str) {
        for line in text::markdown(users) {
            self.gap();
            self.comment("///", "///", &line);
            self.attach();
        }
    }

    /// A comment that quotes a line, above the next item.
    pub fn quote(&mut self, line: &str) {
        self.gap();
        self.comment("//", "//", &text::visible(line));
        self.attach();
    }

    /// Writes `head {`, what `body` writes one level deeper, and `}`.
    pub fn block(&mut self, head: &str, body: impl FnOnce(&mut Self)) {
        self.lead(&format!("{head} {{"));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line("}");
    }

    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|(line, _)| [line, "\n"]).collect()
    }

    fn comment(&mut self, lead: &str, then: &str, text: &str) {
        let [lead, then] = [lead, then].map(|start| "    ".repeat(self.depth) + start);
        self.lines
            .extend(text::wrapped(&lead, &then, text).into_iter().map(|line| (line, Vec::new())));
        self.is_attached = false;
    }

    fn marked_line(&mut self, printed: &str, marks: &Marks<'a>) {
        let (indent, code) = printed.split_at(indent_of(printed));
        let Some((kind, place)) = mark_of(code) else { return self.line(printed) };
        let ((line, rule), mut first) = (marks.get(place), self.lines.len());
        if kind == "__branch(" {
            let head = format!("{}}} else if", &("    ".repeat(self.depth) + indent)[4..]);
            first =
                self.lines.iter().rposition(|(text, _)| text.starts_with(&head)).unwrap_or(first);
        }
        let lead = format!("{indent}{}//", if kind == "__step(" { "world.step()?; " } else { "" });
        self.comment(&lead, &format!("{indent}//"), &text::visible(&marks.text(line)));
        let link = marks.link.map_or(Link::None, |first| Link::Shared(first + place));
        self.lines[first].1 = vec![Site { rule, link, ..self.site(line) }];
    }
}

fn mark_of(code: &str) -> Option<(&'static str, usize)> {
    ["///\u{1}", "__step(", "__branch("].into_iter().find_map(|kind| {
        Some((kind, code.strip_prefix(kind)?.trim_end_matches(");").parse().ok()?))
    })
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// prettyplease gives each argument a line. This keeps a block that is the last of them on the line
/// of its call, as rustfmt would.
fn hugged(text: &str) -> String {
    let lines: Vec<_> = text.lines().collect();
    // The line that ends each block that is open, which has lost one step of indent.
    let (mut ends, mut hugged, mut at) = (Vec::new(), String::new(), 0);
    while let Some(&line) = lines.get(at) {
        let (mut code, mut taken) = (line.to_owned(), 1);
        let steps = ends.len().min(indent_of(line) / 4);
        if ends.last() == Some(&at) {
            (code, taken) = (format!("{}{}", line.trim_end_matches(','), lines[at + 1].trim()), 2);
            ends.pop();
        } else if let Some((start, end)) = last_block(&lines[at..]) {
            let arguments: Vec<_> = lines[at + 1..=at + start].iter().map(|it| it.trim()).collect();
            (code, taken) = (code + &arguments.join(" "), start + 1);
            ends.push(at + end);
        }
        hugged.extend([&code[4 * steps..], "\n"]);
        at += taken;
    }
    hugged
}

/// If these lines start with a call of `call`, `afterwards` or the like, where its block starts and ends.
fn last_block(lines: &[&str]) -> Option<(usize, usize)> {
    if !matches!(lines[0].trim(), "call(" | "afterwards(" | "in_row(" | "in_live_row(") {
        return None;
    }
    let close = 1 + lines[1..].iter().position(|it| indent_of(it) <= indent_of(lines[0]))?;
    let start = lines[..close]
        .iter()
        .take(4)
        .position(|it| it.ends_with("|world| {") || it.ends_with("&Cells| {"))?;
    let is_short = lines[1..start].iter().all(|it| it.ends_with(',') && it.len() < WIDTH - 20);
    (is_short && lines[close - 1].trim() == "},").then_some((start, close - 1))
}

/// prettyplease breaks lines well short of our width. This joins an expression again where it fits.
fn rejoined(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        let code = line.trim_start();
        let joined = if code.starts_with([')', ']', '}']) {
            bracketed(&lines, line)
        } else {
            let goes_on = code == "{"
                || (code.starts_with(['.', '&', '|', '+', '-', '*', '/', '%', '<', '>', '=', '!'])
                    && !code.starts_with("//")
                    && !code.starts_with(".."));
            let last = lines.last().filter(|last| {
                goes_on && !last.ends_with([';', ',', '{', '}', '(', '[']) && !last.contains("//")
            });
            last.map(|last| {
                (
                    lines.len() - 1,
                    format!("{last}{}{code}", if code.starts_with('.') { "" } else { " " }),
                )
            })
        };
        match joined.filter(|(_, joined)| joined.chars().count() <= width) {
            Some((first, joined)) => drop(lines.splice(first.., [joined])),
            None => lines.push(line.to_owned()),
        }
    }
    lines
}

/// The lines from the one that opens the bracket that `close` starts with, as one, and that place.
fn bracketed(lines: &[String], close: &str) -> Option<(usize, String)> {
    let mut inner =
        lines.iter().rev().take(12).take_while(|line| !line.ends_with(';') && !line.contains("//"));
    let first = lines.len() - 1 - inner.position(|line| indent_of(line) <= indent_of(close))?;
    let (open, close) = (&lines[first], close.trim_start());
    let is_block = open.ends_with('{')
        && ["fn ", "pub fn ", "if ", "while ", "} else", "{"]
            .iter()
            .any(|it| open.trim_start().starts_with(it));
    let inner: Vec<_> = lines[first + 1..].iter().map(|line| line.trim_start()).collect();
    let space = if close.starts_with('}') { " " } else { "" };
    let joined = format!("{open}{space}{}{space}{close}", inner.join(" ").trim_end_matches(','));
    (!is_block && open.ends_with(['(', '[', '{'])).then_some((first, joined))
}
