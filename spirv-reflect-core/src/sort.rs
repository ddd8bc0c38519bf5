//! One sort for every element type: each instance of the library's is slow to compile.

/// Sorts `items` by `key`, keeping the order of equals.
pub(crate) fn sort_by_key<T>(items: &mut [T], key: fn(&T) -> u128) {
    let mut order = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        order.push((key(item), index));
    }
    order.sort_unstable();
    // Walks each cycle of the permutation, marking a place as settled by pointing it at itself.
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let from = std::mem::replace(&mut order[place].1, place);
            if from == start {
                break;
            }
            items.swap(place, from);
            place = from;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_stable_sort_on_every_short_list() {
        for code in 0..4_u32.pow(6) {
            let mut items: Vec<(u32, u32)> = (0..6).map(|i| (code >> (2 * i) & 3, i)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort_by_key(&mut items, |item| item.0.into());
            assert_eq!(items, expected);
        }
    }
}
