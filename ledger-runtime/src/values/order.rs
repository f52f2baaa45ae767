//! Sorting in code that is compiled anew for each catalog.

pub(crate) trait Order<T> {
    /// Sorts with no allocation. Equal keys may come in any order.
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K);
}

impl<T> Order<T> for [T] {
    #[cfg(not(debug_assertions))]
    #[inline(always)]
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.sort_unstable_by_key(key);
    }

    /// Shell's sort. Unoptimised, the library's is some thirty functions for each use and catalog.
    #[cfg(debug_assertions)]
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let mut gap = 1;
        while gap < self.len() / 9 {
            gap = gap * 3 + 1;
        }
        while gap > 0 {
            for mut at in gap..self.len() {
                while at >= gap && key(&self[at]) < key(&self[at - gap]) {
                    self.swap(at, at - gap);
                    at -= gap;
                }
            }
            gap /= 3;
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::Order;
    use crate::values::digest;

    #[test]
    fn it_orders_as_the_library_does() {
        for len in (0..130).chain([5_000]) {
            let mut ours: Vec<_> =
                (0..len).map(|at: u64| digest(&at.to_le_bytes()) % len).collect();
            let mut wanted = ours.clone();
            wanted.sort_unstable();
            ours.order_by(|&it| it);
            assert_eq!(ours, wanted);
        }
    }
}
