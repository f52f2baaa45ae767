//! For each entity and moment, the list of its instances that listen then.

use super::{NONE, Table};

/// A list is the index of its first node, and is in the order of the stages, then of age.
pub(crate) struct Listeners<'w, E> {
    nodes: Table<'w, Listener<E>>,
    free: u32,
    /// The newest and the oldest of the nodes that were taken out during this act or timer.
    retired: (u32, u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Listener<E> {
    /// A node that is taken out keeps it, so a walk that stands there can go on.
    pub(crate) next: u32,
    /// In a node that is retired or free, the next such node.
    pub(crate) instance: u32,
    pub(crate) ear: Sieve,
    pub(crate) effect: E,
}

/// A stage in the high bits, and below it the facts that a happening must have to be worth hearing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sieve(pub(crate) u16);

impl Sieve {
    pub(crate) const BY_HOLDER: u16 = 1;
    pub(crate) const TO_HOLDER: u16 = 2;
    /// No happening has this fact. A node asks for it once it is retired, or its holder is deaf.
    const SILENT: u16 = 4;
    /// Tags share the next eight facts, so rules still test them.
    pub(crate) const FIRST_TAG: u16 = 3;
    pub(crate) const STAGE: u16 = 11;
    pub(crate) const FACTS: u16 = (1 << Self::STAGE) - 1;

    /// 0 for rules with no stage.
    #[inline(always)]
    pub(crate) const fn rank(self) -> u16 {
        self.0 >> Self::STAGE
    }
}

impl<E: Copy> Listeners<'_, E> {
    pub(crate) const fn new() -> Self {
        Self { nodes: Table::new(), free: NONE, retired: (NONE, NONE) }
    }

    pub(crate) fn overlay(&self) -> Listeners<'_, E> {
        Listeners { nodes: self.nodes.overlay(), ..*self }
    }

    /// The first node from `place` on that needs none of the `missing` facts. `place` moves to it.
    #[inline(always)]
    pub(crate) fn seek(&self, place: &mut u32, missing: u16) -> Option<&Listener<E>> {
        while *place != NONE {
            let node = &self.nodes[*place];
            if node.ear.0 & missing == 0 {
                return Some(node);
            }
            *place = node.next;
        }
        None
    }

    /// Lists an instance last in its stage.
    #[inline(always)]
    pub(crate) fn insert(&mut self, list: &mut u32, (instance, effect): (u32, E), ear: Sieve) {
        let (mut before, mut next) = (NONE, *list);
        while next != NONE {
            let node = &self.nodes[next];
            if node.ear.0 > ear.0 | Sieve::FACTS {
                break;
            }
            (before, next) = (next, node.next);
        }
        let new = if self.free == NONE { self.add_node(effect) } else { self.free };
        let node = &mut self.nodes[new];
        self.free = node.instance;
        *node = Listener { next, instance, ear, effect };
        self.attach(list, before, new);
    }

    pub(crate) fn silence(&mut self, mut list: u32, is_silent: bool) {
        while list != NONE {
            let node = &mut self.nodes[list];
            node.ear.0 = node.ear.0 & !Sieve::SILENT | if is_silent { Sieve::SILENT } else { 0 };
            list = node.next;
        }
    }

    /// Takes out an instance's first node.
    #[inline(always)]
    pub(crate) fn remove(&mut self, list: &mut u32, instance: u32) {
        let (mut before, mut here) = (NONE, *list);
        while self.nodes[here].instance != instance {
            (before, here) = (here, self.nodes[here].next);
        }
        let (node, retired) = (&mut self.nodes[here], self.retired.0);
        (node.instance, node.ear, self.retired.0) = (retired, Sieve(Sieve::SILENT), here);
        if retired == NONE {
            self.retired.1 = here;
        }
        let next = node.next;
        self.attach(list, before, next);
    }

    /// Frees the nodes that were taken out, once no walk can stand on them.
    #[inline(always)]
    pub(crate) fn free_retired(&mut self) {
        if self.retired.0 != NONE {
            self.nodes[self.retired.1].instance = self.free;
            self.free = core::mem::replace(&mut self.retired.0, NONE);
        }
    }

    #[cold]
    fn add_node(&mut self, effect: E) -> u32 {
        self.nodes.push(Listener { next: NONE, instance: NONE, ear: Sieve(0), effect })
    }

    #[inline(always)]
    fn attach(&mut self, list: &mut u32, before: u32, node: u32) {
        *if before == NONE { list } else { &mut self.nodes[before].next } = node;
    }
}

impl<E: Copy> Clone for Listeners<'_, E> {
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.nodes.clone_from(&other.nodes);
        (self.free, self.retired) = (other.free, other.retired);
    }
}
