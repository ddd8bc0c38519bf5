//! The constants in `shader_records::`.

use std::ops::Deref;

use crate::private::BlockSizes;
use crate::{BlockLayout, NoArray, ShaderEntry};

/// What a ray-tracing shader reads after its handle in the shader binding table: `()` if nothing.
///
/// It dereferences to a [`BlockLayout`], which has the typed reads and writes.
#[derive(Clone, Copy, Debug)]
pub struct ShaderRecord<Header, Element = NoArray> {
    /// The shader that reads it.
    pub entry: ShaderEntry,
    block: BlockLayout<Header, Element>,
}

impl<Header, Element> ShaderRecord<Header, Element> {
    #[doc(hidden)]
    pub const fn new(entry: ShaderEntry, sizes: BlockSizes) -> Self {
        Self { entry, block: sizes.layout() }
    }
}

impl<Header, Element> Deref for ShaderRecord<Header, Element> {
    type Target = BlockLayout<Header, Element>;

    fn deref(&self) -> &Self::Target {
        &self.block
    }
}
