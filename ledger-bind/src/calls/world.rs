//! Time, the journal, faults, saves and tuning.

use ledger_runtime::{Numbers, Ticks};

use super::*;

calls! {
    /// The world's time.
    reads now(world) -> Duration = world.now();
    /// Moves time on by whole ticks.
    changes advance_ticks(world, count: Whole) = world.advance(Ticks::new(count.max(0) as u64));
    /// Moves time on by a frame, and carries what is less than a tick over to the next.
    manages_change advance_seconds(session, seconds: Float) = {
        session.prepare_to_change()?;
        let ticks = session.clock.tick(seconds as f32).whole() as i64;
        let advance = |world: &mut World<C>, mut words: Words<'_>, _: &mut Vec<i64>| {
            words.word().map(|ticks| world.advance(Ticks::new(ticks as u64)))
        };
        session.change(advance, &[ticks], &mut Vec::new())?
    };
    /// How much of the next tick has passed, from 0 to 1, for drawing between ticks.
    manages tick_fraction(session) -> Float = f64::from(session.clock.fraction());
    /// Gives the world other dice, so that an AI on a clone cannot foresee its luck.
    changes reseed(world, dice_seed: Whole) = world.reseed(dice_seed as u64);

    /// Starts or stops the journal. It is off at first, and grows until it is drained.
    manages set_journal(session, is_on: Flag) = {
        session.keeps_journal = is_on;
        session.world.set_journal(is_on)
    };
    /// Keeps only the journal's first so many entries. With none, it has no bound.
    manages set_journal_limit(session, most: Maybe<Count>) = {
        session.journal_limit = most.map(|it| it as usize);
        session.world.set_journal_limit(session.journal_limit)
    };
    /// How many entries that bound has turned away.
    manages journal_overflow(session) -> Whole = session.world.journal_overflow();
    /// The journal, which is left as it is. In a preview or at a question, it has what happened there.
    reads journal(world) -> List<Entry> = world.journal().iter().copied();
    /// Takes the journal's entries, in the order in which they began.
    manages drain_journal(session) -> List<Entry> = session.world.drain_journal();
    /// Takes the mistakes that content has made as it ran.
    manages drain_faults(session) -> List<Fault> = session.world.drain_faults();
    /// Sets how many instances content may put on one holder.
    changes set_instance_limit(world, most: Count) = world.set_instance_limit(most);
    /// Sets how many entities there may be when content makes one.
    changes set_entity_limit(world, most: Count) = world.set_entity_limit(most);

    /// The whole world as bytes, without any call that waits at a question.
    manages save(session) -> Bytes = session.world.save();
    /// Takes a saved world in place of this one, with this one's numbers and settings. A damaged save changes nothing.
    manages_change load_save(session, saved: Bytes) = {
        let (world, report) = match session.world.numbers() {
            Some(numbers) => World::load_tuned(&saved, &numbers)?,
            None => World::load(&saved)?,
        };
        (session.world, session.report, session.stopped, session.preview) = (world, Some(report), None, None);
        session.world.set_journal_limit(session.journal_limit);
        session.world.set_journal(session.keeps_journal)
    };
    /// What the last save that was loaded held, and the catalog has since lost.
    manages load_report(session) -> List<Dropped> = session.report.iter().flat_map(|report| report.dropped());
    /// A hash of all that a save holds. It is the same on every machine and in every language.
    manages checksum(session) -> Whole = session.world.checksum();

    /// Gives the world the numbers of a file that `ledger tune` wrote. The build must be tunable.
    manages_change tune(session, numbers: Bytes) = {
        session.prepare_to_change()?;
        drop(session.world.tune(&Numbers::from_bytes(&numbers)?)?)
    };
    /// A hash of the numbers that the world runs on, or 0 if they are constants.
    manages numbers_id(session) -> Whole = session.world.numbers().map_or(0, |numbers| numbers.id());
    /// Those numbers as a file, for a host to send. It is empty if they are constants.
    manages numbers(session) -> Bytes = session.world.numbers().map_or(Vec::new(), |numbers| numbers.to_bytes());
    /// In a tunable debug build, gives the world each number that is saved in the catalog. Call it once a frame.
    manages follow_catalog(session) -> Tuning = follow(session);
    /// Why the last save of the catalog was refused, with the file and the line.
    manages tuning_problem(session) -> Str = &session.tuning_problem;

    /// The text of a name.
    manages spelling(_session, name: Whole) -> Str = Name::spelling(name)?;
}

// A shipped game has no catalog to follow, and must not link the compiler.
#[cfg(all(feature = "watch", debug_assertions))]
fn follow<C: Bound>(session: &mut Session<C>) -> Tuning {
    // Other numbers could take away the question that waits, or refuse the act that is previewed.
    if C::SHAPE.is_none() || session.stopped.is_some() || session.preview.is_some() {
        return Tuning::Same;
    }
    let watcher = session.watcher.get_or_insert_with(|| ledger_watch::Watcher::new(C::PATH));
    match watcher.update(&mut session.world) {
        Ok(true) => Tuning::Changed,
        Ok(false) => Tuning::Same,
        Err(problem) => {
            session.tuning_problem = problem.to_string();
            Tuning::Refused
        }
    }
}

#[cfg(not(all(feature = "watch", debug_assertions)))]
fn follow<C: Bound>(_: &mut Session<C>) -> Tuning {
    Tuning::Same
}
