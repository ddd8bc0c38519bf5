//! Fixes specialization constants by rewriting the code.

mod error;
mod fit;
mod rewrite;

pub use error::SpecializeError;

use crate::model::Module;
use crate::read::spirv::read;
use crate::vocabulary::Value;

impl Module {
    /// The module with these specialization constants fixed; the others stay open. Each is given by
    /// its id, and the last value for an id counts.
    ///
    /// In the result's [`words`](Self::words) they are plain constants, the constants computed from
    /// them are folded, and `LocalSize` is updated. Offsets and strides do not follow the length of
    /// an array, so a value that makes one overrun its neighbour is an error.
    pub fn specialize(&self, values: &[(u32, Value)]) -> Result<Module, SpecializeError> {
        if values.is_empty() {
            return Ok(self.clone());
        }
        // One for each of the module's constants.
        let mut chosen = vec![None; self.spec_constants.len()];
        for &(id, value) in values {
            let index =
                self.spec_constant_index(id).ok_or(SpecializeError::NoSuchConstant { id })?;
            chosen[index] = Some(value);
        }
        let fixed = rewrite::fix(self, &chosen)?;
        let mut module = read(rewrite::fold(&fixed)?)?;
        fit::check(self, &module)?;
        rewrite::update_local_size(&mut module);
        Ok(module)
    }
}
