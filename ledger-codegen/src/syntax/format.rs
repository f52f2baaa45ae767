//! The one layout. Only white space changes.

use super::text::SourceLine;
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Sources};

/// A file's text, laid out, with `\n` for line ends.
///
/// # Errors
///
/// What the parser reported, if that is anything. Each of its warnings is about text that can be
/// read two ways, and a new layout would settle which without asking.
pub fn format(sources: &Sources, file: FileId) -> Result<String, Vec<Diagnostic>> {
    let (document, diagnostics) = super::marked(sources, file);
    if !diagnostics.is_empty() {
        return Err(diagnostics);
    }
    let mut text = String::new();
    let mut above: Option<&SourceLine> = None;
    // Each run is a line of code, after the comments and blank lines above it.
    let mut runs = document.lines.split_inclusive(SourceLine::is_code).peekable();
    while let Some(run) = runs.next() {
        let code = run.last().filter(|line| line.is_code());
        let depth = code.map_or(0, |line| line.depth.get());
        let depth_above = above.map_or(0, |line| line.depth.get());
        let next = runs.peek().and_then(|run| run.last());
        let opens = next.is_some_and(|line| line.depth.get() > 0);
        let mut needs_gap = above.is_some() && depth == 0 && (depth_above > 0 || opens);
        let mut trails = depth < depth_above;
        let mut gap = false;
        for line in run {
            if line.is_blank() {
                gap = true;
                continue;
            }
            // A comment that is indented past the next line of code stays with the block above.
            let margin = code.map_or(0, |code| code.margin.len());
            trails &= line.is_comment() && line.margin.len() > margin;
            if std::mem::take(&mut gap) | (!trails && std::mem::take(&mut needs_gap)) {
                text.push('\n');
            }
            // Moving an indented comment to the edge would make it the next declaration's own.
            let kept_in = usize::from(line.is_comment() && line.is_indented());
            write_line(&mut text, line, if trails { depth_above } else { depth.max(kept_in) });
        }
        above = code;
    }
    Ok(text)
}

fn write_line(text: &mut String, line: &SourceLine, depth: usize) {
    text.extend(std::iter::repeat_n("  ", depth));
    text.push_str(&line.spaced());
    if let Some((comment, _)) = line.comment {
        if line.is_code() {
            text.push(' ');
        }
        text.push_str(comment);
    }
    text.push('\n');
}
