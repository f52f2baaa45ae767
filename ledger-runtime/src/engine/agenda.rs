//! What falls due on one tick, in the order in which it runs.

use alloc::vec::Vec;

use super::{Held, Who};

/// An instance that is due, or with `NONE` for its row, its holder.
#[derive(Clone, Copy)]
pub(super) struct Due {
    /// The holder's.
    pub(super) birth: u64,
    pub(super) me: Held,
}

impl Due {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_after(&self, other: &Self, age: impl Fn(Held) -> u64) -> bool {
        self.birth > other.birth || (self.birth == other.birth && age(self.me) > age(other.me))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn who(&self) -> Who {
        self.me.holder
    }
}

/// A list that is taken from its end: holders as they were made, and oldest instance first.
pub(super) type Agenda = Vec<Due>;

/// Alarms are set in order, each tick's after the last's, so they ring in a few sorted runs.
/// The standard sorts either overlook such runs or allocate.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn put_in_order(
    agenda: &mut Agenda,
    spare: &mut Agenda,
    age: impl Fn(Held) -> u64 + Copy,
) {
    if agenda.len() > 1 {
        merge_runs(agenda, spare, age);
    }
}

fn merge_runs(agenda: &mut Agenda, spare: &mut Agenda, age: impl Fn(Held) -> u64 + Copy) {
    let mut start = 0;
    loop {
        let middle = end_of_run(agenda, start, age);
        if middle == agenda.len() {
            if core::mem::take(&mut start) == 0 {
                return;
            }
            continue;
        }
        let end = end_of_run(agenda, middle, age);
        merge(&mut agenda[start..end], middle - start, spare, age);
        if start == 0 && end == agenda.len() {
            return;
        }
        start = if end == agenda.len() { 0 } else { end };
    }
}

#[inline]
fn end_of_run(agenda: &[Due], start: usize, age: impl Fn(Held) -> u64 + Copy) -> usize {
    let pairs = agenda[start..].windows(2);
    start + 1 + pairs.take_while(|pair| !pair[1].is_after(&pair[0], age)).count()
}

#[inline]
fn merge(runs: &mut [Due], middle: usize, spare: &mut Agenda, age: impl Fn(Held) -> u64 + Copy) {
    spare.clear();
    spare.extend_from_slice(&runs[..middle]);
    let mut right = middle;
    for (left, due) in spare.iter().enumerate() {
        while let Some(&other) = runs.get(right).filter(|other| other.is_after(due, age)) {
            runs[left + right - middle] = other;
            right += 1;
        }
        runs[left + right - middle] = *due;
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;

    #[test]
    fn any_list_comes_out_as_the_standard_sort_would_have_it() {
        let mut dice = Pcg32::new(3, 3);
        for length in 0..200 {
            let held = |instance| Held { instance, holder: Who(0) };
            // Some tie, as the rows of entities that have left do.
            let due = |row: u32| Due { birth: (dice.next_u32() % 40).into(), me: held(row % 7) };
            let mut agenda: Agenda = (0..length).map(due).collect();
            let order = |due: &Due| (due.birth, due.me.instance);
            let mut expected: Vec<_> = agenda.iter().map(order).collect();
            expected.sort_unstable();
            put_in_order(&mut agenda, &mut Vec::new(), |me| me.instance.into());
            assert!(agenda.iter().rev().map(order).eq(expected));
        }
    }
}
