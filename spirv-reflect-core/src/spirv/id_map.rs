//! A map whose keys are ids.

/// Above every id that the specification allows.
const ID_END: u32 = 1 << 22;

/// Ids are dense, so indexing by them is much quicker than hashing them. It holds none from
/// [`ID_END`] on.
#[derive(Clone, Debug)]
pub(crate) struct IdMap<T> {
    /// By id, the index of its value plus one, or 0.
    places: Vec<u32>,
    values: Vec<T>,
}

impl<T> IdMap<T> {
    pub fn new() -> Self {
        Self { places: Vec::new(), values: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn contains(&self, id: u32) -> bool {
        self.index(id).is_some()
    }

    pub fn get(&self, id: u32) -> Option<&T> {
        self.values.get(self.index(id)?)
    }

    pub fn insert(&mut self, id: u32, value: T) {
        if let Some(index) = self.index(id) {
            self.values[index] = value;
        } else if id < ID_END {
            if id as usize >= self.places.len() {
                self.places.resize((id as usize + 1).next_power_of_two(), 0);
            }
            self.values.push(value);
            self.places[id as usize] = self.values.len() as u32;
        }
    }

    fn index(&self, id: u32) -> Option<usize> {
        (*self.places.get(id as usize)? as usize).checked_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_the_last_value_of_each_id_within_the_limit() {
        let mut map = IdMap::new();
        for (id, value) in [(9, 'a'), (0, 'b'), (9, 'c'), (u32::MAX, 'd'), (16, 'e')] {
            map.insert(id, value);
        }
        let found = [0, 1, 9, 16, 32, u32::MAX].map(|id| map.get(id).copied());
        assert_eq!(found, [Some('b'), None, Some('c'), Some('e'), None, None]);
    }
}
