//! What to say when a line does not go on as it should.

use super::input::*;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::text::{Role, Token, TokenKind};

/// `what` should have come next.
pub fn expected(input: &Input, what: &str) -> Failure {
    let error = known_slip(input).unwrap_or_else(|| {
        let message = match (input.first(), input.previous_tokens().next()) {
            (Some(found), _) => format!("expected {what}, but found `{}`", shown(found)),
            (None, Some(last)) => format!("expected {what} after `{}`", shown(last)),
            (None, None) => format!("expected {what}"),
        };
        Diagnostic::error(here(input), message).suggest(ahead(input, 0), tried(input))
    });
    error.into()
}

pub fn expected_name(input: &Input, what: &str) -> Failure {
    let error = match input.first() {
        Some(found) if found.kind == TokenKind::Word => {
            let message = format!("expected the name of {what}, but found `{}`", found.text);
            let hint = format!("`{}` is a word of the language, and never a name", found.text);
            Diagnostic::error(found.span, message).hint(hint)
        }
        Some(found)
            if found.kind == TokenKind::Number
                && found.text.chars().filter(|letter| letter.is_alphabetic()).count() > 3 =>
        {
            let message = format!("`{}` cannot be a name: it starts with a digit", shown(found));
            Diagnostic::error(found.span, message)
        }
        _ => return expected(input, &format!("the name of {what}")),
    };
    error.into()
}

/// The line should have ended here.
pub fn left_over(input: &Input, found: &Token) -> Diagnostic {
    if let Some(error) = known_slip(input) {
        return error;
    }
    let error = Diagnostic::error(found.span, format!("`{}` is not expected here", shown(found)));
    let mut earlier = input.previous_tokens();
    let hint = match found.text {
        ")" => "this `)` closes no `(`",
        ":" => "a line needs no `:` at its end",
        "then" => "an `if` line has no `then`: its statements go on the lines below, indented",
        "when" => "this line cannot have a `when`",
        "was" => "`was` stands on the first line of a declaration, an entry or an offer",
        clause
            if input.state.stops.contains(&clause) && earlier.any(|token| token.text == "when") =>
        {
            "`when` comes last on its line"
        }
        _ => {
            let error = error.suggest(found.text, tried(input));
            let clauses: Vec<_> = tried(input).filter(|word| !is_operator(word)).collect();
            return match (&error.hints[..], &clauses[..]) {
                ([], []) => error.hint("the line is complete without it"),
                ([], _) => {
                    error.hint(format!("the line can end, or go on with {}", listed(clauses)))
                }
                _ => error,
            };
        }
    };
    error.hint(hint)
}

/// A token as a message quotes it.
pub fn shown(token: &Token) -> String {
    match token.text.char_indices().nth(40) {
        Some((cut, _)) => format!("{}…", &token.text[..cut]),
        None => token.text.to_owned(),
    }
}

/// What is wrong with a character, or a pair of them, that the language does not use.
pub fn stray(text: &str, span: Span) -> Diagnostic {
    let first = text.chars().next().unwrap_or(' ');
    let code = format!("U+{:04X}", first as u32);
    let unused = format!("`{text}` is not part of the language");
    let instead = |right: &str| (unused.clone(), format!("write `{right}`"));
    let (message, hint) = match text {
        "\"" => ("this quote is never closed".into(), "end the text with `\"` on this line".into()),
        "“" | "”" | "„" | "‘" | "’" | "«" | "»" => (
            format!("`{text}` is a curly quote"),
            "write text in straight double quotes: `\"`".into(),
        ),
        "'" | "`" => (unused, "write text in double quotes: `\"`".into()),
        "‐" | "‑" | "‒" | "–" | "—" | "―" | "−" | "－" => {
            (format!("`{text}` is a typographic dash ({code}), not a minus"), "write `-`".into())
        }
        "\u{a0}" | "\u{202f}" | "\u{2007}" => (
            format!("this is a no-break space ({code})"),
            "replace it with an ordinary space".into(),
        ),
        "==" => (unused, "compare with one `=`".into()),
        "<>" | "≠" => instead("!="),
        "=<" | "≤" => instead("<="),
        "=>" | "≥" => instead(">="),
        "&&" | "&" => instead("and"),
        "||" | "|" => instead("or"),
        "!" => instead("not"),
        "×" | "·" => instead("*"),
        "÷" => instead("/"),
        "^" | "**" => instead("pow(x, n)"),
        "+=" | "-=" | "*=" | "/=" => {
            (unused, format!("write `Stat {first} 2` for a modifier, or `set x = x {first} 2`"))
        }
        "%" => (
            "`%` must touch its number".into(),
            "write `30%` for a percentage, or `mod` for a remainder".into(),
        ),
        "//" | ";" => (unused, "write one statement a line, and start a comment with `#`".into()),
        "{" | "}" => (unused, "a block is the lines indented under its header".into()),
        "[" | "]" => (unused, "use round brackets".into()),
        _ if first.is_whitespace() => (
            format!("this is a special space ({code})"),
            "replace it with an ordinary space".into(),
        ),
        _ if is_invisible(first) => {
            (format!("there is an invisible character here ({code})"), "delete it".into())
        }
        _ if ('！'..='～').contains(&first) => {
            let plain = char::from((first as u32 - 0xfee0) as u8);
            (format!("`{text}` is a full-width character ({code})"), format!("write `{plain}`"))
        }
        _ => (
            format!("`{text}` ({code}) is not part of the language"),
            "a name is made of letters, digits and `_`".into(),
        ),
    };
    Diagnostic::error(span, message).hint(hint)
}

/// Whether three tokens read as `0,5`.
pub fn is_tight_comma(tokens: [&Token; 3]) -> bool {
    let [whole, comma, fraction] = tokens;
    comma.text == ","
        && whole.text.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.kind == TokenKind::Number
        && whole.touches(comma)
        && comma.touches(fraction)
}

/// A mistake whose cause is plain, whatever was expected.
fn known_slip(input: &Input) -> Option<Diagnostic> {
    let found = input.first()?;
    if found.kind == TokenKind::Stray {
        return Some(stray(found.text, found.span));
    }
    let mut earlier = input.previous_tokens();
    let (last, before_last) = (earlier.next(), earlier.next());
    let around = [[last, Some(found), input.get(1)], [before_last, last, Some(found)]];
    for [whole, comma, fraction] in around {
        if let (Some(whole), Some(comma), Some(fraction)) = (whole, comma, fraction)
            && is_tight_comma([whole, comma, fraction])
        {
            return Some(decimal_comma(whole, fraction));
        }
    }
    let next = input.get(1).filter(|next| next.kind == TokenKind::Number && found.touches(next));
    let follows_value =
        last.is_some_and(|last| last.touches(found) && last.role.get() == Role::Plain);
    let digits = next.filter(|_| found.text == "." && !follows_value)?;
    let error = Diagnostic::error(found.span.to(digits.span), "a number starts with a digit");
    Some(error.hint(format!("write `0.{}`", shown(digits))))
}

fn decimal_comma(whole: &Token, fraction: &Token) -> Diagnostic {
    let span = whole.span.to(fraction.span);
    let (whole, fraction) = (shown(whole), shown(fraction));
    let error = Diagnostic::error(span, format!("`{whole},{fraction}` has a comma in it"))
        .hint(format!("for a decimal comma, write a point: `{whole}.{fraction}`"));
    if fraction.bytes().take_while(u8::is_ascii_digit).count() == 3 {
        return error.hint(format!("for thousands, write `{whole}_{fraction}`"));
    }
    error
}

/// The keywords that could have come next.
fn tried<'a>(input: &'a Input) -> impl Iterator<Item = &'static str> + 'a {
    let here = input.state.tried.iter().filter(|(left, _)| *left == input.len());
    here.map(|(_, word)| *word)
}

fn is_operator(word: &str) -> bool {
    ["or", "and", "has", "lacks", "is", "mod"].contains(&word)
        || (word != "," && !word.starts_with(char::is_alphabetic))
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{feff}')
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}
