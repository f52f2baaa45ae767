use alloc::collections::BTreeMap;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;

/// Checks that no child outranks its parent, and returns the depth.
fn checked_depth(maps: &Maps<'_>, root: u32, most: u32) -> u32 {
    if root == NONE {
        return 0;
    }
    let Node { children: [lesser, greater], rank, .. } = maps.nodes[root];
    assert!(rank <= most);
    1 + checked_depth(maps, lesser, rank).max(checked_depth(maps, greater, rank))
}

#[test]
fn a_tree_agrees_with_the_standard_map() {
    let (mut maps, mut root, mut model) = (Maps::new(), NONE, BTreeMap::new());
    let mut dice = Pcg32::new(1, 1);
    for turn in 0..5_000 {
        let key = Key::new((dice.next_u32() % 8).into(), (dice.next_u32() % 32).into());
        if dice.next_u32().is_multiple_of(2) {
            maps.set(&mut root, key, Some([turn, 0]));
            model.insert(key, [turn, 0]);
        } else {
            maps.set(&mut root, key, None);
            model.remove(&key);
        }
        checked_depth(&maps, root, u32::MAX);
        assert_eq!(maps.get(root, key), model.get(&key).copied());
        let wanted = model.range(Key::groups(2, 5)).map(|(key, value)| (*key, *value));
        assert!(maps.range(root, Key::groups(2, 5)).eq(wanted));
    }
    assert!(maps.nodes.len() <= 256, "freed nodes are used again");
}

#[test]
fn trees_that_grow_in_order_and_in_turn_stay_shallow() {
    for count in [1, 2, 64, 89, 100] {
        let (mut maps, mut roots) = (Maps::new(), alloc::vec![NONE; count]);
        for order in 0..1_024 {
            roots.iter_mut().for_each(|root| maps.set(root, Key::new(0, order), Some([0, 0])));
        }
        assert!(roots.iter().all(|&root| checked_depth(&maps, root, u32::MAX) <= 35));
        let len = maps.nodes.len();
        maps.clear(core::mem::replace(&mut roots[0], NONE));
        (0..1_024).for_each(|order| maps.set(&mut roots[0], Key::new(1, order), Some([0, 0])));
        assert_eq!(maps.nodes.len(), len, "cleared nodes are used again");
    }
}
