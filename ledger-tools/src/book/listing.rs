//! Source text with colours, line numbers, and links from names to their declarations.

use std::collections::HashMap;
use std::ops::Range;

use ledger_codegen::source::{FileId, Span};
use ledger_codegen::symbols::Kind;
use ledger_codegen::syntax::{self, Class};
use maud::{Markup, html};

use super::site::{Page, Site};

pub struct Listing<'a> {
    site: &'a Site<'a>,
    page: &'a Page,
    file: FileId,
    tokens: Vec<(Span, Class)>,
}

impl<'a> Listing<'a> {
    pub fn new(site: &'a Site<'a>, page: &'a Page) -> Self {
        Self { site, page, file: page.file, tokens: syntax::highlight(site.sources, page.file) }
    }

    /// The whole file, with a note after some lines, by their numbers.
    pub fn with_notes(&self, notes: &HashMap<usize, Markup>) -> Markup {
        html! {
            div.listing {
                @for line in self.trimmed(1..self.end()) {
                    @let note = notes.get(&line);
                    (self.line(line, note.map(|_| "noted")))
                    @if let Some(note) = note { (note) }
                }
            }
        }
    }

    /// One more than the number of the last line.
    pub fn end(&self) -> usize {
        self.site.sources.text(self.file).lines().count() + 1
    }

    /// `failed` is the line to mark.
    pub fn lines(&self, lines: Range<usize>, failed: Option<usize>) -> Markup {
        html! {
            div.listing {
                @for line in self.trimmed(lines) { (self.line(line, (failed == Some(line)).then_some("failed"))) }
            }
        }
    }

    pub fn text(&self, line: usize) -> &'a str {
        self.site.sources.slice(self.site.sources.line_span(self.file, line))
    }

    /// A step with its comment, to be quoted away from its place.
    pub fn quoted(&self, step: Span) -> Markup {
        let sources = self.site.sources;
        self.coloured(
            step.to(sources.line_span(self.file, sources.line_number(self.file, step.end))),
        )
    }

    /// These lines, less any blank ones at their end.
    fn trimmed(&self, lines: Range<usize>) -> Range<usize> {
        let last = lines.clone().rfind(|&line| !self.text(line).trim().is_empty()).unwrap_or(0);
        lines.start..last + 1
    }

    fn line(&self, line: usize, class: Option<&str>) -> Markup {
        let anchor = self.site.anchor(self.file, line);
        // Nobody shares a blank line, so the Tab key need not stop there.
        let tab_index = self.text(line).trim().is_empty().then_some(-1);
        html! {
            div class={ "line" @if let Some(class) = class { " " (class) } } id=(anchor) {
                a.at href={ "#" (anchor) } data-line=(line) aria-label={ "Line " (line) } tabindex=[tab_index] {}
                code { (self.coloured(self.site.sources.line_span(self.file, line))) }
            }
            "\n"
        }
    }

    fn coloured(&self, part: Span) -> Markup {
        let first = self.tokens.partition_point(|(span, _)| span.start < part.start);
        let tokens = self.tokens[first..].iter().take_while(|(span, _)| span.end <= part.end);
        let slice = |start, end| self.site.sources.slice(Span { file: self.file, start, end });
        let mut done = part.start;
        html! {
            @for &(span, class) in tokens {
                (slice(std::mem::replace(&mut done, span.end), span.start))
                (self.token(span, class))
            }
            (slice(done, part.end))
        }
    }

    fn token(&self, span: Span, class: Class) -> Markup {
        let site = self.site;
        let text = site.sources.slice(span);
        let class = match class {
            Class::Keyword => Some("keyword"),
            Class::Number => Some("number"),
            Class::Text => Some("text"),
            Class::Comment | Class::Prose => Some("comment"),
            Class::Name | Class::Symbol => None,
        };
        let target = site.links.get(&span);
        // A play's entities are on nearly every line, so their links are not coloured.
        let is_local = |at: &Span| {
            let kind = site.symbols.definition(*at).map(|definition| definition.kind);
            matches!(kind, Some(Kind::Entity | Kind::Local | Kind::LoopName))
        };
        let address = target.map(|&to| site.address(Some(self.page), to));
        html! {
            @if site.symbols.definition(span).is_some() {
                b class=[class] { (text) }
            } @else if let Some(address) = address {
                a class=[class.or(target.is_some_and(is_local).then_some("local"))] href=(address) { (text) }
            } @else if let Some(class) = class {
                span class=(class) { (text) }
            } @else {
                (text)
            }
        }
    }
}
