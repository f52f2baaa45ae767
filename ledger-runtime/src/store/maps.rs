//! Ordered maps that share one table of nodes.

use core::ops::RangeInclusive;

use super::table::{NONE, Table, layered};

pub(crate) type Pair = [i64; 2];

/// Keys that are listed together share a `group`, and are sorted by `order`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(u128);

impl Key {
    pub(crate) const fn new(group: u64, order: u64) -> Self {
        Self((group as u128) << 64 | order as u128)
    }

    pub(crate) const fn group(self) -> u64 {
        (self.0 >> 64) as u64
    }

    pub(crate) const fn order(self) -> u64 {
        self.0 as u64
    }

    /// Every key of these groups, and of those between.
    pub(crate) const fn groups(first: u64, last: u64) -> RangeInclusive<Self> {
        Self::new(first, 0)..=Self::new(last, u64::MAX)
    }
}

/// A forest of treaps, whose nodes are also chained in order. A map is the index of its root, and
/// [`NONE`] is the empty one.
pub(crate) struct Maps<'w> {
    nodes: Table<'w, Node>,
    free: u32,
}

#[derive(Clone, Copy)]
struct Node {
    key: Key,
    value: Pair,
    /// The lesser, then the greater.
    children: [u32; 2],
    next: u32,
    /// No child outranks its parent. Ranks are as good as random, which keeps a tree shallow.
    rank: u32,
}

/// A parent and one of its sides. The root hangs from the parent `NONE`.
type Branch = (u32, usize);

layered!(Maps { nodes; free });

impl Maps<'_> {
    pub(crate) const fn new() -> Self {
        Self { nodes: Table::new(), free: NONE }
    }

    #[inline]
    pub(crate) fn get(&self, mut root: u32, key: Key) -> Option<Pair> {
        while root != NONE {
            let node = &self.nodes[root];
            if node.key == key {
                return Some(node.value);
            }
            root = node.children[usize::from(node.key < key)];
        }
        None
    }

    /// Sets an entry, or with `None` takes it out.
    pub(crate) fn set(&mut self, root: &mut u32, key: Key, value: Option<Pair>) {
        let index = if self.free == NONE { self.nodes.len() } else { self.free };
        let rank =
            (0..2).fold(index, |it, _| (it ^ it >> 16).wrapping_add(1).wrapping_mul(0x9e37_79b1));
        // On the way down: its neighbours, its own branch, and the one that a new node would take.
        let (mut sides, mut own, mut new) = ([NONE; 2], ((NONE, 0), *root), ((NONE, 0), *root));
        while own.1 != NONE
            && let node = &self.nodes[own.1]
            && node.key != key
        {
            let side = usize::from(node.key < key);
            sides[1 - side] = own.1;
            own = ((own.1, side), node.children[side]);
            new = if node.rank > rank { own } else { new };
        }
        let next = match (own.1, value) {
            (NONE, None) => return,
            (NONE, Some(value)) => {
                let node = Node { key, value, children: [NONE; 2], next: sides[1], rank };
                self.insert(root, new, (index, node));
                index
            }
            (at, Some(value)) => return self.nodes[at].value = value,
            (at, None) => {
                let [before, _] = self.around(self.nodes[at].children[0], key);
                sides[0] = if before == NONE { sides[0] } else { before };
                self.remove(root, own.0, at)
            }
        };
        if sides[0] != NONE {
            self.nodes[sides[0]].next = next;
        }
    }

    /// The entries in a range, in order.
    #[inline]
    pub(crate) fn range(
        &self,
        root: u32,
        keys: RangeInclusive<Key>,
    ) -> impl Iterator<Item = (Key, Pair)> {
        let ([_, mut next], last) = (self.around(root, *keys.start()), *keys.end());
        core::iter::from_fn(move || {
            let node = (next != NONE).then(|| &self.nodes[next]).filter(|it| it.key <= last)?;
            next = node.next;
            Some((node.key, node.value))
        })
    }

    pub(crate) fn clear(&mut self, root: u32) {
        let [_, mut next] = self.around(root, Key(0));
        while next != NONE {
            next = self.release(next);
        }
    }

    /// The last node below a key, and the one after that.
    #[inline]
    fn around(&self, mut root: u32, key: Key) -> [u32; 2] {
        let [mut before, mut after] = [NONE; 2];
        while root != NONE {
            let node = &self.nodes[root];
            if node.key < key {
                (before, root) = (root, node.children[1]);
            } else {
                (after, root) = (root, node.children[0]);
            }
        }
        [before, after]
    }

    /// Hangs a node on a branch, in place of `rest`.
    fn insert(
        &mut self,
        root: &mut u32,
        (branch, mut rest): (Branch, u32),
        (index, new): (u32, Node),
    ) {
        match self.free {
            NONE => _ = self.nodes.push(new),
            _ => self.free = core::mem::replace(&mut self.nodes[index], new).next,
        }
        self.hang(root, branch, index);
        // What hung there is parted at the key.
        let mut ends = [(index, 0), (index, 1)];
        while rest != NONE {
            let node = &mut self.nodes[rest];
            let side = usize::from(node.key > new.key);
            let inner = core::mem::replace(&mut node.children[1 - side], NONE);
            self.hang(root, core::mem::replace(&mut ends[side], (rest, 1 - side)), rest);
            rest = inner;
        }
    }

    /// Returns the node after it.
    fn remove(&mut self, root: &mut u32, mut branch: Branch, index: u32) -> u32 {
        let mut children = self.nodes[index].children;
        // Its two sides are joined in its place.
        while !children.contains(&NONE) {
            let side = usize::from(self.nodes[children[1]].rank > self.nodes[children[0]].rank);
            self.hang(root, branch, children[side]);
            branch = (children[side], 1 - side);
            children[side] = self.nodes[children[side]].children[1 - side];
        }
        self.hang(root, branch, children[0].min(children[1]));
        self.release(index)
    }

    #[inline]
    fn hang(&mut self, root: &mut u32, (parent, side): Branch, node: u32) {
        *(if parent == NONE { root } else { &mut self.nodes[parent].children[side] }) = node;
    }

    /// Returns the node after it.
    fn release(&mut self, node: u32) -> u32 {
        core::mem::replace(&mut self.nodes[node].next, core::mem::replace(&mut self.free, node))
    }
}

#[cfg(test)]
#[path = "../../tests/unit/maps.rs"]
mod tests;
