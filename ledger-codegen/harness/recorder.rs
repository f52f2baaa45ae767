//! The probe of plays, which counts and traces. What it gathers belongs to the play's thread.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::panic::Location;
use std::sync::Mutex;

use ledger_runtime::rules::glue::{Note, Probe, SourceLine};
use ledger_runtime::{Catalog, Entry, Named, Num, What};

use super::saturation::Saturation;
use super::trace::Trace;

thread_local! {
    pub(super) static RECORD: RefCell<Record> = RefCell::default();
    /// The lines of the rows whose shared code is running, innermost last.
    static ROWS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

pub struct Recorder;

#[derive(Default)]
pub(super) struct Record {
    pub counts: BTreeMap<Counter<'static>, u64>,
    /// During a check, what will count if it pays.
    checked: Option<Vec<Counter<'static>>>,
    /// During a preview, which is traced and counts nothing.
    is_uncounted: bool,
    /// All that has run, for `--coverage`: in refused acts and previews too.
    pub reached: BTreeSet<Counter<'static>>,
    pub trace: Option<Trace>,
    pub saturation: Saturation,
    /// The stat that was last added up: its total, its min and its max.
    pub added_up: (Num, Option<Num>, Option<Num>),
}

/// Something that is counted, by its names. Rules count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counter<'a> {
    Heard(&'a str, u32),
    Fired(&'a str, u32),
    Used(&'a str),
    Refused(&'a str),
    Taken(&'a str, &'a str),
}

impl Probe for Recorder {
    const COUNTS: bool = true;

    fn number_read(place: u32) {
        super::given::note_read(2 * place as usize);
    }

    fn note<C: Catalog>(note: impl FnOnce() -> Note<C>) {
        take_note(note());
    }

    fn detail<C: Catalog>(note: impl FnOnce() -> Note<C>) {
        if RECORD.with_borrow(|record| record.trace.is_some()) {
            let note = note();
            RECORD.with_borrow_mut(|record| record.trace.iter_mut().for_each(|it| it.add(note)));
        }
    }
}

fn take_note<C: Catalog>(note: Note<C>) {
    if let Note::InRow(row) = note {
        return ROWS.with_borrow_mut(|rows| match row {
            Some(row) => rows.push(row),
            None => _ = rows.pop(),
        });
    }
    RECORD.with_borrow_mut(|record| {
        record.count(note);
        record.saturation.follow(note);
        if let Note::AddedUp { total, min, max, .. } = note {
            record.added_up = (total, min, max);
        }
        record.trace.iter_mut().for_each(|trace| trace.add(note));
    });
}

pub(super) fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    RECORD.with_borrow_mut(|record| record.is_uncounted = true);
    let result = work();
    RECORD.with_borrow_mut(|record| record.is_uncounted = false);
    result
}

/// A catalog's table of lines, which is read once.
fn lines_of(table: &'static str) -> &'static [SourceLine] {
    static READ: Mutex<BTreeMap<(usize, usize), &[SourceLine]>> = Mutex::new(BTreeMap::new());
    let mut read = READ.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    read.entry((table.as_ptr().addr(), table.len()))
        .or_insert_with(|| SourceLine::all(table).collect::<Vec<_>>().leak())
}

pub(super) fn line_at<C: Catalog>(site: u32) -> SourceLine {
    line_in(super::given::source_lines::<C>(), site)
}

pub(super) fn line_in(table: &'static str, site: u32) -> SourceLine {
    let lines = lines_of(table);
    let up_to = |site| lines[..lines.partition_point(|line| line.site <= site)].iter().rev();
    let line = up_to(site).next().copied().unwrap_or_default();
    let Some(row) = ROWS.with_borrow(|rows| rows.last().copied()).filter(|_| line.is_shared())
    else {
        return line;
    };
    let mut of_row = up_to(row).take_while(|it| it.site == row);
    of_row.find(|it| it.code == line.site).copied().unwrap_or(line)
}

/// The lines of one declaration. One of a row is in the table for each function that it became.
pub(super) fn lines_in<C: Catalog>(declaration: &str) -> Vec<&'static SourceLine> {
    let all = lines_of(super::given::source_lines::<C>()).iter();
    let mut lines: Vec<_> = all.filter(|line| line.declaration == declaration).collect();
    lines.dedup_by_key(|line| (line.site, line.text));
    lines
}

/// Whether a place is in the generated rules that lie beside a file of glue.
pub(super) fn is_in_rules(at: &Location<'_>, glue: &str) -> bool {
    at.file().strip_suffix(".rs") == glue.strip_suffix(".glue.rs")
}

/// A stat, a constant or a table, by its name.
pub(super) fn declared(table: &'static str, name: &str) -> Option<SourceLine> {
    lines_of(table).iter().find(|line| line.declaration == name).copied()
}

impl Record {
    fn count<C: Catalog>(&mut self, note: Note<C>) {
        let rule = |site| (line_at::<C>(site).declaration, line_at::<C>(site).rule);
        let counter = match note {
            Note::Heard { site, .. } => Counter::Heard(rule(site).0, rule(site).1),
            Note::Fired { site } => Counter::Fired(rule(site).0, rule(site).1),
            Note::Used(ability) => Counter::Used(ability.name()),
            Note::Refused(ability) => Counter::Refused(ability.name()),
            Note::Taken(outcome) => Counter::Taken(outcome.draw().name(), outcome.name()),
            Note::Checking => return self.checked = Some(Vec::new()),
            Note::Checked { pays } => {
                let checked = self.checked.take().filter(|_| pays);
                return checked.into_iter().flatten().for_each(|counter| self.add(counter));
            }
            Note::Ran(ability) | Note::Began(Entry { what: What::Hit(ability), .. }) => {
                self.reached.insert(Counter::Used(ability.name()));
                return;
            }
            _ => return,
        };
        self.reached.insert(counter);
        self.add(counter);
    }

    fn add(&mut self, counter: Counter<'static>) {
        match &mut self.checked {
            _ if self.is_uncounted => {}
            Some(checked) => checked.push(counter),
            None => *self.counts.entry(counter).or_default() += 1,
        }
    }
}

impl Counter<'_> {
    /// As a play writes it.
    pub(super) fn describe(self) -> String {
        match self {
            Self::Heard(effect, rule) => format!("{effect} rule {rule} heard"),
            Self::Fired(effect, rule) => format!("{effect} rule {rule} fired"),
            Self::Used(ability) => format!("{ability} used"),
            Self::Refused(ability) => format!("{ability} refused"),
            Self::Taken(draw, entry) => format!("{draw} entry {entry} taken"),
        }
    }
}
