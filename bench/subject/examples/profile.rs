//! One workload, beside the rivals in Rust or alone under a profiler. `bench/profile` builds and calls this.

use cpu_time::ThreadTime;
use workloads::Workload;

type Maker = (&'static str, fn() -> Box<dyn Workload>);

/// Each workload that is built in, with the units of work in its batch, and Ledger as the first engine.
const WORKLOADS: &[(&str, usize, &[Maker])] = &[
    #[cfg(feature = "cast")]
    (
        "cast",
        workloads::cast::CASTERS * workloads::cast::ROUNDS,
        &[
            ("ledger", subject::cast::workload),
            ("hand", boxed::<rival_hand::Cast>),
            ("dyn", boxed::<rival_dyn::Cast>),
        ],
    ),
    #[cfg(feature = "tick")]
    (
        "tick",
        workloads::tick::TICKS,
        &[
            ("ledger", subject::tick::workload),
            ("hand", boxed::<rival_hand::Tick>),
            ("dyn", boxed::<rival_dyn::Tick>),
        ],
    ),
    #[cfg(feature = "stat")]
    (
        "stat",
        workloads::stat::ENTITIES * workloads::stat::ROUNDS,
        &[
            ("ledger", subject::stat::workload),
            ("hand", boxed::<rival_hand::Stat>),
            ("dyn", boxed::<rival_dyn::Stat>),
        ],
    ),
    #[cfg(feature = "battle")]
    (
        "battle",
        1,
        &[("ledger", subject::battle::workload), ("dyn", || Box::new(rival_dyn::battle()))],
    ),
    #[cfg(feature = "deck")]
    (
        "deck",
        workloads::deck::TURNS,
        &[("ledger", subject::deck::workload), ("dyn", boxed::<rival_dyn::Deck>)],
    ),
    #[cfg(feature = "horde")]
    (
        "horde",
        workloads::horde::FRAMES,
        &[
            ("ledger", || subject::horde::workload(workloads::horde::MONSTERS)),
            ("grid", || Box::new(rival_grid::Horde::new(workloads::horde::MONSTERS))),
        ],
    ),
];

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let chosen =
        WORKLOADS.iter().find(|(name, ..)| arguments.first().is_some_and(|first| first == name));
    let &(_, units, makers) =
        chosen.expect("the first argument names a workload whose feature is on");
    let alone = arguments.get(1).is_some_and(|second| second == "alone");
    let (makers, rounds) = if alone { (&makers[..1], 500) } else { (makers, 100) };
    let rounds =
        std::env::var("ROUNDS").map_or(rounds, |it| it.parse().expect("ROUNDS is a count"));

    let mut engines: Vec<_> =
        makers.iter().map(|(name, make)| (name, make(), Vec::new())).collect();
    for _ in 0..rounds {
        for (_, workload, samples) in &mut engines {
            workload.run();
            let start = ThreadTime::now();
            (0..3).for_each(|_| workload.run());
            samples.push(start.elapsed().as_secs_f64() * 1e9 / (3 * units) as f64);
        }
    }
    let mut ledger = None;
    for (name, workload, samples) in &mut engines {
        samples.sort_by(f64::total_cmp);
        let (nanoseconds, checksum) = (samples[rounds / 2], workload.checksum());
        let (ledger_nanoseconds, ledger_checksum) = *ledger.get_or_insert((nanoseconds, checksum));
        let ratio = ledger_nanoseconds / nanoseconds;
        println!(
            "{name:<7}{nanoseconds:>12.1} ns (least {:.1})   Ledger takes {ratio:.3} times that",
            samples[0]
        );
        assert_eq!(checksum, ledger_checksum, "{name} and Ledger disagree");
    }
}

#[cfg(any(feature = "cast", feature = "tick", feature = "stat", feature = "deck"))]
fn boxed<W: Workload + Default + 'static>() -> Box<dyn Workload> {
    Box::<W>::default()
}
