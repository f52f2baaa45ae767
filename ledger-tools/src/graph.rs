//! Walking the graph of which files name which, in time that is linear in its size.

use std::collections::HashSet;
use std::hash::Hash;

/// These nodes, and all that they lead to.
pub fn reach<N: Clone + Eq + Hash>(
    starts: impl IntoIterator<Item = N>,
    mut next: impl FnMut(&N) -> Vec<N>,
) -> HashSet<N> {
    let mut reached = HashSet::new();
    for start in starts {
        spread(start, &mut next, &mut reached);
    }
    reached
}

/// Those of the nodes to which no other leads. Of nodes that lead to each other, the first stands
/// for them all.
pub fn tops<N: Clone + Eq + Hash>(
    nodes: impl Iterator<Item = N>,
    mut next: impl FnMut(&N) -> Vec<N>,
) -> HashSet<N> {
    let mut unreached_in_turn = |nodes: Vec<N>| {
        let mut reached = HashSet::new();
        let is_new = |node: &N| spread(node.clone(), &mut next, &mut reached);
        nodes.into_iter().filter(is_new).collect::<Vec<_>>()
    };
    // The first pass drops what an earlier node leads to, and the second what a later one does.
    let mut left = unreached_in_turn(nodes.collect());
    left.reverse();
    unreached_in_turn(left).into_iter().collect()
}

/// Adds a node and all that it leads to, and says whether that node was new.
fn spread<N: Clone + Eq + Hash>(
    start: N,
    next: &mut impl FnMut(&N) -> Vec<N>,
    reached: &mut HashSet<N>,
) -> bool {
    let was_new = !reached.contains(&start);
    let mut waiting = vec![start];
    while let Some(node) = waiting.pop() {
        if reached.insert(node.clone()) {
            waiting.extend(next(&node));
        }
    }
    was_new
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tops_of_every_small_graph_are_as_defined() {
        // Node 3 stands for a file outside the folder, through which others may be linked.
        for edges in 0..=u16::MAX {
            let next = |from: &u32| (0..4).filter(|to| edges >> (4 * from + to) & 1 == 1).collect();
            let reached = [0, 1, 2].map(|from| reach([from], next));
            let leads = |from: u32, to: u32| reached[from as usize].contains(&to);
            let is_under = |node, top| leads(top, node) && (top < node || !leads(node, top));
            let expected = (0..3).filter(|&node| !(0..3).any(|top| is_under(node, top)));
            assert_eq!(tops(0..3, next), expected.collect(), "{edges:016b}");
        }
    }

    #[test]
    fn a_chain_is_walked_at_most_twice_whichever_way_it_runs() {
        for (step, top) in [(1, 0), (-1, 999)] {
            let mut visits = 0;
            let found = tops(0..1000, |node| {
                visits += 1;
                (0..1000).contains(&(node + step)).then_some(node + step).into_iter().collect()
            });
            assert_eq!((found, visits), (HashSet::from([top]), 2000));
        }
    }
}
