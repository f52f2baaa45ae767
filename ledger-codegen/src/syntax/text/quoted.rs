//! Where text in quotes ends.

/// The length, with its quotes, of the text that starts at an offset of a line, if it is closed.
pub fn length(line: &str, start: usize) -> Option<usize> {
    let (has_escapes, mut is_escaped) = (has_escapes(&line[..start]), false);
    let close = line[start + 1..].bytes().position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = has_escapes && byte == b'\\' && !is_escaped;
        closes
    });
    close.map(|close| close + 2)
}

/// Only labels and texts have any, so that a path or a title can end in a backslash.
fn has_escapes(before: &str) -> bool {
    fn without<'a>(text: &'a str, word: &str) -> Option<&'a str> {
        text.trim_end().strip_suffix(word)
    }
    let read = without(before, "shows");
    let lead = ["label", "text"].iter().find_map(|word| without(read.unwrap_or(before), word));
    lead.map(str::trim_end)
        .is_some_and(|lead| if read.is_some() { lead.ends_with('.') } else { lead.is_empty() })
}
