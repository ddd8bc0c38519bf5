//! Tells whether new shaders still fit host code that was compiled against old ones.

mod bindings;
mod blocks;
mod difference;
mod entries;
mod reload;

use std::collections::HashSet;

pub use difference::*;
pub use reload::*;

use crate::link::{Group, Program};
use crate::shape::Budget;

/// One member of an old group, the new program, and what was found so far.
struct Comparison<'a> {
    groups: [&'a Group; 2],
    old: &'a Program,
    new: &'a Program,
    /// The old group's pairs of names for the same bytes.
    synonyms: HashSet<(&'a str, &'a str)>,
    budget: Budget,
    found: Vec<Difference>,
}

impl Group {
    /// Every way in which the only member of `new` does not fit host code that was compiled
    /// against `member` of this group. Empty if it fits.
    ///
    /// # Panics
    ///
    /// If this group has no such member, or `new` has none.
    pub fn differences(&self, member: usize, new: &Group) -> Vec<Difference> {
        let mut synonyms = HashSet::new();
        for (kept, lost) in &self.synonyms {
            synonyms.insert((kept.as_str(), lost.as_str()));
        }
        let mut comparison = Comparison {
            groups: [self, new],
            old: &self.members[member],
            new: &new.members[0],
            synonyms,
            budget: Budget::default(),
            found: Vec::new(),
        };
        // Only SPIR-V has requirements.
        if comparison.old.requirements.is_some() != comparison.new.requirements.is_some() {
            return vec![Difference::Format];
        }
        comparison.resources();
        comparison.push_blocks();
        comparison.unbound_blocks();
        comparison.entries();
        comparison.constants();
        comparison.requirements();

        // A struct that several blocks hold is met once in each.
        let mut seen = HashSet::new();
        comparison.found.retain(|difference| seen.insert(difference.to_string()));
        if comparison.budget.is_spent() {
            comparison.found.push(Difference::TooComplex);
        }
        comparison.found
    }
}

impl Comparison<'_> {
    fn changed(&mut self, subject: &str, aspect: Aspect, from: String, to: String) {
        self.budget.spend((subject.len() + from.len() + to.len()) / 32);
        self.found.push(Difference::Changed { subject: subject.to_owned(), aspect, from, to });
    }

    /// Tries `compare` on each candidate. Unless one fits, the first one's differences stay.
    fn any_fits(&mut self, candidates: &[usize], compare: &mut dyn FnMut(&mut Self, usize)) {
        let start = self.found.len();
        let mut first_end = None;
        for &candidate in candidates {
            if !self.budget.spend(1) {
                return;
            }
            let before = self.found.len();
            compare(self, candidate);
            if self.found.len() == before {
                return self.found.truncate(start);
            }
            let end = *first_end.get_or_insert(self.found.len());
            self.found.truncate(end);
        }
    }
}
