//! Finds the structs whose end `@size` or `@align` moves. SPIR-V has no place for a struct's size,
//! so it goes into the name.

use std::collections::HashMap;

use naga::proc::Layouter;
use naga::{Module, TypeInner};

use crate::vocabulary::SIZE_MARK;

/// The size of each such struct, by its name.
pub(super) struct Lengthened(HashMap<String, u32>);

impl Lengthened {
    pub fn of(module: &Module) -> Self {
        let mut layouter = Layouter::default();
        layouter.update(module.to_ctx()).expect("validation has laid out the same types");
        let structs = module.types.iter().filter_map(|(id, ty)| {
            let TypeInner::Struct { members, span } = &ty.inner else { return None };
            let last = members.last()?;
            let natural = layouter[id].alignment.round_up(last.offset + layouter[last.ty].size);
            (*span > natural).then_some((ty.name.clone()?, *span))
        });
        Self(structs.collect())
    }

    /// The new name for a struct of naga's SPIR-V, if it needs one.
    pub fn marked(&self, name: &str) -> Option<String> {
        let size = self.0.get(name).or_else(|| self.0.get(name.strip_prefix("std140_")?))?;
        Some(format!("{name}{SIZE_MARK}{size}"))
    }
}
