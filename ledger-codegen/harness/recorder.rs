//! The probe of plays, which counts and traces. What it gathers belongs to the play's thread.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use ledger_runtime::rules::glue::{Note, Probe, SourceLine};
use ledger_runtime::{Catalog, Entity, Entry, Named, Num, What};

/// A step may run a million statements, and nobody reads that many.
const MOST_EVENTS: usize = 20_000;

thread_local! {
    pub(super) static RECORD: RefCell<Record> = RefCell::default();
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

/// The notes of one step, in order and by name, since a `reload` changes the catalog.
#[derive(Default)]
pub(super) struct Trace {
    pub events: Vec<Event>,
    pub is_cut_short: bool,
}

/// Each is about the happening that is under way.
pub(super) enum Event {
    Began(Began),
    Resumed(&'static str, Option<&'static str>),
    Settled {
        amount: Num,
        prevented: bool,
    },
    Ended,
    Heard(SourceLine, Entity),
    Fired,
    /// A statement is reached, or with `None`, its block has ended.
    At(Option<SourceLine>),
    Calling,
    Returned,
    /// With no amount, it was prevented.
    Changed(SourceLine, Option<Num>),
}

pub(super) struct Began {
    pub tick: u64,
    pub kind: &'static str,
    pub about: Option<&'static str>,
    pub actor: Entity,
    pub target: Entity,
    pub tags: String,
    pub amount: Option<Num>,
    /// The amount is a number of ticks.
    pub timed: bool,
}

impl Probe for Recorder {
    const READS_TABLE: bool = true;

    fn note<C: Catalog>(note: impl FnOnce() -> Note<C>) {
        take_note(note());
    }
}

fn take_note<C: Catalog>(note: Note<C>) {
    RECORD.with_borrow_mut(|record| {
        record.count(note);
        if let Some(trace) = &mut record.trace {
            event(note).into_iter().for_each(|event| trace.add(event));
        }
    });
}

pub(super) fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    RECORD.with_borrow_mut(|record| record.is_uncounted = true);
    let result = work();
    RECORD.with_borrow_mut(|record| record.is_uncounted = false);
    result
}

/// A catalog's table of lines, which is read once.
pub(super) fn lines_of(table: &'static str) -> &'static [SourceLine] {
    static READ: Mutex<BTreeMap<(usize, usize), &[SourceLine]>> = Mutex::new(BTreeMap::new());
    let mut read = READ.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    read.entry((table.as_ptr().addr(), table.len()))
        .or_insert_with(|| SourceLine::all(table).collect::<Vec<_>>().leak())
}

fn line_at<C: Catalog>(site: u32) -> SourceLine {
    let lines = lines_of(C::SOURCE_LINES);
    lines[..lines.partition_point(|line| line.site <= site)].last().copied().unwrap_or_default()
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

fn event<C: Catalog>(note: Note<C>) -> Option<Event> {
    Some(match note {
        Note::Began(entry) => Event::Began(began(entry)),
        Note::Resumed(what) => Event::Resumed(what.name(), what.about()),
        Note::Settled { amount, prevented } => Event::Settled { amount, prevented },
        Note::Ended => Event::Ended,
        Note::Heard { site, holder } => Event::Heard(line_at::<C>(site), holder),
        Note::Fired { .. } => Event::Fired,
        Note::Reached { site } => Event::At(Some(line_at::<C>(site))),
        Note::Finished => Event::At(None),
        Note::Calling => Event::Calling,
        Note::Returned => Event::Returned,
        Note::Adjusted { site, amount } => Event::Changed(line_at::<C>(site), amount),
        _ => return None,
    })
}

fn began<C: Catalog>(Entry { what, tick, actor, target, tags, original, .. }: Entry<C>) -> Began {
    use What::*;
    let has_amount = original != Num::ZERO
        || matches!(what, Cost(_) | Cooldown(_) | Damage | Drain(_) | Heal | Gain(_) | Lose(_))
        || matches!(what, SetBase(_) | SetPool(_) | SetTeam | SetDrawCount(_) | SetXp);
    Began {
        tick: tick.whole(),
        kind: what.name(),
        about: what.about(),
        actor,
        target,
        tags: tags.iter().map(Named::name).collect::<Vec<_>>().join(" "),
        amount: has_amount.then_some(original),
        timed: matches!(what, Cooldown(_) | Apply(_) | CastStarted(_) | CooldownCut(_)),
    }
}

impl Trace {
    fn add(&mut self, event: Event) {
        // A statement that set nothing off is of no interest.
        if let (Event::At(_), Some(Event::At(_))) = (&event, self.events.last()) {
            self.events.pop();
        }
        self.is_cut_short |= self.events.len() == MOST_EVENTS;
        if !self.is_cut_short {
            self.events.push(event);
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
