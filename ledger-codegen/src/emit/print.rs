//! Printing: items one at a time, with comments and documentation that stay text.

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::quote;

use crate::model::Num;

/// `quote!` drops `//` comments, so one travels as a doc comment that starts with this.
const COMMENT_MARK: &str = "\u{1}";

/// A file as it is being written.
#[derive(Default)]
pub struct Page {
    text: String,
    depth: usize,
    /// The next line follows the last with no blank line between.
    is_attached: bool,
}

impl Page {
    /// Formats items, with a blank line before each.
    pub fn items(&mut self, tokens: TokenStream) {
        let file: syn::File = syn::parse2(tokens).expect("the emitter writes valid Rust");
        for item in file.items {
            self.gap();
            let text = prettyplease::unparse(&syn::File { items: vec![item], ..empty_file() });
            for line in text.lines() {
                match line.split_once("///\u{1}") {
                    Some((indent, comment)) => self.line(&format!("{indent}// {comment}")),
                    None => self.line(line),
                }
            }
        }
    }

    /// One line as it stands.
    pub fn line(&mut self, line: &str) {
        self.text.extend(std::iter::repeat_n("    ", self.depth));
        self.text.extend([line, "\n"]);
        self.is_attached = false;
    }

    /// A blank line, unless the next line belongs to the last.
    pub fn gap(&mut self) {
        if !self.is_attached {
            self.text.push('\n');
            self.is_attached = true;
        }
    }

    /// A line that starts an item, such as a comment or an attribute.
    pub fn lead(&mut self, line: &str) {
        self.gap();
        self.line(line);
        self.is_attached = true;
    }

    /// A user's comment as the documentation of the next item, or `otherwise` if there is none.
    pub fn doc(&mut self, users: &str, otherwise: &str) {
        let lines = doc_lines(users, otherwise);
        lines.iter().for_each(|line| self.lead(format!("/// {line}").trim_end()));
    }

    /// Writes `head {`, what `body` writes one level deeper, and `}`.
    pub fn block(&mut self, head: &str, body: impl FnOnce(&mut Self)) {
        self.lead(&format!("{head} {{"));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line("}");
    }

    /// Lets the next item follow with no blank line.
    pub fn attach(&mut self) {
        self.is_attached = true;
    }

    /// A page on which to write a later part of this one, for `append`.
    pub fn aside(&self) -> Self {
        Self { depth: self.depth, ..Self::default() }
    }

    pub fn append(&mut self, aside: Self) {
        self.text += &aside.text;
    }

    pub fn finish(self) -> String {
        self.text
    }
}

fn empty_file() -> syn::File {
    syn::parse2(TokenStream::new()).expect("no items are a file")
}

/// A `//` comment on the item, statement, field or arm that follows.
pub fn comment(text: &str) -> TokenStream {
    let marked = format!("{COMMENT_MARK}{}", visible(text));
    quote!(#[doc = #marked])
}

/// Documentation of our own, in Markdown.
pub fn doc(markdown: &str) -> TokenStream {
    let line = format!(" {markdown}");
    quote!(#[doc = #line])
}

/// A user's comment as documentation, or `otherwise` if there is none.
pub fn users_doc(users: &str, otherwise: &str) -> TokenStream {
    doc_lines(users, otherwise).iter().map(|line| doc(line)).collect()
}

/// Spells out the characters that would end a line, or that rustc refuses in a comment.
pub fn visible(text: &str) -> String {
    let is_hidden = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{200b}' | '\u{ad}' | '\u{2060}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let shown = |letter: char| match letter {
        '\t' => " ".into(),
        _ if is_hidden(letter) => letter.escape_unicode().to_string(),
        _ => letter.to_string(),
    };
    if text.contains(is_hidden) { text.chars().map(shown).collect() } else { text.into() }
}

/// A number as a call of `num` or `millionths`, or with `is_duration`, of `ticks`.
pub fn number(value: Num, is_duration: bool) -> TokenStream {
    match (value.is_whole(), is_duration) {
        (true, true) => call("ticks", value.to_i64()),
        (true, false) => call("num", value.to_i64()),
        (false, _) => call("millionths", value.millionths()),
    }
}

/// A whole number with no suffix, its digits grouped if it is long.
pub fn integer(value: impl TryInto<i128>) -> TokenStream {
    let value: i128 = value.try_into().unwrap_or_default();
    let mut digits = value.unsigned_abs().to_string();
    if digits.len() > 4 {
        (1..digits.len()).rev().skip(2).step_by(3).for_each(|place| digits.insert(place, '_'));
    }
    let literal: Literal = digits.parse().expect("digits are a literal");
    if value < 0 { quote!(-#literal) } else { quote!(#literal) }
}

/// A parameter's name, or the same after an underscore if `body` never uses it.
pub fn parameter(name: &str, body: &TokenStream) -> proc_macro2::Ident {
    super::names::plain(&if mentions(body, name) { name.into() } else { format!("_{name}") })
}

/// Whether code uses a variable. A field, a method or a path's later part is not one.
pub fn mentions(code: &TokenStream, name: &str) -> bool {
    let mut is_member = false;
    let mut after_colon = false;
    code.clone().into_iter().any(|token| {
        let found = match &token {
            TokenTree::Group(group) => mentions(&group.stream(), name),
            TokenTree::Ident(ident) => !is_member && ident == name,
            _ => false,
        };
        let mark = if let TokenTree::Punct(mark) = &token { mark.as_char() } else { ' ' };
        is_member = mark == '.' || (mark == ':' && after_colon);
        after_colon = mark == ':';
        found
    })
}

fn call(function: &str, value: i64) -> TokenStream {
    let (function, value) = (super::names::plain(function), integer(value));
    quote!(#function(#value))
}

fn doc_lines(users: &str, otherwise: &str) -> Vec<String> {
    if users.trim().is_empty() {
        vec![otherwise.into()]
    } else {
        users.trim().lines().map(as_plain_markdown).collect()
    }
}

/// Escapes what Markdown would read as a list, a heading, code, a link or a tag.
fn as_plain_markdown(line: &str) -> String {
    let line = visible(line.trim());
    let marker = line.find(|letter: char| !letter.is_ascii_digit());
    let mut text = String::new();
    for (place, letter) in line.char_indices() {
        let starts_block =
            Some(place) == marker && matches!(letter, '-' | '+' | '=' | '.' | ')' | ':');
        let continues_url = letter == '/' && text.ends_with(':');
        if starts_block || continues_url || "\\`*_[]<>#|~&".contains(letter) {
            text.push('\\');
        }
        text.push(letter);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_stays_text_in_rustdoc() {
        let lines = doc_lines("```rust\n    1. [a](b) <i> */ \u{202e}\nhttp://x", "");
        assert_eq!(lines, [r"\`\`\`rust", r"1\. \[a\](b) \<i\> \*/ \\u{202e}", r"http:\//x"]);
    }

    #[test]
    fn long_numbers_are_grouped() {
        let shown = [1000, -12_345, 300_000, 1_234_567].map(|value| integer(value).to_string());
        assert_eq!(shown, ["1000", "- 12_345", "300_000", "1_234_567"]);
    }
}
