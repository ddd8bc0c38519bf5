//! Bounds the work on inputs whose parts multiply.

use super::Shape;
use crate::vocabulary::limits;

/// Counts work against [`limits::LINK_STEPS`]. Loops stop early once it is spent.
#[derive(Default)]
pub(crate) struct Budget {
    steps: u64,
}

impl Budget {
    pub fn is_spent(&self) -> bool {
        self.steps > limits::LINK_STEPS
    }

    /// Counts `steps`, and tells whether work may go on.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_add(steps as u64);
        !self.is_spent()
    }

    /// Counts copying or hashing a name.
    pub fn spend_on_text(&mut self, text: &str) -> bool {
        self.spend(1 + text.len() / 32)
    }

    /// Counts copying or hashing a shape.
    pub fn spend_on_shape(&mut self, shape: &Shape) -> bool {
        if let Shape::Struct(block) = shape {
            self.spend_on_text(&block.name);
            for field in &block.fields {
                self.spend_on_text(&field.name);
            }
        }
        self.spend(1)
    }
}
