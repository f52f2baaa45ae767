use workloads::tick::{ENTITIES, STAGGER, TICKS};
use workloads::{Checksum, Workload};

use crate::{ONE, SECOND};

/// Longer than any of the workload's timers, so none needs a second lap.
const WHEEL: usize = 4_096;
const DURATIONS: [u32; 3] = [8 * SECOND, 10 * SECOND, 50 * SECOND];

/// The `tick` workload. Its entities never meet, so a tick's timers need no order.
pub struct Tick {
    trees: Vec<Tree>,
    beats: Wheel,
    /// Each timer is a tree's number times four, plus which of its effects ends.
    endings: Wheel,
    now: u32,
}

#[derive(Clone)]
struct Tree {
    sap: i64,
    growth: i64,
    ends: [u32; 3],
}

struct Wheel {
    slots: Vec<Vec<u32>>,
    /// Emptied buffers, the warmest last.
    spare: Vec<Vec<u32>>,
}

impl Default for Tick {
    fn default() -> Self {
        let trees = vec![Tree { sap: 0, growth: 2 * ONE, ends: [0; 3] }; ENTITIES];
        let mut this = Self { trees, beats: Wheel::new(), endings: Wheel::new(), now: 0 };
        for first in 0..STAGGER {
            for tree in (first..ENTITIES).step_by(STAGGER) {
                this.trees[tree].growth += 3 * ONE;
                this.beats.set(this.now + SECOND, tree as u32);
                for effect in 0..3 {
                    this.start(tree as u32 * 4 + effect);
                }
            }
            this.tick();
        }
        this
    }
}

impl Tick {
    fn tick(&mut self) {
        self.now += 1;
        let due = self.beats.take(self.now);
        for &number in &due {
            let tree = &mut self.trees[number as usize];
            tree.sap += tree.growth;
            self.beats.set(self.now + SECOND, number);
        }
        self.beats.recycle(due);
        // An effect comes straight back, so its beat keeps time and its modifier stays.
        let due = self.endings.take(self.now);
        for &timer in &due {
            self.start(timer);
        }
        self.endings.recycle(due);
    }

    fn start(&mut self, timer: u32) {
        let (tree, effect) = (timer as usize / 4, timer as usize % 4);
        let end = self.now + DURATIONS[effect];
        self.trees[tree].ends[effect] = end;
        self.endings.set(end, timer);
    }
}

impl Workload for Tick {
    fn run(&mut self) {
        for _ in 0..TICKS {
            self.tick();
        }
    }

    fn checksum(&mut self) -> Checksum {
        let mut checksum = Checksum::default();
        for tree in &self.trees {
            checksum.add(tree.sap / ONE);
            checksum.add(tree.growth / ONE);
            checksum.add(tree.ends.iter().map(|end| i64::from(end - self.now)).sum());
        }
        checksum
    }
}

impl Wheel {
    fn new() -> Self {
        Self { slots: vec![Vec::new(); WHEEL], spare: Vec::new() }
    }

    fn set(&mut self, due: u32, timer: u32) {
        let slot = &mut self.slots[due as usize % WHEEL];
        if slot.capacity() == 0 {
            *slot = self.spare.pop().unwrap_or_default();
        }
        slot.push(timer);
    }

    fn take(&mut self, now: u32) -> Vec<u32> {
        std::mem::take(&mut self.slots[now as usize % WHEEL])
    }

    fn recycle(&mut self, mut buffer: Vec<u32>) {
        if buffer.capacity() > 0 {
            buffer.clear();
            self.spare.push(buffer);
        }
    }
}
