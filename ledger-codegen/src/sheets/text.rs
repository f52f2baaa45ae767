//! Text with placeholders in it.

/// A piece of a word, of a text in quotes or of a comment.
pub enum Segment<'a> {
    Own(&'a str),
    Hole { column: usize, default: Option<&'a str> },
}

/// What is between a placeholder's braces, as its column and its default.
pub fn column_and_default(inside: &str) -> (&str, Option<&str>) {
    match inside.split_once(" or ") {
        Some((column, default)) => {
            (column.trim(), Some(default.trim()).filter(|it| !it.is_empty()))
        }
        None => (inside.trim(), None),
    }
}

/// Cuts a text at the braces for which `find` gives a column. Doubled braces name nothing.
pub fn segments<'a>(
    text: &'a str,
    mut find: impl FnMut(&str) -> Option<usize>,
) -> Vec<Segment<'a>> {
    let (mut segments, mut own_from, mut at) = (Vec::new(), 0, 0);
    while let Some(open) = text[at..].find('{').map(|found| at + found) {
        at = open + if text[open..].starts_with("{{") { 2 } else { 1 };
        if let Some((inside, _)) = text[open + 1..].split_once('}').filter(|it| !it.0.contains('{'))
            && let (name, default) = column_and_default(inside)
            && let Some(column) = find(name)
        {
            segments
                .extend([Segment::Own(&text[own_from..open]), Segment::Hole { column, default }]);
            at = open + inside.len() + 2;
            own_from = at;
        }
    }
    segments.push(Segment::Own(&text[own_from..]));
    segments.retain(|segment| !matches!(segment, Segment::Own("")));
    segments
}

/// A cell as the quotes of a `label` or a `text` hold it, with its braces as they are.
pub fn escaped(cell: &str) -> String {
    cell.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
}
