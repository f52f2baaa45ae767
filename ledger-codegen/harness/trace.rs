//! The notes of one step, in order and by name, since a `reload` changes the catalog.

use ledger_runtime::rules::glue::{Note, Roll, Seen, SourceLine};
use ledger_runtime::{Catalog, Entity, Entry, Named, Num, What};

use super::recorder::{is_in_rules, line_at};
use super::working::Reading;

/// A step may run a million statements, and nobody reads that many. Values have a limit of their
/// own, so that a long loop does not crowd out the happenings after it.
const MOST_EVENTS: usize = 20_000;
const MOST_VALUES: usize = 2_000;

#[derive(Default)]
pub(super) struct Trace {
    pub events: Vec<Event>,
    pub is_cut_short: bool,
    values: usize,
    /// The dice that have fallen, of a `dice(…)` that has yet to be summed.
    faces: Vec<i64>,
}

/// Each is about the happening that is under way.
pub(super) enum Event {
    Began(Began),
    Resumed(&'static str, Option<&'static str>),
    ResumedDeath(Entity),
    /// An `afterwards` block starts.
    Afterwards,
    /// An act with this ability was refused.
    Refused(&'static str),
    Settled {
        amount: Num,
        prevented: bool,
    },
    Excess(Num),
    Ended,
    Heard(SourceLine, Entity),
    Fired,
    /// A statement is reached, or with `None`, its block has ended.
    At(Option<SourceLine>),
    Calling,
    Returned,
    Operand(Num),
    /// With no amount, it was prevented.
    Changed(SourceLine, Option<Num>),
    /// With no line, it is the play's own.
    Read(Option<SourceLine>, Reading),
    Named(SourceLine, usize, Seen),
    /// No more is known of names and readings.
    TooManyValues,
    Outcome(Outcome),
}

/// What came of a change.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    /// A `together` block has put off this entity's Death.
    PutOff(Entity),
    Stacked {
        applied: Num,
        held: u32,
    },
    Stored {
        who: Entity,
        pool: &'static str,
        value: Num,
    },
    /// A pool moved with a bound, which is given by its word and its value.
    Moved {
        who: Entity,
        pool: &'static str,
        from: Num,
        to: Num,
        bound: (&'static str, Num),
    },
}

pub(super) struct Began {
    pub tick: u64,
    pub kind: &'static str,
    /// The kind is the name of an event of the game's own.
    pub is_event: bool,
    pub about: Option<&'static str>,
    /// The pile that a Move is from.
    pub from: Option<&'static str>,
    pub actor: Entity,
    pub target: Entity,
    pub tags: String,
    pub amount: Option<Num>,
    /// The amount is a number of ticks.
    pub timed: bool,
}

impl Trace {
    pub fn add<C: Catalog>(&mut self, note: Note<C>) {
        let Some(mut event) = self.event(note) else { return };
        match (&event, self.events.last()) {
            // A statement that set nothing off is of no interest.
            (Event::At(_), Some(Event::At(_))) => _ = self.events.pop(),
            (Event::Read(..) | Event::Named(..), _) => {
                self.values += 1;
                match self.values {
                    ..MOST_VALUES => {}
                    MOST_VALUES => event = Event::TooManyValues,
                    _ => return,
                }
            }
            _ => {}
        }
        self.is_cut_short |= self.events.len() == MOST_EVENTS;
        if !self.is_cut_short {
            self.events.push(event);
        }
    }

    pub fn begun(&self) -> impl Iterator<Item = &Began> {
        self.events
            .iter()
            .filter_map(|it| if let Event::Began(began) = it { Some(began) } else { None })
    }

    fn event<C: Catalog>(&mut self, note: Note<C>) -> Option<Event> {
        let line = |at| is_in_rules(at, C::GLUE_FILE).then(|| line_at::<C>(at.line()));
        Some(match note {
            Note::Began(entry) => Event::Began(began(entry)),
            Note::Resumed(what) => Event::Resumed(what.name(), what.about()),
            Note::ResumedDeath(who) => Event::ResumedDeath(who),
            Note::PutOff(who) => Event::Outcome(Outcome::PutOff(who)),
            Note::Afterwards => Event::Afterwards,
            Note::Refused(ability) => Event::Refused(ability.name()),
            Note::Settled { amount, prevented } => Event::Settled { amount, prevented },
            Note::Excess(excess) => Event::Excess(excess),
            Note::Ended => Event::Ended,
            Note::Heard { site, holder } => Event::Heard(line_at::<C>(site), holder),
            Note::Fired { .. } => Event::Fired,
            Note::Reached { site } => Event::At(Some(line_at::<C>(site))),
            Note::Finished => Event::At(None),
            Note::Calling => Event::Calling,
            Note::Returned => Event::Returned,
            Note::Operand(operand) => Event::Operand(operand),
            Note::Adjusted { site, amount } => Event::Changed(line_at::<C>(site), amount),
            Note::Read { at, of, names, value } => {
                Event::Read(Some(line(at)?), Reading::Value(of, names, value))
            }
            Note::LookedUp { at, place, value } => {
                Event::Read(Some(line(at)?), Reading::Table { place, value })
            }
            Note::Rolled { roll: Roll::Die(face), .. } => {
                self.faces.push(face);
                return None;
            }
            Note::Rolled { at, roll } => {
                Event::Read(line(at), Reading::Roll(roll, std::mem::take(&mut self.faces)))
            }
            Note::Named { at, nth, value } => Event::Named(line(at)?, nth, value),
            Note::Stacked { applied, held } if applied > Num::ONE || held > 1 => {
                Event::Outcome(Outcome::Stacked { applied, held })
            }
            Note::Stored { who, pool, value } => {
                Event::Outcome(Outcome::Stored { who, pool: pool.name(), value })
            }
            Note::Fitted { who, pool, from, to, min, max } if from != to => {
                let bound = if from < to && to == min { ("min", min) } else { ("max", max) };
                Event::Outcome(Outcome::Moved { who, pool: pool.name(), from, to, bound })
            }
            Note::Stacked { .. }
            | Note::Fitted { .. }
            | Note::InRow(_)
            | Note::Overfilled
            | Note::AddedUp { .. }
            | Note::Checking
            | Note::Checked { .. }
            | Note::Used(_)
            | Note::Ran(_)
            | Note::Taken(_) => return None,
        })
    }
}

fn began<C: Catalog>(Entry { what, tick, actor, target, tags, original, .. }: Entry<C>) -> Began {
    use What::*;
    let has_amount = original != Num::ZERO
        || matches!(what, Cost(_) | Cooldown(_) | Damage | Drain(_) | Heal | Gain(_) | Lose(_));
    Began {
        tick: tick.whole(),
        kind: what.name(),
        is_event: matches!(what, Event(_)),
        about: what.about(),
        from: if let Move(from, _) = what { from.map(Named::name) } else { None },
        actor,
        target,
        tags: tags.iter().map(Named::name).collect::<Vec<_>>().join(" "),
        amount: has_amount.then_some(original),
        timed: matches!(
            what,
            Cooldown(_) | Apply(_) | CastStarted(_) | CooldownCut(_) | CooldownDelayed(_)
        ),
    }
}
