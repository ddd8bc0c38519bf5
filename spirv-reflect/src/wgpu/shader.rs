//! Shader modules.

use std::borrow::Cow;

use crate::spirv::{Decoration, Op};
use crate::{Access, DescriptorKind, Module, Qualifiers};

/// Describes the shader module for an entry point's `code`, or for what `reload` returns.
///
/// The code is borrowed, unless a read-only storage buffer has to be marked so that wgpu sees it.
pub fn shader_module(code: &[u32]) -> wgpu::ShaderModuleDescriptor<'_> {
    let code = mark_read_only(code).map_or(Cow::Borrowed(code), Cow::Owned);
    wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::SpirV(code) }
}

/// DXC marks only the members of a read-only buffer `NonWritable`. wgpu looks at the variable, and
/// would refuse the read-only layout. `None` if nothing needs marking, or the code is for wgpu to refuse.
fn mark_read_only(code: &[u32]) -> Option<Vec<u32>> {
    const DECORATE: u32 = 3 << 16 | Op::DECORATE.0;
    let module = Module::from_words(code).ok()?;
    let mut marks = Vec::new();
    for binding in module.bindings() {
        let variable = binding.variable();
        if binding.kind() == DescriptorKind::StorageBuffer
            && binding.access() == Access::ReadOnly
            && !variable.qualifiers().contains(Qualifiers::NON_WRITABLE)
        {
            marks.extend([
                DECORATE,
                variable.instruction()?.result_id()?.0,
                Decoration::NON_WRITABLE.0,
            ]);
        }
    }
    if marks.is_empty() {
        return None;
    }
    let annotations = module.instructions().find(|instruction| instruction.op() == Op::DECORATE)?;
    let (before, after) =
        module.words().split_at_checked(annotations.offset() / size_of::<u32>())?;
    Some([before, &marks, after].concat())
}
