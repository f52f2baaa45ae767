//! How much content may hold. Each limit is far above real use, and is listed in the manual.

use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// In one catalog, with its includes.
pub const FILES: usize = 10_000;
/// Of one kind. The runtime keeps a kind in 16 bits.
pub const DECLARATIONS: usize = 60_000;
pub const TAGS: usize = 1_024;
pub const STAGES: usize = 30;
pub const PARAMETERS: usize = 32;
/// An effect's kept values, its counted limits and its `every` blocks, and an ability's tooltip
/// values, each.
pub const PARTS: usize = 250;
/// Of a two-way table: the members of one choice times those of the other.
pub const TWO_WAY: usize = 100_000;
pub const RULES: usize = 10_000;
/// Ticks a second.
pub const RATE: u64 = 10_000;
pub const SEEDS: u64 = 1_000_000;
/// Of calls, of `.base` and `.max` reads, and of draws.
pub const NESTING: usize = 32;
/// The calls that one formula, or one `.base` or `.max` read, may come to.
pub const EXPANSION: usize = 10_000;
/// The lines that `like` copies, over the whole catalog.
pub const INHERITED_LINES: usize = 1_000_000;
/// The steps of arithmetic in working out the constants of a catalog, or the origins of a play file.
pub const ARITHMETIC: u64 = 20_000_000;
/// Up to the last filled one.
pub const SHEET_ROWS: usize = 100_000;
pub const SHEET_COLUMNS: usize = 1_000;
pub const SHEET_CELLS: usize = 2_000_000;
/// Of a workbook.
#[cfg(feature = "workbooks")]
pub const UNPACKED_BYTES: usize = 128 << 20;
/// The text that all the rows and tables of a catalog come to.
pub const EXPANDED_BYTES: usize = 32 << 20;
/// How often a catalog is checked again with other readings of its cells.
pub const REVISIONS: usize = 4;
/// Shown for one catalog or play file.
pub const DIAGNOSTICS: usize = 1_000;

pub fn exceeded(span: Span, holder: &str, limit: usize, things: &str) -> Diagnostic {
    Diagnostic::error(span, format!("{holder} can have at most {} {things}", grouped(limit as u64)))
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1_000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1_000), number % 1_000),
    }
}
