//! Text with commas, semicolons or tabs.
//!
//! The `csv` crate's parser is fed a field at a time. Its own reader would pass over empty rows,
//! which a spreadsheet counts, and would take no quote after a space.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::{Filling, Refusal};
use crate::source::{Cell, CellKind, decode};

const HOW_TO_SAVE: &str = "save it as .xlsx or .ods, or as text: in Excel choose `CSV UTF-8`, and in \
    LibreOffice `Text CSV` with the character set `Unicode (UTF-8)`";
const ABOUT_QUOTES: &str = "a cell in quotes ends with one, and each quote inside it is doubled";

pub(super) fn read(bytes: &[u8], separator: u8, filling: &mut Filling) -> Result<(), Refusal> {
    let decoded = decode(bytes);
    let text = decoded.text + "\n";
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut rest, mut field) = (text.as_str(), vec![0; text.len()]);
    let (mut row, mut column) = (1, 1);
    while !rest.is_empty() {
        rest = rest.trim_start_matches([' ', '\u{a0}', '\u{202f}', '\u{feff}']);
        if column == 1
            && let Some(next) = rest.strip_prefix('\n')
        {
            (rest, row) = (next, row + 1);
            continue;
        }
        let (result, taken, length) = reader.read_field(rest.as_bytes(), &mut field);
        let end = text.len() - rest.len() + taken;
        if decoded.problem.as_ref().is_some_and(|problem| end > problem.offset as usize) {
            break;
        }
        let written = rest[..taken].trim_end_matches(char::from(separator)).trim_end();
        let is_closed = |quoted: &str| {
            quoted.strip_suffix('"').is_some_and(|it| !it.replace("\"\"", "").contains('"'))
        };
        let is_cut = written.strip_prefix('"').is_some_and(|quoted| !is_closed(quoted));
        // Past a line break, a quote that was left open has swallowed other rows.
        let (ReadFieldResult::Field { record_end }, false) =
            (result, is_cut && written.contains('\n'))
        else {
            let refusal = Refusal::new("a quote is never closed", ABOUT_QUOTES);
            return Err(Refusal { at: Some((row, column)), ..refusal });
        };
        let cell = match is_cut {
            true => Cell::new(written, CellKind::Unreadable("it goes on after its closing quote")),
            false => Cell::new(&String::from_utf8_lossy(&field[..length]), CellKind::Text),
        };
        filling.put(row, column, cell)?;
        (row, column) = if record_end { (row + 1, 1) } else { (row, column + 1) };
        rest = &rest[taken..];
    }
    decoded.problem.map_or(Ok(()), |problem| {
        Err(Refusal { at: Some((row, column)), ..Refusal::new(problem.message, HOW_TO_SAVE) })
    })
}
