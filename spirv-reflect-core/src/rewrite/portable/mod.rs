//! Rewrites a module so that its blocks have only layouts that WGSL can say.
//!
//! wgpu hands SPIR-V to naga, whose writers keep neither strides, nor offsets, nor majorness. So a
//! block that is laid out otherwise than WGSL would do it is declared anew, as plain cells at the
//! same bytes. A pointer into it becomes a [`Place`](place::Place), which is arithmetic on indices,
//! and a load or a store becomes one for each scalar. The old types live on as the types of values.

mod bits;
mod blocks;
mod bodies;
mod builder;
mod cells;
mod constants;
mod copies;
mod declarations;
mod definitions;
mod error;
mod images;
mod layout;
mod natural;
mod place;
mod rows;
mod survey;
mod values;

use std::borrow::Cow;

pub use error::{PortableError, PortableFault};

use crate::model::Module;
use crate::spirv::Op;
use bodies::Bodies;
use builder::Builder;
use definitions::Definitions;
use survey::Survey;

// The keys are ids, and the standard hasher would take a large part of the rewrite's time.
type HashMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;
type HashSet<T> = std::collections::HashSet<T, foldhash::fast::RandomState>;

impl Module {
    /// SPIR-V that does the same with the same bytes, and that naga translates faithfully for each
    /// of wgpu's back ends. It is borrowed if the module needs no change.
    ///
    /// Bindings, entry points and least binding sizes stay. Members' names and non-semantic debug
    /// information do not, so reflect the original. Specialization constants that wgpu cannot set
    /// by id are fixed at their defaults; [`specialize`](Self::specialize) first for other values.
    pub fn portable_words(&self) -> Result<Cow<'_, [u32]>, PortableError> {
        images::check(self)?;
        match constants::settle(self)? {
            Some(settled) => Ok(settled.with_portable_blocks()?.into_owned().into()),
            None => self.with_portable_blocks(),
        }
    }

    fn with_portable_blocks(&self) -> Result<Cow<'_, [u32]>, PortableError> {
        let survey = Survey::new(self);
        let blocks = blocks::to_rewrite(self, &survey)?;
        let read_only = blocks::unmarked_read_only(self);
        if blocks.is_empty() && read_only.is_empty() && !survey.has_logical_copies {
            return Ok(Cow::Borrowed(self.words()));
        }

        let definitions = Definitions::new(self)?;
        let mut builder = Builder::new(self, &definitions);
        let mut code = self.instructions().peekable();
        let globals = std::iter::from_fn(|| code.next_if(|this| this.op() != Op::FUNCTION));
        let non_semantic = declarations::copy(self, globals, &blocks, &mut builder)?;
        declarations::mark_read_only(&read_only, &mut builder);
        let memories = declarations::redeclare(self, &blocks, &mut builder)?;
        Bodies::new(self, &blocks, &memories, &mut builder).rewrite(code, &non_semantic)?;
        Ok(Cow::Owned(builder.editor.finish()))
    }
}
