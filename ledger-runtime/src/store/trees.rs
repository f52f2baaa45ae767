//! Ordered maps that share one table of nodes.

use core::cmp::Ordering;
use core::ops::RangeInclusive;

use super::{Key, NONE, Table};

pub(crate) type Pair = [i64; 2];

/// A forest of AA trees. A map is the index of its root, and [`NONE`] is the empty one.
pub(crate) struct Trees<'w> {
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

impl Trees<'_> {
    pub(crate) const fn new() -> Self {
        Self { nodes: Table::new(), free: NONE }
    }

    pub(crate) fn overlay(&self) -> Trees<'_> {
        Trees { nodes: self.nodes.overlay(), free: self.free }
    }

    #[inline]
    pub(crate) fn get(&self, root: u32, key: Key) -> Option<Pair> {
        self.find(root, key).map(|node| self.nodes[node].value)
    }

    /// Returns the new root.
    #[inline]
    #[must_use]
    pub(crate) fn set(&mut self, root: u32, key: Key, value: Pair) -> u32 {
        match self.find(root, key) {
            Some(node) => {
                self.nodes[node].value = value;
                root
            }
            None => self.insert(root, key, value),
        }
    }

    /// Returns the new root.
    #[must_use]
    pub(crate) fn remove(&mut self, root: u32, key: Key) -> u32 {
        if root == NONE {
            return NONE;
        }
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

    /// Visits the entries in a range, in order, for as long as `visit` returns true.
    pub(crate) fn visit(
        &self,
        mut root: u32,
        range: &RangeInclusive<Key>,
        visit: &mut dyn FnMut(Key, Pair) -> bool,
    ) -> bool {
        while root != NONE {
            let node = &self.nodes[root];
            if node.key < *range.start() {
                root = node.right;
            } else if node.key > *range.end() {
                root = node.left;
            } else if self.visit(node.left, range, visit) && visit(node.key, node.value) {
                root = node.right;
            } else {
                return false;
            }
        }
        true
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

impl Clone for Trees<'_> {
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), free: self.free }
    }

    fn clone_from(&mut self, other: &Self) {
        self.nodes.clone_from(&other.nodes);
        self.free = other.free;
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeMap;
    use alloc::vec::Vec;

    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;

    /// Checks the levels that keep a tree shallow.
    fn check_levels(trees: &Trees<'_>, root: u32) {
        if root != NONE {
            let Node { left, right, level, .. } = trees.nodes[root];
            assert_eq!(trees.level(left) + 1, level);
            assert!(level - trees.level(right) <= 1);
            assert!(right == NONE || trees.level(trees.nodes[right].right) < level);
            check_levels(trees, left);
            check_levels(trees, right);
        }
    }

    #[test]
    fn a_tree_agrees_with_the_standard_map_and_stays_balanced() {
        let (mut trees, mut root, mut model) = (Trees::new(), NONE, BTreeMap::new());
        let mut dice = Pcg32::new(1, 1);
        for turn in 0..5_000 {
            let key =
                Key { group: (dice.next_u32() % 8).into(), order: (dice.next_u32() % 32).into() };
            if dice.next_u32().is_multiple_of(2) {
                root = trees.set(root, key, [turn, 0]);
                model.insert(key, [turn, 0]);
            } else {
                root = trees.remove(root, key);
                model.remove(&key);
            }
            check_levels(&trees, root);
            let mut seen = Vec::new();
            trees.visit(root, &Key::groups(2, 5), &mut |key, value| {
                seen.push((key, value));
                true
            });
            assert!(seen.into_iter().eq(model.range(Key::groups(2, 5)).map(|(k, v)| (*k, *v))));
        }
        assert!(trees.nodes.len() <= 256, "freed nodes are used again");
    }
}
