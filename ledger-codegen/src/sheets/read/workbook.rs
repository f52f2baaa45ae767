//! `.xlsx` and `.ods`.

use std::fmt::Display;
use std::io::{Cursor, Read, copy, sink};
use std::path::Path;

use calamine::{Data, DataType, Ods, Reader, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::{Filling, Refusal, too_much, within_limits};
use crate::check::limits::UNPACKED_BYTES;
use crate::diagnostic::did_you_mean;
use crate::source::{Cell, CellKind, MAX_FILE_BYTES};
use crate::walk::has_extension;

/// A spreadsheet's number for the first day of 1970.
const DAYS_TO_1970: f64 = 25_569.0;
const MILLISECONDS_A_DAY: f64 = 86_400_000.0;
/// Repeated cells are measured with their markup, which may be this many times their text.
const MARKUP_TO_TEXT: usize = UNPACKED_BYTES / MAX_FILE_BYTES;

pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    name: Option<&str>,
    filling: &mut Filling,
) -> Result<(), Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = UNPACKED_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        // The size that a part states may be false, so one that seems to fit is unpacked to be sure.
        let size = match part.size() {
            stated if stated > room => stated,
            _ => copy(&mut part.take(room + 1), &mut sink()).map_err(damaged)?,
        };
        let refusal = || too_much(UNPACKED_BYTES >> 20, "MiB when it is unpacked");
        room = room.checked_sub(size).ok_or_else(refusal)?;
    }
    if has_extension(path, "xlsx") {
        return read_xlsx(bytes, name, filling);
    }
    let content = archive.by_name("content.xml").map_err(damaged)?;
    measure_ods(&std::io::read_to_string(content).map_err(damaged)?)?;
    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let name = filling.sheet.name.insert(chosen(book.sheet_names(), name)?);
    let range = book.worksheet_range(name).map_err(damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, data)| {
        filling.put(top as usize + row + 1, left as usize + column + 1, cell(data))
    })
}

/// A cell at a time, since a range would hold every empty cell up to the farthest.
fn read_xlsx(bytes: &[u8], name: Option<&str>, filling: &mut Filling) -> Result<(), Refusal> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let name = filling.sheet.name.insert(chosen(book.sheet_names(), name)?);
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(found) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let cell = match (Data::from(found.value), found.formula) {
            (Data::Empty, Some(_)) => {
                let why = "its formula has no saved value, so open the workbook and save it again";
                Cell::new("", CellKind::Unreadable(why))
            }
            (data, _) => cell(&data),
        };
        filling.put(found.pos.0 as usize + 1, found.pos.1 as usize + 1, cell)?;
    }
    Ok(())
}

/// An `.ods` can repeat a cell a million times in a few bytes, and calamine lays out all its sheets.
fn measure_ods(content: &str) -> Result<(), Refusal> {
    let repeats = |element: &BytesStart, attribute: &str| -> usize {
        let count = element.try_get_attribute(attribute).ok().flatten();
        count.and_then(|it| it.value.parse().ok()).unwrap_or(1).min(1 << 24)
    };
    let mut reader = quick_xml::Reader::from_str(content);
    let (mut row, mut rows, mut column, mut widest) = (0, 0, 0, 0);
    let (mut earlier_cells, mut cells, mut bytes) = (0, 0, 0_usize);
    loop {
        let (element, is_empty) = match reader.read_event().map_err(damaged)? {
            Event::Start(element) => (element, false),
            Event::Empty(element) => (element, true),
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match element.name().as_ref() {
            "table:table" => (row, widest, earlier_cells) = (0, 0, cells),
            "table:table-row" => {
                (rows, column) = (repeats(&element, "table:number-rows-repeated").max(1), 0);
                row += rows;
            }
            "text:s" => bytes += repeats(&element, "text:c"),
            "table:table-cell" | "table:covered-table-cell" => {
                let columns = repeats(&element, "table:number-columns-repeated");
                column += columns;
                let mut keys = element.attributes().flatten().map(|it| it.key.into_inner());
                if keys.any(|key| key.starts_with("office:") || key == "table:formula") {
                    let mut length = element.len();
                    if !is_empty && rows * columns > 1 {
                        let inside = reader.clone().read_to_end(element.name()).map_err(damaged)?;
                        length += (inside.end - inside.start) as usize;
                    }
                    bytes =
                        bytes.saturating_add(length.saturating_mul((rows * columns).max(1) - 1));
                    widest = widest.max(column);
                    cells = earlier_cells + row.saturating_mul(widest);
                    let outside = |refusal| Refusal { at: None, ..refusal };
                    within_limits(row, column, cells, bytes / MARKUP_TO_TEXT).map_err(outside)?;
                }
            }
            _ => {}
        }
    }
}

fn chosen(names: Vec<String>, wanted: Option<&str>) -> Result<String, Refusal> {
    let is_wanted = |name: &&String| wanted.is_none_or(|it| super::super::header::same(name, it));
    names.iter().find(is_wanted).cloned().ok_or_else(|| {
        let wanted = wanted.unwrap_or_default();
        let hint = match did_you_mean(wanted, names.iter().map(String::as_str)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("its sheets are `{}`", names.join("`, `")),
        };
        Refusal::new(format!("it has no sheet `{wanted}`"), hint)
    })
}

fn cell(data: &Data) -> Cell {
    let number = match data {
        Data::Empty => return Cell::default(),
        Data::String(text) => return Cell::new(text, CellKind::Text),
        Data::Bool(holds) => {
            return Cell::new(if *holds { "TRUE" } else { "FALSE" }, CellKind::Text);
        }
        Data::Int(_) | Data::Float(_) => data.as_f64(),
        Data::DateTime(time) => Some(time.as_f64()),
        Data::DateTimeIso(_) => {
            let time = data.as_datetime().or_else(|| data.as_date()?.and_hms_opt(0, 0, 0));
            time.map(|it| {
                it.and_utc().timestamp_millis() as f64 / MILLISECONDS_A_DAY + DAYS_TO_1970
            })
        }
        Data::DurationIso(_) => {
            data.as_duration().map(|it| it.num_milliseconds() as f64 / MILLISECONDS_A_DAY)
        }
        Data::Error(_) => None,
    };
    match number {
        Some(number) => Cell::new(&number.to_string(), CellKind::Number),
        None => Cell::new(&data.to_string(), CellKind::Unreadable("it holds an error")),
    }
}

fn damaged(cause: impl Display) -> Refusal {
    let hint = "open it in a spreadsheet, and save it again with no password";
    Refusal::new(format!("it is no workbook, or a damaged one ({cause})"), hint)
}
