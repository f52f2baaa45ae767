//! Printing code that nobody reviews. It is several times quicker than formatting.
//!
//! A line starts wherever a line of content does, which is all that the runtime asks of it.

use std::fmt::Write;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::page::place_of_comment;

/// Lines of code, each with the place of the mark that it follows, if it starts at one.
pub fn lines(items: TokenStream) -> Vec<(String, Option<usize>)> {
    let mut printer = Printer { lines: Vec::new(), line: String::new(), mark: None };
    printer.print(items, 0, true);
    printer.start_line(None);
    printer.lines
}

struct Printer {
    lines: Vec<(String, Option<usize>)>,
    line: String,
    mark: Option<usize>,
}

impl Printer {
    fn start_line(&mut self, mark: Option<usize>) {
        let (line, mark) =
            (std::mem::take(&mut self.line), std::mem::replace(&mut self.mark, mark));
        if !line.is_empty() || mark.is_some() {
            self.lines.push((line, mark));
        }
    }

    /// `else_line` is the place of the line on which the latest `else` around these tokens stands.
    fn print(&mut self, tokens: TokenStream, mut else_line: usize, are_items: bool) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut rest = &tokens[..];
        while let [token, after @ ..] = rest {
            let place = |group: &proc_macro2::Group| group.stream().to_string().parse().ok();
            rest = match (token, after) {
                (TokenTree::Punct(_), [_, later @ ..]) if place_of_comment(rest).is_some() => {
                    self.start_line(place_of_comment(rest));
                    later
                }
                (TokenTree::Ident(word), [TokenTree::Group(group), _, later @ ..])
                    if word == "__step" =>
                {
                    self.start_line(place(group));
                    self.line.push_str("world.step()?; ");
                    later
                }
                (TokenTree::Ident(word), [TokenTree::Group(group), _, later @ ..])
                    if word == "__branch" =>
                {
                    self.start_line(None);
                    self.lines[else_line].1 = place(group);
                    later
                }
                (TokenTree::Ident(word), [TokenTree::Ident(next), ..])
                    if word == "else" && next == "if" =>
                {
                    self.start_line(None);
                    else_line = self.lines.len();
                    self.line.push_str("else ");
                    after
                }
                (TokenTree::Ident(word), _) if are_items && word == "pub" => {
                    self.start_line(None);
                    self.line.push_str("pub ");
                    after
                }
                (TokenTree::Group(group), _) => {
                    let [open, close] = match group.delimiter() {
                        Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
                        Delimiter::Brace => ["{", "}"],
                        Delimiter::Bracket => ["[", "]"],
                    };
                    self.line.push_str(open);
                    self.print(group.stream(), else_line, false);
                    self.line.push_str(close);
                    after
                }
                (TokenTree::Punct(sign), _) if sign.spacing() == Spacing::Joint => {
                    self.line.push(sign.as_char());
                    after
                }
                _ => {
                    _ = write!(self.line, "{token} ");
                    after
                }
            };
        }
    }
}
