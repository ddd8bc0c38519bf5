//! What the generated tables share.

/// A version of Vulkan or SPIR-V, as major and minor.
pub(super) type Version = (u32, u32);

/// The row with this key, in a table that is sorted by key.
pub(super) fn find<K: Ord, V>(table: &[(K, V)], key: K) -> Option<&V> {
    let index = table.binary_search_by(|(other, _)| other.cmp(&key)).ok()?;
    Some(&table[index].1)
}
