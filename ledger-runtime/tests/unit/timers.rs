use alloc::vec::Vec;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;

const JOB: Job = Job { phase: Phase::Expiry, holder: 0, owner: 0, beat: 0 };

#[test]
fn timers_fall_due_when_a_plain_list_says_that_they_should() {
    let (mut timers, mut rows, mut model) = (Timers::new(), [NONE; 200], [NEVER; 200]);
    let (mut dice, mut rung) = (Pcg32::new(2, 2), 0);
    let mut below = |bound: u32| dice.next_u32() % bound;
    for _ in 0..50_000 {
        let reach = [3, 3, 1030, 9000, u32::MAX][below(5) as usize];
        let (left, owner) = (1 + u64::from(below(reach)), below(200));
        let (row, due) = (&mut rows[owner as usize], &mut model[owner as usize]);
        match below(100) {
            0 => {}
            choice => {
                match choice {
                    1..10 => timers.stop(*row),
                    _ => timers.start(row, Job { owner, ..JOB }, left, left),
                }
                *due = if choice < 10 { NEVER } else { timers.now + left };
                continue;
            }
        }
        let end = timers.now + left;
        while timers.next_ring <= end {
            let mut woken = Vec::new();
            timers.ring(|_, job| woken.push(job.owner as usize));
            woken.sort_unstable();
            assert!(woken.iter().copied().eq((0..200).filter(|&it| model[it] == timers.now)));
            woken.iter().for_each(|&it| model[it] = NEVER);
            rung += woken.len();
        }
        timers.now = end;
        assert!(model.iter().all(|&due| due > end));
    }
    assert!(rung > 10_000, "only {rung} rang");
}

#[test]
fn a_far_timer_rings_once_for_each_bit_at_most() {
    let (mut timers, mut rings, mut due_at) = (Timers::new(), 0, 0);
    timers.start(&mut { NONE }, JOB, (1 << 40) - 1, 0);
    while timers.next_ring != NEVER {
        let tick = timers.next_ring;
        timers.ring(|_, _| due_at = tick);
        rings += 1;
    }
    assert_eq!((due_at, rings), ((1 << 40) - 1, 31));
}
