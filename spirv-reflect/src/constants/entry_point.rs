//! The constants in `entry_points::`, and what specializes them.

use std::collections::HashMap;
use std::ffi::CStr;

use bytemuck::Pod;

use crate::rewrite::SpecializeError;
use crate::vocabulary::MapEntry;
use crate::{Layout, Module, Stage};

/// An entry point with its code: words of SPIR-V, or bytes of DXIL.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShaderEntry<Unit: 'static = u32> {
    /// The name that a pipeline asks for.
    pub name: &'static str,
    /// The same name, for C interfaces.
    pub c_name: &'static CStr,
    /// The stage.
    pub stage: Stage,
    /// The module that holds it, with fixed constants written in.
    pub code: &'static [Unit],
    /// A layout that serves it: the module's `LAYOUT`, where there is one.
    pub layout: Layout,
    /// The workgroup size. `None` if the stage has none, or while a constant can still change it.
    pub workgroup_size: Option<[u32; 3]>,
}

impl<Unit> ShaderEntry<Unit> {
    #[doc(hidden)]
    pub const fn new(
        c_name: &'static CStr,
        stage: Stage,
        code: &'static [Unit],
        layout: Layout,
        workgroup_size: Option<[u32; 3]>,
    ) -> Self {
        let Ok(name) = c_name.to_str() else { panic!("an entry point's name is UTF-8") };
        Self { name, c_name, stage, code, layout, workgroup_size }
    }
}

/// A generated `Specialization`: values for the constants that are still open.
pub trait SpecializationData: Pod {
    /// Where each constant lies in the struct's bytes.
    const MAP_ENTRIES: &'static [MapEntry];

    /// `module` with these values written in. Values that it has no constant for are left out, so
    /// one struct serves every stage.
    ///
    /// # Errors
    /// If a value gives an invalid length or workgroup size.
    fn apply(&self, module: &Module) -> Result<Module, SpecializeError> {
        let scalars: HashMap<_, _> =
            module.spec_constants().map(|it| (it.id(), it.scalar())).collect();
        let values = Self::MAP_ENTRIES.iter().filter_map(|&MapEntry { id, offset, size }| {
            let bytes = &bytemuck::bytes_of(self)[offset as usize..][..size as usize];
            Some((id, scalars.get(&id)?.decode(native_bits(bytes))))
        });
        module.specialize(&values.collect::<Vec<_>>())
    }
}

/// The bits of a scalar in the host's byte order.
fn native_bits(bytes: &[u8]) -> u64 {
    match bytes.len() {
        1 => bytes[0].into(),
        2 => bytemuck::pod_read_unaligned::<u16>(bytes).into(),
        4 => bytemuck::pod_read_unaligned::<u32>(bytes).into(),
        _ => bytemuck::pod_read_unaligned(bytes),
    }
}
