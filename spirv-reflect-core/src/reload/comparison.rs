//! What every step of a comparison shares.

use std::collections::HashSet;
use std::fmt::Display;

use super::{Aspect, Difference, Doubt, Leeway, NewUse};
use crate::link::{Group, Program};
use crate::vocabulary::limits;

/// One member of an old group, the new program, and what was found so far.
pub(super) struct Comparison<'a> {
    pub groups: [&'a Group; 2],
    pub old: &'a Program,
    pub new: &'a Program,
    /// The old group's pairs of names for the same bytes.
    pub synonyms: HashSet<(&'a str, &'a str)>,
    /// The members of blocks that were compared so far.
    pub compared: usize,
    pub found: Vec<Difference>,
    pub leeway: Leeway<'a>,
    /// Whether both were linked under a layout of the host's, and so are known to fit it.
    pub has_given_layout: bool,
    /// What `leeway` has let through.
    pub new_uses: Vec<NewUse>,
}

impl Group {
    /// Every way in which the only member of `new` does not fit host code that was compiled
    /// against `member` of this group. Empty if it fits.
    ///
    /// It sees the linked interfaces alone. [`relink`](super::relink) also compares the modules.
    ///
    /// # Panics
    ///
    /// If this group has no such member, or `new` has none.
    pub fn differences(&self, member: usize, new: &Group) -> Vec<Difference> {
        // Only SPIR-V has requirements.
        if self.members[member].requirements.is_some() != new.members[0].requirements.is_some() {
            return vec![Difference::Format];
        }
        let mut comparison = Comparison::new(self, member, new);
        comparison.interface();
        comparison.finish()
    }
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Group, member: usize, new: &'a Group) -> Self {
        Self {
            groups: [old, new],
            old: &old.members[member],
            new: &new.members[0],
            synonyms: old.synonyms.iter().map(|(kept, lost)| (&kept[..], &lost[..])).collect(),
            compared: 0,
            found: Vec::new(),
            leeway: Leeway::NONE,
            has_given_layout: false,
            new_uses: Vec::new(),
        }
    }

    /// Compares all that linking gives.
    pub fn interface(&mut self) {
        self.resources();
        self.push_blocks();
        self.unbound_blocks();
        self.entries();
        self.constants();
        self.requirements();
    }

    pub fn finish(mut self) -> Vec<Difference> {
        // A struct that several blocks hold is met once in each.
        let mut seen = HashSet::new();
        self.found.retain(|difference| seen.insert(difference.clone()));
        if self.is_past_limit() {
            self.found.push(Difference::TooComplex);
        }
        self.found
    }

    pub fn is_past_limit(&self) -> bool {
        self.compared > limits::COMPARED_MEMBERS
    }

    pub fn extend(&mut self, differences: impl IntoIterator<Item = Difference>) {
        self.found.extend(differences);
    }

    pub fn changed(&mut self, subject: &str, aspect: Aspect, from: impl Display, to: impl Display) {
        let (subject, from, to) = (subject.to_owned(), from.to_string(), to.to_string());
        self.found.push(Difference::Changed { subject, aspect, from, to });
    }

    pub fn doubt(&mut self, subject: &str, doubt: Doubt) {
        self.found.push(Difference::NotCompared { subject: subject.to_owned(), doubt });
    }

    /// Tries `compare` on each candidate. Unless one fits, the first one's differences stay, or
    /// those of the first that leaves only doubts.
    pub fn any_fits<T>(
        &mut self,
        candidates: impl IntoIterator<Item = T>,
        mut compare: impl FnMut(&mut Self, T),
    ) {
        let mut best: Option<Vec<Difference>> = None;
        let misfits = |all: &[Difference]| !all.iter().all(Difference::is_doubt);
        for candidate in candidates {
            let (start, uses) = (self.found.len(), self.new_uses.len());
            self.compared += 1;
            compare(self, candidate);
            let found = self.found.split_off(start);
            if found.is_empty() || self.is_past_limit() {
                return;
            } else if best.as_ref().is_none_or(|best| misfits(best) && !misfits(&found)) {
                best = Some(found);
            }
            self.new_uses.truncate(uses);
        }
        self.extend(best.into_iter().flatten());
    }
}
