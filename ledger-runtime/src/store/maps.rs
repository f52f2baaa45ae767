//! Ordered maps that share one table of nodes.

use core::cmp::Ordering;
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

/// A forest of AA trees. A map is the index of its root, and [`NONE`] is the empty one.
pub(crate) struct Maps<'w> {
    nodes: Table<'w, Node>,
    free: u32,
}

#[derive(Clone, Copy)]
struct Node {
    key: Key,
    value: Pair,
    left: u32,
    right: u32,
    level: u8,
}

layered!(Maps { nodes; free });

impl Maps<'_> {
    pub(crate) const fn new() -> Self {
        Self { nodes: Table::new(), free: NONE }
    }

    #[inline]
    pub(crate) fn get(&self, root: u32, key: Key) -> Option<Pair> {
        self.find(root, key).map(|node| self.nodes[node].value)
    }

    /// Sets an entry, or with `None` takes it out.
    pub(crate) fn set(&mut self, root: &mut u32, key: Key, value: Option<Pair>) {
        match (self.find(*root, key), value) {
            (Some(node), Some(value)) => self.nodes[node].value = value,
            (None, Some(value)) => *root = self.insert(*root, key, value),
            (Some(_), None) => *root = self.remove(*root, key),
            (None, None) => {}
        }
    }

    /// The first entry in a range.
    pub(crate) fn first(&self, mut root: u32, range: RangeInclusive<Key>) -> Option<(Key, Pair)> {
        let mut first = None;
        while root != NONE {
            let node = &self.nodes[root];
            if node.key < *range.start() {
                root = node.right;
            } else {
                (first, root) = (Some(node), node.left);
            }
        }
        first.filter(|node| node.key <= *range.end()).map(|node| (node.key, node.value))
    }

    /// Returns the new root, as do the other steps of a change.
    fn remove(&mut self, root: u32, key: Key) -> u32 {
        let Node { key: here, left, right, .. } = self.nodes[root];
        match key.cmp(&here) {
            Ordering::Less => self.nodes[root].left = self.remove(left, key),
            Ordering::Greater => self.nodes[root].right = self.remove(right, key),
            // A node with no right child is a leaf.
            Ordering::Equal if right == NONE => {
                self.release(root);
                return NONE;
            }
            Ordering::Equal => {
                let mut next = self.nodes[right];
                while next.left != NONE {
                    next = self.nodes[next.left];
                }
                let right = self.remove(right, next.key);
                self.nodes[root] =
                    Node { key: next.key, value: next.value, right, ..self.nodes[root] };
            }
        }
        self.rebalance(root)
    }

    pub(crate) fn clear(&mut self, root: u32) {
        if root != NONE {
            let Node { left, right, .. } = self.nodes[root];
            self.clear(left);
            self.clear(right);
            self.release(root);
        }
    }

    /// Visits the entries in a range, in order.
    pub(crate) fn visit(
        &self,
        mut root: u32,
        range: &RangeInclusive<Key>,
        visit: &mut impl FnMut(Key, Pair),
    ) {
        while root != NONE {
            let node = &self.nodes[root];
            if node.key > *range.end() {
                root = node.left;
                continue;
            }
            if node.key >= *range.start() {
                if node.left != NONE {
                    self.visit(node.left, range, visit);
                }
                visit(node.key, node.value);
            }
            root = node.right;
        }
    }

    #[inline]
    fn find(&self, mut root: u32, key: Key) -> Option<u32> {
        while root != NONE {
            let node = &self.nodes[root];
            if node.key == key {
                return Some(root);
            }
            root = if key < node.key { node.left } else { node.right };
        }
        None
    }

    fn insert(&mut self, root: u32, key: Key, value: Pair) -> u32 {
        if root == NONE {
            let node = Node { key, value, left: NONE, right: NONE, level: 1 };
            let index = self.free;
            if index == NONE {
                return self.nodes.push(node);
            }
            self.free = core::mem::replace(&mut self.nodes[index], node).right;
            return index;
        }
        let Node { key: here, left, right, .. } = self.nodes[root];
        if key < here {
            self.nodes[root].left = self.insert(left, key, value);
        } else {
            self.nodes[root].right = self.insert(right, key, value);
        }
        let root = self.skew(root);
        self.split(root)
    }

    fn release(&mut self, node: u32) {
        self.nodes[node].right = self.free;
        self.free = node;
    }

    fn rebalance(&mut self, root: u32) -> u32 {
        let Node { left, right, level, .. } = self.nodes[root];
        let wanted = self.level(left).min(self.level(right)) + 1;
        if wanted >= level {
            return root;
        }
        self.nodes[root].level = wanted;
        if self.level(right) > wanted {
            self.nodes[right].level = wanted;
        }
        let root = self.skew(root);
        let right = self.skew(self.nodes[root].right);
        self.nodes[root].right = right;
        if right != NONE {
            self.nodes[right].right = self.skew(self.nodes[right].right);
        }
        let root = self.split(root);
        self.nodes[root].right = self.split(self.nodes[root].right);
        root
    }

    /// Turns a left child on its parent's level into that parent's parent.
    fn skew(&mut self, root: u32) -> u32 {
        if root == NONE || self.level(self.nodes[root].left) != self.nodes[root].level {
            return root;
        }
        let left = self.nodes[root].left;
        self.nodes[root].left = self.nodes[left].right;
        self.nodes[left].right = root;
        left
    }

    /// Lifts the middle one of three nodes on one level.
    fn split(&mut self, root: u32) -> u32 {
        let right = if root == NONE { NONE } else { self.nodes[root].right };
        if right == NONE || self.level(self.nodes[right].right) != self.nodes[root].level {
            return root;
        }
        self.nodes[root].right = self.nodes[right].left;
        self.nodes[right].left = root;
        self.nodes[right].level += 1;
        right
    }

    #[inline]
    fn level(&self, node: u32) -> u8 {
        if node == NONE { 0 } else { self.nodes[node].level }
    }
}

#[cfg(test)]
#[path = "../../tests/unit/maps.rs"]
mod tests;
