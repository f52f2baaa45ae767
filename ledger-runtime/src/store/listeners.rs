//! For each entity and moment, the list of its instances that listen then.

use super::{NONE, Table};

/// A list is the index of its first node, and is in the order of the stages, then of age.
pub(crate) struct Listeners<'w> {
    nodes: Table<'w, Listener>,
    free: u32,
    /// The newest and the oldest of the nodes that were taken out during this act or timer.
    retired: (u32, u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Listener {
    /// A node that is taken out keeps it, so a walk that stands there can go on.
    pub(crate) next: u32,
    /// In a node that is retired or free, the next such node.
    pub(crate) instance: u32,
    pub(crate) ear: Sieve,
}

/// A stage in the high bits, and below it the facts that a happening must have to be worth hearing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sieve(pub(crate) u32);

impl Sieve {
    pub(crate) const BY_HOLDER: u32 = 1;
    pub(crate) const TO_HOLDER: u32 = 2;
    /// No happening has this fact.
    const RETIRED: u32 = 4;
    /// The first tags each have a fact. Rules test the others themselves.
    pub(crate) const FIRST_TAG: u32 = 3;
    pub(crate) const STAGE: u32 = 27;
    pub(crate) const FACTS: u32 = (1 << Self::STAGE) - 1;

    /// 0 for rules with no stage.
    #[inline(always)]
    pub(crate) const fn rank(self) -> u32 {
        self.0 >> Self::STAGE
    }
}

impl Listener {
    /// What a walk finds at the end of a list. Its stage is after all others.
    const END: Self = Self { next: NONE, instance: NONE, ear: Sieve(u32::MAX) };
}

impl Listeners<'_> {
    pub(crate) const fn new() -> Self {
        Self { nodes: Table::new(), free: NONE, retired: (NONE, NONE) }
    }

    pub(crate) fn overlay(&self) -> Listeners<'_> {
        Listeners { nodes: self.nodes.overlay(), ..*self }
    }

    /// Moves `place` on to the first node that needs none of the `missing` facts, or to the end.
    #[inline(always)]
    pub(crate) fn seek(&self, place: &mut u32, missing: u32) -> Listener {
        while *place != NONE {
            let node = self.nodes[*place];
            if node.ear.0 & missing == 0 {
                return node;
            }
            *place = node.next;
        }
        Listener::END
    }

    /// Lists an instance last in its stage. Returns the new list.
    #[inline(always)]
    #[must_use]
    pub(crate) fn insert(&mut self, list: u32, instance: u32, ear: Sieve) -> u32 {
        let (mut before, mut next) = (NONE, list);
        while next != NONE {
            let node = &self.nodes[next];
            if node.ear.0 > ear.0 | Sieve::FACTS {
                break;
            }
            (before, next) = (next, node.next);
        }
        let new = if self.free == NONE { self.nodes.push(Listener::END) } else { self.free };
        let node = &mut self.nodes[new];
        self.free = node.instance;
        (node.next, node.instance, node.ear) = (next, instance, ear);
        self.attach(list, before, new)
    }

    /// Takes out an instance's first node. Returns the new list.
    #[inline(always)]
    #[must_use]
    pub(crate) fn remove(&mut self, list: u32, instance: u32) -> u32 {
        let (mut before, mut here) = (NONE, list);
        loop {
            let node = &mut self.nodes[here];
            let next = node.next;
            if node.instance == instance {
                (node.instance, node.ear.0) = (self.retired.0, node.ear.0 | Sieve::RETIRED);
                self.retired = (here, if self.retired.0 == NONE { here } else { self.retired.1 });
                return self.attach(list, before, next);
            }
            (before, here) = (here, next);
        }
    }

    /// Frees the nodes that were taken out, once no walk can stand on them.
    #[inline(always)]
    pub(crate) fn free_retired(&mut self) {
        if self.retired.0 != NONE {
            self.nodes[self.retired.1].instance = self.free;
            self.free = core::mem::replace(&mut self.retired.0, NONE);
        }
    }

    #[inline(always)]
    fn attach(&mut self, list: u32, before: u32, node: u32) -> u32 {
        if before == NONE {
            return node;
        }
        self.nodes[before].next = node;
        list
    }
}

impl Clone for Listeners<'_> {
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.nodes.clone_from(&other.nodes);
        (self.free, self.retired) = (other.free, other.retired);
    }
}
