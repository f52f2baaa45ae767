//! The probe of plays, which counts and traces.

use core::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::string::String;
use std::vec::Vec;

use crate::engine::Site;
use crate::probe::{Note, Probe};
use crate::{Entity, Num};

/// A step may run a million statements, and nobody reads that many.
const MOST_EVENTS: usize = 20_000;

std::thread_local! {
    /// The trace belongs to the thread, so that it also has what previews do. The counts belong to
    /// the world, so that they have not.
    static TRACE: RefCell<Option<Trace>> = const { RefCell::new(None) };
    /// All that has run, for `--coverage`. A rule that refuses an act is tested but never counted.
    static REACHED: RefCell<BTreeSet<Counter<'static>>> = const { RefCell::new(BTreeSet::new()) };
}

#[derive(Clone, Debug, Default)]
pub struct Recorder {
    pub(super) counts: BTreeMap<Counter<'static>, u64>,
    /// During a check, what will count if it pays.
    checked: Option<Vec<Counter<'static>>>,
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

/// The notes of one step, in order.
#[derive(Default)]
pub(super) struct Trace {
    pub events: Vec<Event>,
    pub is_cut_short: bool,
}

/// Each `id` is that of the happening which it is about, or under.
pub(super) enum Event {
    Began {
        id: u64,
        parent: u64,
        happening: Began,
    },
    Heard {
        id: u64,
        site: Site,
        holder: Entity,
    },
    Fired {
        id: u64,
    },
    /// A statement is reached, or with no site, its block has ended.
    At {
        id: u64,
        site: Option<Site>,
    },
    /// With no amount, it was prevented.
    Changed {
        id: u64,
        site: Site,
        amount: Option<Num>,
    },
    Settled {
        id: u64,
        amount: Num,
        prevented: bool,
    },
}

pub(super) struct Began {
    pub tick: u64,
    pub kind: &'static str,
    pub about: Option<&'static str>,
    pub actor: Entity,
    pub target: Entity,
    pub tags: String,
    pub amount: Option<Num>,
    pub timed: bool,
}

impl Probe for Recorder {
    fn note(&mut self, note: Note<'_>) {
        self.count(note);
        TRACE.with_borrow_mut(|trace| trace.iter_mut().for_each(|trace| trace.add(note)));
    }
}

impl Recorder {
    /// What has run on this thread since the last call, in refused acts and previews too.
    pub(super) fn take_reached() -> BTreeSet<Counter<'static>> {
        REACHED.take()
    }

    fn count(&mut self, note: Note<'_>) {
        let counter = match note {
            Note::Heard { site, rule, .. } => Counter::Heard(site.0, rule),
            Note::Fired { site, rule, .. } => Counter::Fired(site.0, rule),
            Note::Used { ability } => Counter::Used(ability),
            Note::Refused { ability } => Counter::Refused(ability),
            Note::Taken { draw, entry } => Counter::Taken(draw, entry),
            Note::Checking => return self.checked = Some(Vec::new()),
            Note::Checked { pays } => {
                let checked = self.checked.take().filter(|_| pays);
                return checked.into_iter().flatten().for_each(|counter| self.add(counter));
            }
            Note::Ran { ability } | Note::Began { kind: "Hit", about: Some(ability), .. } => {
                return reach(Counter::Used(ability));
            }
            _ => return,
        };
        reach(counter);
        self.add(counter);
    }

    fn add(&mut self, counter: Counter<'static>) {
        match &mut self.checked {
            Some(checked) => checked.push(counter),
            None => *self.counts.entry(counter).or_default() += 1,
        }
    }
}

fn reach(counter: Counter<'static>) {
    REACHED.with_borrow_mut(|reached| reached.insert(counter));
}

impl Trace {
    /// Turns this thread's tracing on or off, and gives what was traced until now.
    pub fn restart(is_on: bool) -> Self {
        TRACE.replace(is_on.then(Self::default)).unwrap_or_default()
    }

    fn add(&mut self, note: Note<'_>) {
        let event = match note {
            Note::Began { id, parent, tick, kind, about, actor, target, tags, amount, timed } => {
                let tags = tags.join(" ");
                let happening = Began { tick, kind, about, actor, target, tags, amount, timed };
                Event::Began { id, parent, happening }
            }
            Note::Heard { id, site, holder, .. } => Event::Heard { id, site, holder },
            Note::Fired { id, .. } => Event::Fired { id },
            Note::Reached { id, site } => Event::At { id, site: Some(site) },
            Note::Finished { id } => Event::At { id, site: None },
            Note::Adjusted { id, site, amount } => {
                Event::Changed { id, site, amount: Some(amount) }
            }
            Note::Prevented { id, site } => Event::Changed { id, site, amount: None },
            Note::Settled { id, amount, prevented, .. } => Event::Settled { id, amount, prevented },
            _ => return,
        };
        // A statement that set nothing off is of no interest.
        if let (Event::At { id, .. }, Some(Event::At { id: last, .. })) =
            (&event, self.events.last())
            && id == last
        {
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
            Self::Heard(effect, rule) => std::format!("{effect} rule {rule} heard"),
            Self::Fired(effect, rule) => std::format!("{effect} rule {rule} fired"),
            Self::Used(ability) => std::format!("{ability} used"),
            Self::Refused(ability) => std::format!("{ability} refused"),
            Self::Taken(draw, entry) => std::format!("{draw} entry {entry} taken"),
        }
    }
}
