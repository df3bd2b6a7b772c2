//! Stable sorting through one copy of the standard sort.
//!
//! `slice::sort` is compiled anew for each type and key, which came to 44 KB of gzipped wasm.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])).into_iter().enumerate() {
            self.swap(a, b);
        }
    }
}

/// For each place in turn, the place to swap it with. Empty if all is in order already.
#[inline(never)]
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..length).all(|at| compare(at - 1, at).is_le()) {
        return Vec::new();
    }
    let mut wanted: Vec<usize> = (0..length).collect();
    let (mut item_at, mut place_of) = (wanted.clone(), wanted.clone());
    wanted.sort_by(|&a, &b| compare(a, b));
    for (place, item) in wanted.iter_mut().enumerate() {
        let (from, displaced) = (place_of[*item], item_at[place]);
        (item_at[from], place_of[displaced]) = (displaced, from);
        *item = from;
    }
    wanted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_stable_sort_on_every_short_list() {
        for length in 0..=6 {
            for digits in 0..4_u32.pow(length) {
                let mut items: Vec<_> = (0..length).map(|at| (digits >> (2 * at) & 3, at)).collect();
                let mut expected = items.clone();
                expected.sort_by_key(|item| item.0);
                items.order_by_key(|item| item.0);
                assert_eq!(items, expected);
            }
        }
    }
}
