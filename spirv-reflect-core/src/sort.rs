//! One sort for every element type: each instance of the library's is slow to compile.

/// Sorts `items` by `key`, keeping the order of equals.
pub(crate) fn sort_by_key<T>(items: &mut [T], key: fn(&T) -> u128) {
    for (place, &(_, other)) in swaps(items.len(), &|index| key(&items[index])).iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, its key and the place to swap it with. Empty if no swap is needed.
fn swaps(len: usize, key: &dyn Fn(usize) -> u128) -> Vec<(u128, usize)> {
    if (1..len).all(|index| key(index - 1) <= key(index)) {
        return Vec::new();
    }
    let mut order = Vec::with_capacity(len);
    for index in 0..len {
        order.push((key(index), index));
    }
    order.sort_unstable();
    for place in 0..len {
        // An item from an earlier place has been swapped away, to where that place now points.
        while order[place].1 < place {
            order[place].1 = order[order[place].1].1;
        }
    }
    order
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
