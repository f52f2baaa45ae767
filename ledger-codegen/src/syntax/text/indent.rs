//! How wide a tab is, where tabs and spaces are mixed.
//!
//! A tab is first taken for one step of the file's own indentation. If the declaration's lines do
//! not line up that way, the usual widths are tried. Only the statements that own a block, and
//! a thing's `use` and `worn`, care.

use super::SourceLine;
use crate::diagnostic::Diagnostic;

/// Sets the indent of each line that has a tab, and warns where another width would also line up
/// and mean something else.
pub fn measure(lines: &mut [SourceLine]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if !lines.iter().any(has_tab) {
        return warnings;
    }
    let mut code: Vec<_> = lines.iter_mut().filter(|line| line.is_code()).collect();
    let spaced = code.iter().filter(|line| line.is_indented() && !has_tab(line));
    let step = spaced.map(|line| line.indent).min().unwrap_or(4);
    for declaration in code.chunk_by_mut(|_, next| next.is_indented()) {
        let mut readings =
            [step, 4, 2, 8].into_iter().filter_map(|tab| Some((tab, nesting(declaration, tab)?)));
        let (tab, chosen) = readings.next().unwrap_or((step, Vec::new()));
        if let Some((other, depths)) = readings.find(|(_, depths)| *depths != chosen)
            && let Some(index) = chosen.iter().zip(&depths).position(|(a, b)| a != b)
        {
            let message = "tabs and spaces are mixed, so it is unclear which block holds this line";
            let reading = format!("a tab is read as {tab} spaces; at {other}, the block differs");
            let warning = Diagnostic::warning(declaration[index].span, message).hint(reading);
            warnings.push(warning.hint("indent with tabs alone, or with spaces alone"));
        }
        for line in declaration {
            line.indent = width(line.margin, tab);
        }
    }
    warnings
}

/// Moves the lines under each `rows` to the left edge, so that they read as any declarations do.
pub fn lift_rows(lines: &mut [SourceLine]) {
    for block in lines.chunk_by_mut(|_, next| next.is_indented() || !next.is_code()) {
        if let [first, below @ ..] = block
            && first.starts_rows()
            && let Some(edge) = below.iter().filter(|it| it.is_code()).map(|it| it.indent).min()
        {
            for line in below.iter_mut().filter(|line| line.is_indented()) {
                (line.indent, line.in_rows) = (line.indent.saturating_sub(edge), true);
                line.tokens.iter_mut().for_each(|token| token.in_rows = true);
            }
        }
    }
}

fn has_tab(line: &SourceLine) -> bool {
    line.margin.contains('\t')
}

fn width(margin: &str, tab: usize) -> usize {
    margin.chars().fold(0, |at, space| if space == '\t' { (at / tab + 1) * tab } else { at + 1 })
}

/// How many blocks hold each line, or `None` if the lines do not line up at this width.
fn nesting(lines: &[&mut SourceLine], tab: usize) -> Option<Vec<usize>> {
    // Each open level's indent, and the number of blocks around it.
    let mut levels = vec![(0, 0)];
    let mut above = ["", "", ""];
    let first = lines.first()?;
    let mut is_thing = false;
    // How many levels are open at a declaration's first line.
    let own_level = 1 + usize::from(first.starts_rows());
    let mut depths = Vec::new();
    for line in lines {
        let indent = width(line.margin, tab);
        let &(current, depth) = levels.last()?;
        let opens_block =
            matches!(above, ["if" | "else" | "for" | "repeat", ..] | ["ask", _, "in"])
                || matches!(above, ["together" | "afterwards", "", _])
                || (is_thing && matches!(above, ["use" | "worn", "" | "from" | "into", _]));
        let is_header = matches!(above[0], "before" | "after" | "every" | "on" | "entry" | "offer");
        if indent > current && (opens_block || is_header || levels.len() <= own_level) {
            levels.push((indent, depth + usize::from(opens_block)));
        } else if opens_block {
            return None;
        }
        levels.truncate(levels.iter().rposition(|(level, _)| *level == indent)? + 1);
        depths.push(levels.last()?.1);
        above = [0, 1, 2].map(|index| line.word(index));
        if levels.len() == own_level {
            is_thing = matches!(above, ["thing", ..] | ["extend", "thing", _]);
        }
    }
    Some(depths)
}
