//! The one layout. Only white space changes.

use super::text::{SourceLine, follow, spaced};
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
        let depth_below = next.map_or(0, |line| line.depth.get());
        let mut needs_gap = above.is_some() && depth == 0 && (depth_above > 0 || depth_below > 0);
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
            let kept_in = usize::from(line.is_comment() && !line.margin.is_empty());
            let depth = if trails { depth_above } else { depth.max(kept_in) };
            write_line(&mut text, line, depth, depth_below > depth);
        }
        above = code;
    }
    Ok(text)
}

/// Where it goes on, each open bracket is a level. Above a block there is one more, to tell the two apart.
fn write_line(text: &mut String, line: &SourceLine, depth: usize, opens_block: bool) {
    let mut open = Vec::new();
    for (tokens, comment) in line.parts() {
        let closing = tokens.iter().take_while(|token| token.text == ")").count();
        let brackets = open.len().saturating_sub(closing);
        let levels = depth + brackets + usize::from(opens_block && brackets > 0);
        text.extend(std::iter::repeat_n("  ", levels));
        text.push_str(&spaced(tokens));
        if let Some((comment, _)) = comment {
            text.extend([if tokens.is_empty() { "" } else { " " }, comment]);
        }
        text.push('\n');
        follow(tokens, &mut open);
    }
}
