//! Users' text, as comments and documentation that stay text.

/// No line of the mirror is longer than this, unless it is a text, or has a name that is nearly as long.
pub const WIDTH: usize = 120;

/// A comment after `lead`, on as many lines as it needs. The later ones start with `then`.
pub fn wrapped(lead: &str, then: &str, text: &str) -> Vec<String> {
    let mut lines = vec![lead.to_owned()];
    for word in text.split(' ') {
        let width = lines.last().map_or(0, |line| line.chars().count());
        if width + 1 + word.chars().count() > WIDTH && width > lead.len().max(then.len()) {
            lines.push(then.to_owned());
        }
        lines.last_mut().into_iter().for_each(|line| line.extend([" ", word]));
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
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

/// A user's comment as Markdown, a line for each of its own.
pub fn markdown(users: &str) -> impl Iterator<Item = String> {
    users.trim().lines().map(as_plain_markdown)
}

/// Escapes what Markdown would read as a list, a heading, code, a link or a tag.
fn as_plain_markdown(line: &str) -> String {
    let line = visible(line.trim());
    let mut text = String::new();
    for letter in line.chars() {
        // Any word may come to start a line, where a long one is wrapped.
        let word = text.rsplit(' ').next().unwrap_or_default();
        let starts_block = matches!(letter, '-' | '+' | '=' | '.' | ')' | ':')
            && word.bytes().all(|byte| byte.is_ascii_digit())
            && (word.len() == text.len() || text.len() > WIDTH / 2);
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
        let lines: Vec<_> = markdown("```rust\n    1. [a](b) <i> */ \u{202e}\nhttp://x").collect();
        assert_eq!(lines, [r"\`\`\`rust", r"1\. \[a\](b) \<i\> \*/ \\u{202e}", r"http:\//x"]);
    }
}
