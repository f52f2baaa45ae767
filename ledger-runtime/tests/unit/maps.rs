use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;

/// Checks the levels that keep a tree shallow.
fn check_levels(maps: &Maps<'_>, root: u32) {
    if root != NONE {
        let Node { left, right, level, .. } = maps.nodes[root];
        assert_eq!(maps.level(left) + 1, level);
        assert!(level - maps.level(right) <= 1);
        assert!(right == NONE || maps.level(maps.nodes[right].right) < level);
        check_levels(maps, left);
        check_levels(maps, right);
    }
}

#[test]
fn a_tree_agrees_with_the_standard_map_and_stays_balanced() {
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
        check_levels(&maps, root);
        let mut seen = Vec::new();
        maps.visit(root, &Key::groups(2, 5), &mut |key, value| {
            seen.push((key, value));
        });
        assert_eq!(maps.first(root, Key::groups(2, 5)), seen.first().copied());
        assert!(seen.into_iter().eq(model.range(Key::groups(2, 5)).map(|(k, v)| (*k, *v))));
    }
    assert!(maps.nodes.len() <= 256, "freed nodes are used again");
}
