//! Compares what two builds of one file hold beyond their linked interface.

use std::collections::HashMap;

use super::blocks::BlockPair;
use super::comparison::Comparison;
use super::{Aspect, Difference, Doubt};
use crate::link::Source;
use crate::model::{EntryPoint, Module};
use crate::shape::{Blocks, Shape, ShapeId};
use crate::spirv::{Op, StorageClass};
use crate::vocabulary::Stage;

/// The old and the new build of one file.
pub(super) struct Rebuilt<'a> {
    pub old: Source<'a>,
    pub new: Source<'a>,
}

impl Rebuilt<'_> {
    /// Whether they differ in nothing but names and other notes for people.
    pub fn has_same_code(&self) -> bool {
        let (old, new) = (self.old.module, self.new.module);
        #[cfg(feature = "dxil")]
        if let (Some(old), Some(new)) = (old.dxil(), new.dxil()) {
            return old.program == new.program;
        }
        code(old).eq(code(new))
    }
}

fn code(module: &Module) -> impl Iterator<Item = &[u32]> {
    const NOTES: [Op; 9] = [
        Op::NAME,
        Op::MEMBER_NAME,
        Op::SOURCE,
        Op::SOURCE_CONTINUED,
        Op::SOURCE_EXTENSION,
        Op::STRING,
        Op::LINE,
        Op::NO_LINE,
        Op::MODULE_PROCESSED,
    ];
    module.instructions().filter(|it| !NOTES.contains(&it.op())).map(|it| it.words)
}

impl Comparison<'_> {
    pub(super) fn module(&mut self, source: usize, file: &Rebuilt, has_same_code: bool) {
        #[cfg(feature = "dxil")]
        if let (Some(old), Some(new)) = (file.old.module.dxil(), file.new.module.dxil())
            && new.root_signature().is_some_and(|new| old.root_signature() != Some(new))
        {
            self.found.push(Difference::RootSignature);
        }
        if !has_same_code {
            #[cfg(feature = "dxil")]
            self.ray_data(source, file);
            self.input_attachments(file);
            self.shader_records(source, file);
        }
    }

    /// The host's `D3D12_RAYTRACING_SHADER_CONFIG` has room for the old sizes.
    #[cfg(feature = "dxil")]
    fn ray_data(&mut self, source: usize, file: &Rebuilt) {
        use crate::model::dxil::RayData;
        let modules = [file.old.module, file.new.module];
        let [Some(old), Some(new)] = modules.map(Module::dxil) else { return };
        let [was, is] = [(modules[0], old), (modules[1], new)].map(|(module, info)| {
            let keys = module.entry_points().map(|it| (it.stage(), it.name()));
            keys.zip(info.entry_points()).collect::<HashMap<_, _>>()
        });
        let mut sizes = Vec::new();
        for entry in self.old.entries.iter().filter(|entry| entry.source == source) {
            let key = (entry.stage, entry.name.as_str());
            if let (Stage::AnyHit | Stage::ClosestHit | Stage::Miss, Some(a), Some(b)) =
                (entry.stage, was.get(&key), is.get(&key))
            {
                sizes.push((key.1, Aspect::PayloadSize, [a, b].map(|it| it.payload_size)));
                sizes.push((key.1, Aspect::AttributeSize, [a, b].map(|it| it.attribute_size)));
            }
        }
        for (kind, aspect) in
            [(RayData::Payload, Aspect::PayloadSize), (RayData::Attributes, Aspect::AttributeSize)]
        {
            // A shader may begin to send what the file's shaders received before.
            let received = sizes.iter().filter(|it| it.1 == aspect).filter_map(|it| it.2[0]).max();
            let [a, b] = [old, new]
                .map(|info| info.sent.iter().filter(|it| it.0 == kind).map(|it| it.1).max());
            sizes.push((file.new.name, aspect, [a.max(received), b]));
        }
        for (subject, aspect, sizes) in sizes {
            let [from, to] = sizes.map(Option::unwrap_or_default);
            if to > from {
                self.changed(subject, aspect, from, format_args!("{to} bytes"));
            }
        }
    }

    /// Rows and columns were told apart by the old build's language, which the new one may not have.
    pub(super) fn language(&mut self, file: &Rebuilt) {
        if file.old.module.language().is_none() || file.new.module.language().is_some() {
            return;
        }
        let mut inputs = self.new.entries.iter().flat_map(|entry| &entry.vertex_inputs);
        if self.groups[1].shapes.iter().any(|(_, shape)| matches!(shape, Shape::Matrix { .. }))
            || inputs.any(|input| input.matrix.is_some())
        {
            self.doubt(&format!("the matrices of {}", file.new.name), Doubt::MatrixOrder);
        }
    }

    /// The host's render pass gives each index its image.
    fn input_attachments(&mut self, file: &Rebuilt) {
        let indices = file.old.module.bindings().map(|it| (it.slot(), it.input_attachment_index()));
        let old: HashMap<_, _> = indices.collect();
        for new in file.new.module.bindings() {
            if let (Some(&Some(from)), Some(to)) =
                (old.get(&new.slot()), new.input_attachment_index())
                && from != to
            {
                let name = new.variable().source_name().unwrap_or_else(|| new.slot().to_name());
                self.changed(&name, Aspect::AttachmentIndex, from, to);
            }
        }
    }

    /// The host fills each shader's record with that shader's struct, whatever others are called.
    fn shader_records(&mut self, source: usize, file: &Rebuilt) {
        if !file.new.module.variables().any(|it| it.storage_class() == RECORD) {
            return;
        }
        let (Ok(old), Ok(new)) = (file.old.module.blocks(), file.new.module.blocks()) else {
            return self.found.push(Difference::TooComplex);
        };
        let (was, is) = (records(file.old.module, &old), records(file.new.module, &new));
        for entry in self.old.entries.iter().filter(|entry| entry.source == source) {
            let key = (entry.stage, entry.name.as_str());
            let name = &format!("the shader record of {} in {}", entry.name, file.new.name);
            match (was.get(&key), is.get(&key)) {
                (Some(&a), Some(&b)) => {
                    let tables = [&old.shapes, &new.shapes];
                    self.blocks(BlockPair { name, tables, ..self.pair("", [a, b]) });
                }
                (None, Some(&block)) => {
                    let name = self.old.spelling.shape(&new.shapes, block);
                    self.found.push(Difference::BlockAdded { name });
                }
                (_, None) => {}
            }
        }
    }
}

const RECORD: StorageClass = StorageClass::SHADER_RECORD_BUFFER_KHR;

/// The record that each entry point lists, by the entry point's stage and name.
fn records<'m>(module: &'m Module, blocks: &Blocks) -> HashMap<(Stage, &'m str), ShapeId> {
    let held =
        blocks.blocks.iter().filter_map(|block| Some((block.variable?.index(), block.shape)));
    let by_variable: HashMap<_, _> = held.collect();
    let record = |entry: EntryPoint<'m>| {
        let (variable, _) = entry.variables().find(|(it, _)| it.storage_class() == RECORD)?;
        Some(((entry.stage(), entry.name()), *by_variable.get(&variable.index())?))
    };
    module.entry_points().filter_map(record).collect()
}
