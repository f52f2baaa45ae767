//! Where entities are, and a tree that finds those in a box.
//!
//! The bits of a point's coordinates, highest first and taken by turns, spell its way down the tree.
//! A node is the box of the points that agree in all but so many of those bits, and a branch stands
//! only where its members part. So the tree suits any scale and any crowding, and a move within a
//! leaf's box changes nothing in it. Its shape depends on the past, and no result depends on that.

use super::entities::{Entities, EntityRow};
use super::table::{NONE, Table, layered};
use crate::catalog::{ArrayOf, Catalog, Length};

/// In millionths. None is further from 0 than [`FARTHEST`].
pub(crate) type At<C> = ArrayOf<<C as crate::catalog::Layout>::Dimensions, i64>;

pub(crate) const FARTHEST: i64 = 1_000_000_000_000_000;
/// Adding this leaves each coordinate positive, and within `BITS`.
const OFFSET: i64 = 1 << 50;
const BITS: usize = 51;

/// A leaf with more members is split, and two with few enough between them are joined.
const MOST: u32 = 32;
const FEW: u32 = 12;

/// What an entity's row holds.
#[derive(Clone, Copy)]
pub(crate) struct Position<C: Catalog> {
    pub(crate) at: At<C>,
    /// `NONE` if it is not in the tree.
    leaf: u32,
    /// Slots.
    before: u32,
    after: u32,
    /// A copy of its leaf's.
    loose_bits: u8,
    pub(crate) is_placed: bool,
    /// It, or a thing that goes where it goes, may have an aura with a radius.
    pub(crate) carries_auras: bool,
}

impl<C: Catalog> Position<C> {
    pub(super) fn nowhere() -> Self {
        Self {
            at: C::Dimensions::filled(0),
            leaf: NONE,
            before: NONE,
            after: NONE,
            loose_bits: 0,
            is_placed: false,
            carries_auras: false,
        }
    }
}

pub(crate) struct Tree<'w, C: Catalog> {
    nodes: Table<'w, Node<C>>,
    root: u32,
    /// The chain of nodes that are not in use, through their parents.
    free: u32,
    members: u32,
}

#[derive(Clone, Copy)]
struct Node<C: Catalog> {
    low: At<C>,
    high: At<C>,
    /// How many of the last bits may differ within it.
    loose_bits: u8,
    parent: u32,
    /// A leaf has the slot of its first member, and `NONE`.
    children: [u32; 2],
    /// Of a leaf's members.
    count: u32,
}

layered!(Tree<C> { nodes; root, free, members });

/// How many of the last bits it takes to hold all in which two points differ.
#[inline]
fn difference<C: Catalog>(one: At<C>, other: At<C>) -> u8 {
    let axes = one.as_ref().iter().zip(other.as_ref()).zip(1..);
    let bits = axes.map(|((one, other), axis)| {
        let length = 64 - ((one + OFFSET) ^ (other + OFFSET)).leading_zeros();
        length * C::Dimensions::LEN as u32 + axis
    });
    (bits.max().unwrap_or(0) - C::Dimensions::LEN as u32) as u8
}

impl<C: Catalog> Node<C> {
    /// An empty leaf.
    fn around(at: At<C>, loose_bits: u8, parent: u32) -> Self {
        let (mut low, mut high) = (at, at);
        for axis in 0..C::Dimensions::LEN {
            let bits = usize::from(loose_bits).saturating_sub(axis).div_ceil(C::Dimensions::LEN);
            low.as_mut()[axis] = ((at.as_ref()[axis] + OFFSET) >> bits << bits) - OFFSET;
            high.as_mut()[axis] = low.as_ref()[axis] + (1 << bits) - 1;
        }
        Self { low, high, loose_bits, parent, children: [NONE; 2], count: 0 }
    }

    #[inline]
    fn is_leaf(&self) -> bool {
        self.children[1] == NONE
    }

    #[inline]
    fn meets(&self, low: At<C>, high: At<C>) -> bool {
        (0..C::Dimensions::LEN).all(|axis| {
            low.as_ref()[axis] <= self.high.as_ref()[axis]
                && high.as_ref()[axis] >= self.low.as_ref()[axis]
        })
    }

    /// Which half a point of its box is in.
    #[inline]
    fn side(&self, at: At<C>) -> usize {
        usize::from(difference::<C>(self.low, at) == self.loose_bits)
    }
}

impl<C: Catalog> Tree<'_, C> {
    pub(crate) const fn new() -> Self {
        Self { nodes: Table::new(), root: NONE, free: NONE, members: 0 }
    }

    /// Puts the entity in a slot at a point, and in the tree.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn put(&mut self, entities: &mut Entities<'_, C>, slot: u32, at: At<C>) {
        let position = entities.position_at(slot);
        let old = core::mem::replace(&mut position.at, at);
        if position.leaf == NONE || difference::<C>(old, at) > position.loose_bits {
            self.change_leaf(entities, slot);
        }
    }

    #[inline(never)]
    fn change_leaf(&mut self, entities: &mut Entities<'_, C>, slot: u32) {
        let position = entities.position_at(slot);
        position.is_placed = true;
        let Position { at, leaf: old, .. } = *position;
        if old == NONE {
            self.members += 1;
            // Far more than a crowd needs, so that its moving about allocates nothing.
            while self.nodes.len() < self.members / 4 {
                let spare = self.nodes.push(Node::around(at, 0, NONE));
                self.release(spare);
            }
        } else {
            self.unlink(entities, slot);
        }
        let leaf = self.leaf_for(at, if old == NONE { self.root } else { old });
        self.link(entities, slot, leaf);
        if self.nodes[leaf].count > MOST && self.nodes[leaf].loose_bits > 0 {
            self.split(entities, leaf);
        }
        if old != NONE {
            self.tidy(entities, old);
        }
    }

    /// Takes an entity out of the tree. It keeps its position.
    pub(crate) fn take_out(&mut self, entities: &mut Entities<'_, C>, slot: u32) {
        let leaf = entities.position_at(slot).leaf;
        if leaf != NONE {
            self.members -= 1;
            self.unlink(entities, slot);
            self.tidy(entities, leaf);
        }
    }

    /// Visits all that are in a box, and some that are near it, in no order.
    #[inline]
    pub(crate) fn visit(
        &self,
        entities: &Entities<'_, C>,
        (low, high): (At<C>, At<C>),
        visit: &mut impl FnMut(&EntityRow<C>),
    ) {
        if self.root != NONE {
            self.visit_below(self.root, entities, &(low, high), visit);
        }
    }

    fn visit_below(
        &self,
        index: u32,
        entities: &Entities<'_, C>,
        corners: &(At<C>, At<C>),
        visit: &mut impl FnMut(&EntityRow<C>),
    ) {
        let mut node = &self.nodes[index];
        while !node.is_leaf() {
            let [first, second] = node.children.map(|child| &self.nodes[child]);
            node = match [first, second].map(|child| child.meets(corners.0, corners.1)) {
                [false, false] => return,
                [true, false] => first,
                [false, true] => second,
                [true, true] => {
                    self.visit_below(node.children[0], entities, corners, visit);
                    second
                }
            };
        }
        let mut next = node.children[0];
        while next != NONE {
            let row = &entities.rows[next];
            visit(row);
            next = row.position.as_ref()[0].after;
        }
    }

    /// Finds or makes the leaf whose box has a point, starting from a node that may be near it.
    fn leaf_for(&mut self, at: At<C>, mut index: u32) -> u32 {
        if index == NONE {
            self.root = self.add(Node::around(at, (BITS * C::Dimensions::LEN) as u8, NONE));
            return self.root;
        }
        while !self.nodes[index].meets(at, at) && index != self.root {
            index = self.nodes[index].parent;
        }
        while let node = &self.nodes[index]
            && node.meets(at, at)
        {
            if node.is_leaf() {
                return index;
            }
            index = node.children[node.side(at)];
        }
        let Node { low, parent, .. } = self.nodes[index];
        let branch = self.add(Node::around(at, difference::<C>(low, at), parent));
        self.replace(index, branch);
        let leaf = self.add(Node::around(at, self.nodes[branch].loose_bits - 1, branch));
        self.nodes[index].parent = branch;
        let side = self.nodes[branch].side(at);
        self.nodes[branch].children = if side == 0 { [leaf, index] } else { [index, leaf] };
        leaf
    }

    /// Shrinks a leaf to its members, and halves it unless they are all at one point.
    fn split(&mut self, entities: &mut Entities<'_, C>, leaf: u32) {
        let Node { children: [first, _], parent, .. } = self.nodes[leaf];
        let (at, mut loose_bits, mut next) = (entities.position_at(first).at, 0, first);
        while next != NONE {
            let member = entities.position_at(next);
            (loose_bits, next) = (loose_bits.max(difference::<C>(at, member.at)), member.after);
        }
        let shrunk = Node::around(at, loose_bits, parent);
        self.nodes[leaf] = shrunk;
        if loose_bits == 0 {
            return self.relink(entities, first, |_| leaf);
        }
        let halves =
            [shrunk.low, shrunk.high].map(|corner| Node::around(corner, loose_bits - 1, leaf));
        let halves = halves.map(|half| self.add(half));
        self.nodes[leaf].children = halves;
        self.relink(entities, first, |at| halves[shrunk.side(at)]);
    }

    /// After a leaf has lost a member.
    fn tidy(&mut self, entities: &mut Entities<'_, C>, leaf: u32) {
        let Node { parent, count, .. } = self.nodes[leaf];
        if parent == NONE || count > FEW {
            return;
        }
        let children = self.nodes[parent].children;
        let sibling = children[usize::from(children[0] == leaf)];
        if count == 0 {
            self.replace(parent, sibling);
            [leaf, parent].into_iter().for_each(|node| self.release(node));
        } else if self.nodes[sibling].is_leaf() && count + self.nodes[sibling].count <= FEW {
            self.nodes[parent].children = [NONE; 2];
            for child in children {
                self.relink(entities, self.nodes[child].children[0], |_| parent);
                self.release(child);
            }
        }
    }

    /// Puts one node where another hangs.
    fn replace(&mut self, old: u32, new: u32) {
        let parent = self.nodes[old].parent;
        self.nodes[new].parent = parent;
        if parent == NONE {
            return self.root = new;
        }
        let children = &mut self.nodes[parent].children;
        children[usize::from(children[1] == old)] = new;
    }

    /// Gives each member of a chain a new leaf.
    fn relink(
        &mut self,
        entities: &mut Entities<'_, C>,
        mut next: u32,
        leaf: impl Fn(At<C>) -> u32,
    ) {
        while next != NONE {
            let Position { at, after, .. } = *entities.position_at(next);
            self.link(entities, next, leaf(at));
            next = after;
        }
    }

    fn link(&mut self, entities: &mut Entities<'_, C>, slot: u32, leaf: u32) {
        let (node, member) = (&mut self.nodes[leaf], entities.position_at(slot));
        let after = core::mem::replace(&mut node.children[0], slot);
        node.count += 1;
        (member.leaf, member.loose_bits) = (leaf, node.loose_bits);
        (member.before, member.after) = (NONE, after);
        if after != NONE {
            entities.position_at(after).before = slot;
        }
    }

    fn unlink(&mut self, entities: &mut Entities<'_, C>, slot: u32) {
        let member = entities.position_at(slot);
        let Position { before, after, .. } = *member;
        let node = &mut self.nodes[core::mem::replace(&mut member.leaf, NONE)];
        node.count -= 1;
        match before {
            NONE => node.children[0] = after,
            _ => entities.position_at(before).after = after,
        }
        if after != NONE {
            entities.position_at(after).before = before;
        }
    }

    fn add(&mut self, node: Node<C>) -> u32 {
        let index = self.free;
        if index == NONE {
            return self.nodes.push(node);
        }
        self.free = core::mem::replace(&mut self.nodes[index], node).parent;
        index
    }

    fn release(&mut self, node: u32) {
        self.nodes[node].parent = core::mem::replace(&mut self.free, node);
    }
}
