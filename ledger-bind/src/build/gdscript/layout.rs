//! Lines that keep to the style guide's width, and comments for the editor's help.

use crate::build::text::comment_lines;

const WIDTH: usize = 100;
const TAB: usize = 4;

/// `head(items)tail`, on as few lines as fit.
pub fn bracketed(indent: usize, head: &str, items: &[String], tail: &str) -> String {
    let (tabs, joined) = ("\t".repeat(indent), items.join(", "));
    if indent * TAB + head.len() + joined.len() + tail.len() + 2 <= WIDTH {
        return format!("{tabs}{head}({joined}){tail}\n");
    }
    let fits = (indent + 1) * TAB + joined.len() <= WIDTH;
    let inner = if fits { joined } else { items.join(&format!(",\n{tabs}\t")) };
    format!("{tabs}{head}(\n{tabs}\t{inner}\n{tabs}){tail}\n")
}

/// A doc comment of some text, and then of some BBCode of our own.
pub fn doc(indent: usize, text: &str, markup: &str) -> String {
    let text: Vec<_> = comment_lines(text).map(|line| escaped(&line)).collect();
    let mut lines = Vec::<String>::new();
    for word in text.iter().map(String::as_str).chain([markup]).flat_map(str::split_whitespace) {
        match lines.last_mut() {
            Some(line) if indent * TAB + line.len() + word.len() + 4 <= WIDTH => {
                line.extend([" ", word]);
            }
            // At the start of a line, `@deprecated` would be a tag.
            _ if word.starts_with('@') => lines.push(format!("[i][/i]{word}")),
            _ => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| format!("{}## {line}\n", "\t".repeat(indent))).collect()
}

/// No escape works inside `[code]`, so a line with a bracket keeps its backticks.
fn escaped(line: &str) -> String {
    if line.contains(['[', ']']) || !line.matches('`').count().is_multiple_of(2) {
        return line.split('[').map(|it| it.replace(']', "[rb]")).collect::<Vec<_>>().join("[lb]");
    }
    let code =
        |(at, part)| if at % 2 == 1 { format!("[code]{part}[/code]") } else { String::from(part) };
    line.split('`').enumerate().map(code).collect()
}
