//! Finding the lines on which a number saturates.

use std::collections::BTreeSet;
use std::panic::Location;

use ledger_runtime::rules::glue::{Note, SourceLine};
use ledger_runtime::{Catalog, Named};

use super::recorder::{RECORD, declared, is_in_rules, line_at, line_in};

/// A line of a catalog with its file, or with no file, a line of the play.
pub type Place = (Option<&'static str>, u32);

#[derive(Default)]
pub(super) struct Saturation {
    pub places: BTreeSet<Place>,
    step: u32,
    /// The `GLUE_FILE` and the `SOURCE_LINES` of the step's catalog.
    rules: (&'static str, &'static str),
    /// The statement that is running, and those that set off the happenings under way.
    site: Option<u32>,
    causes: Vec<Option<u32>>,
    /// The runtime's own arithmetic has just saturated. That counts only if it was adding up a stat.
    is_unclaimed: bool,
}

/// What the runtime calls.
pub(super) fn watch(at: Option<&'static Location<'static>>) {
    RECORD.with(|record| {
        let Ok(mut record) = record.try_borrow_mut() else { return };
        let saturation = &mut record.saturation;
        let (glue, lines) = saturation.rules;
        match at {
            None => saturation.is_unclaimed = true,
            Some(at) if is_in_rules(at, glue) => saturation.add(Some(line_in(lines, at.line()))),
            // The harness is built as one file, and its own arithmetic is none of the play's.
            Some(at) if at.file() == file!() => {}
            Some(_) => saturation.add(None),
        }
    });
}

impl Saturation {
    pub fn enter<C: Catalog>(&mut self, step: u32) {
        (self.step, self.rules) = (step, (C::GLUE_FILE, super::given::source_lines::<C>()));
        (self.site, self.is_unclaimed) = (None, false);
    }

    pub fn follow<C: Catalog>(&mut self, note: Note<C>) {
        let is_unclaimed = std::mem::take(&mut self.is_unclaimed);
        match note {
            Note::Reached { site } => self.site = Some(site),
            Note::Finished => self.site = None,
            Note::Began(_) | Note::Resumed(_) | Note::Calling => self.causes.push(self.site),
            Note::Ended | Note::Returned => self.site = self.causes.pop().flatten(),
            Note::Overfilled => self.add(self.causes.last().copied().flatten().map(line_at::<C>)),
            Note::AddedUp { stat, .. } if is_unclaimed => {
                self.add(declared(super::given::declared::<C>(), stat.name()))
            }
            _ => {}
        }
    }

    fn add(&mut self, line: Option<SourceLine>) {
        self.places.insert(line.map_or((None, self.step), |line| (Some(line.file), line.line)));
    }
}
