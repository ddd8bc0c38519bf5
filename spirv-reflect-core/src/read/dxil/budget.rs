//! Keeps work in proportion to the input.

use std::cell::Cell;

use crate::model::Error;
use crate::model::error::within;
use crate::vocabulary::limits;

/// The steps that reading one container may take.
///
/// Abbreviations, shared metadata and shared functions all let a few bytes stand for much work, so
/// whatever expands or revisits input pays here first.
pub(super) struct Budget {
    spent: Cell<u64>,
    limit: u64,
}

impl Budget {
    /// What one stored record costs, in steps of one operand.
    pub const RECORD: usize = 4;

    pub fn for_bytes(len: usize) -> Self {
        let limit = limits::DXIL_FREE_STEPS + limits::DXIL_STEPS_PER_BYTE * len as u64;
        Self { spent: Cell::new(0), limit: limit.min(limits::DXIL_STEPS) }
    }

    pub fn spend(&self, steps: usize, at: usize) -> Result<(), Error> {
        let spent = self.spent.get().saturating_add(steps as u64);
        self.spent.set(spent);
        within("the work that this DXIL expands to, in steps,", spent, self.limit, at)
    }
}
