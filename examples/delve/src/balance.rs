//! Many games by the bot, on all cores, to show how each class fares.

use std::num::NonZero;
use std::{fmt, thread};

use crate::bot;
use crate::rules::{Stat, constants};
use crate::run::{CLASSES, Ending, Run};

const FLOORS: usize = constants::FLOORS.to_i64() as usize;

/// The results of one class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The games won.
    pub wins: u32,
    /// The games lost on each floor.
    pub deaths: [u32; FLOORS],
}

impl Tally {
    /// The games played.
    pub fn games(self) -> u32 {
        self.wins + self.deaths.iter().sum::<u32>()
    }

    /// The share of games won, from 0 to 1.
    pub fn win_rate(self) -> f64 {
        self.share(self.wins)
    }

    fn share(self, games: u32) -> f64 {
        f64::from(games) / f64::from(self.games().max(1))
    }

    /// Half the width of the win rate's 95% interval, by the normal approximation.
    fn margin(self) -> f64 {
        let rate = self.win_rate();
        1.96 * (rate * (1.0 - rate) / f64::from(self.games().max(1))).sqrt()
    }
}

/// A tally for each of the [`CLASSES`]. It prints as a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report(pub [Tally; CLASSES.len()]);

/// Plays the seeds from 0 to `games - 1`, with the classes in turn. The number of threads does not
/// change the report. A game that gets stuck or has a fault is an error that names its seed.
pub fn measure(games: u32, threads: NonZero<usize>) -> Result<Report, String> {
    let shares = thread::scope(|scope| {
        let workers: Vec<_> = (0..games)
            .take(threads.get())
            .map(|first| scope.spawn(move || play_all((first..games).step_by(threads.get()))))
            .collect();
        workers
            .into_iter()
            .map(|worker| worker.join().expect("a game panicked"))
            .collect::<Vec<_>>()
    });
    let mut report = Report::default();
    for share in shares {
        for (total, part) in report.0.iter_mut().zip(share?.0) {
            total.wins += part.wins;
            total.deaths.iter_mut().zip(part.deaths).for_each(|(total, part)| *total += part);
        }
    }
    Ok(report)
}

fn play_all(seeds: impl Iterator<Item = u32>) -> Result<Report, String> {
    let mut report = Report::default();
    for seed in seeds {
        let class = seed as usize % CLASSES.len();
        let mut run = Run::new(CLASSES[class], seed.into());
        let ending = bot::finish(&mut run);
        let game = || format!("the {} of seed {seed}", CLASSES[class]);
        if let Some(fault) = run.world().faults().first() {
            return Err(format!("{} met a fault: {fault}", game()));
        }
        let tally = &mut report.0[class];
        match ending {
            Some(Ending::Won) => tally.wins += 1,
            Some(Ending::Lost) => tally.deaths[run.stat(Stat::Floor).to_i64() as usize - 1] += 1,
            None => return Err(format!("{} is stuck in room {}", game(), run.stat(Stat::Depth))),
        }
    }
    Ok(report)
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Class    Games            Won   Died on floor")?;
        (1..=FLOORS).try_for_each(|floor| write!(formatter, "{floor:>7}"))?;
        for (class, tally) in CLASSES.iter().zip(self.0) {
            let (won, margin) = (100.0 * tally.win_rate(), 100.0 * tally.margin());
            write!(
                formatter,
                "\n{class:<7}{:>7}{won:>8.1}% ±{margin:>4.1}{:16}",
                tally.games(),
                ""
            )?;
            for deaths in tally.deaths {
                write!(formatter, "{:>6.1}%", 100.0 * tally.share(deaths))?;
            }
        }
        Ok(())
    }
}
