//! Root signatures.

use crate::model::Module;
use crate::spirv::StorageClass;
use crate::vocabulary::{Count, Slot, Stage};

/// How a pipeline's resources are bound, as in `D3D12_VERSIONED_ROOT_SIGNATURE_DESC`.
#[derive(Clone, Debug, PartialEq)]
pub struct RootSignature {
    /// The version, as major and minor: 1.0, 1.1 or 1.2.
    pub version: (u8, u8),
    /// `D3D12_ROOT_SIGNATURE_FLAGS`.
    pub flags: u32,
    /// The root parameters, by index.
    pub parameters: Vec<RootParameter>,
    /// The static samplers.
    pub static_samplers: Vec<StaticSampler>,
}

/// One parameter of a [`RootSignature`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RootParameter {
    /// The one stage that sees it, or `None` for all.
    pub visibility: Option<Stage>,
    /// What it binds.
    pub kind: RootParameterKind,
}

/// What a [`RootParameter`] binds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum RootParameterKind {
    Table(Vec<DescriptorRange>),
    /// A constant buffer of `words` 32-bit values that the command list holds.
    Constants {
        slot: Slot,
        words: u32,
    },
    /// A buffer bound by its address. Version 1.0 has no `D3D12_ROOT_DESCRIPTOR_FLAGS`.
    Descriptor {
        slot: Slot,
        flags: Option<u32>,
    },
}

/// A run of registers in a descriptor table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DescriptorRange {
    /// The first register.
    pub slot: Slot,
    /// How many registers.
    pub count: Count,
    /// `D3D12_DESCRIPTOR_RANGE_FLAGS`, which version 1.0 lacks.
    pub flags: Option<u32>,
    /// The first descriptor's position in the table, or `None` to follow the range before.
    pub offset: Option<u32>,
}

/// A sampler that a [`RootSignature`] fixes. Enumerations have Direct3D's values.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct StaticSampler {
    pub slot: Slot,
    /// The one stage that sees it, or `None` for all.
    pub visibility: Option<Stage>,
    pub filter: u32,
    /// The address modes for u, v and w.
    pub address: [u32; 3],
    pub mip_lod_bias: f32,
    pub max_anisotropy: u32,
    pub comparison: u32,
    pub border_color: u32,
    pub min_lod: f32,
    pub max_lod: f32,
    /// `D3D12_SAMPLER_FLAGS`, from version 1.2.
    pub flags: Option<u32>,
}

/// The root parameter that fills a constant buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RootConstants {
    /// Its index in the root signature.
    pub parameter: u32,
    /// How many 32-bit values it holds.
    pub words: u32,
}

impl RootSignature {
    /// The root constants that `stage` sees in `slot`.
    pub(crate) fn constants_at(&self, slot: Slot, stage: Option<Stage>) -> Option<RootConstants> {
        self.parameters.iter().zip(0..).find_map(|(found, parameter)| match found.kind {
            RootParameterKind::Constants { slot: filled, words }
                if filled == slot && (found.visibility.is_none() || found.visibility == stage) =>
            {
                Some(RootConstants { parameter, words })
            }
            _ => None,
        })
    }

    /// Each run of registers that it binds, and the one stage that sees it, if not all do.
    pub(crate) fn ranges(&self) -> impl Iterator<Item = (Slot, Count, Option<Stage>)> {
        let parameters =
            self.parameters.iter().flat_map(|&RootParameter { visibility, ref kind }| {
                let (single, table) = match *kind {
                    RootParameterKind::Table(ref ranges) => (None, &ranges[..]),
                    RootParameterKind::Constants { slot, .. }
                    | RootParameterKind::Descriptor { slot, .. } => (Some(slot), &[][..]),
                };
                let table = table.iter().map(move |range| (range.slot, range.count, visibility));
                table.chain(single.map(|slot| (slot, Count::Fixed(1), visibility)))
            });
        let samplers = self.static_samplers.iter();
        parameters.chain(samplers.map(|it| (it.slot, Count::Fixed(1), it.visibility)))
    }

    /// The visibility of the run that holds `count` registers from `slot` for `stage`, if one does.
    /// Of an array without a length, only the first register is asked for.
    pub(crate) fn visibility(
        &self,
        slot: Slot,
        count: Count,
        stage: Stage,
    ) -> Option<Option<Stage>> {
        let end = |slot: Slot, count, unbounded: u32| match count {
            Count::Fixed(count) => u64::from(slot.binding) + u64::from(count),
            Count::Unbounded => u64::from(slot.binding) + u64::from(unbounded),
        };
        let run = self.ranges().find(|&(first, len, visibility)| {
            (first.set, first.class) == (slot.set, slot.class)
                && visibility.is_none_or(|only| only == stage)
                && first.binding <= slot.binding
                && end(slot, count, 1) <= end(first, len, u32::MAX)
        });
        run.map(|(.., visibility)| visibility)
    }
}

impl Module {
    /// A DXIL module without a root signature, as it would have been read with this one.
    pub(crate) fn with_root_signature(&self, root: &RootSignature) -> Module {
        let mut module = self.clone();
        let Some(info) = &mut module.dxil else { return module };
        for (resource, variable) in info.resources.iter_mut().zip(&mut module.variables) {
            if let Some(descriptor) = variable.descriptor
                && let Some(constants) = root.constants_at(descriptor.slot(), info.stage)
            {
                resource.root_constants = Some(constants);
                (variable.ty, variable.descriptor) = (self.innermost(variable.ty).0, None);
                variable.storage_class = StorageClass::PUSH_CONSTANT;
            }
        }
        info.root_signature = Some(root.clone());
        module
    }
}
