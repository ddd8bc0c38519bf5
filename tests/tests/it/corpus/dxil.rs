//! `NAME.dxil` against `NAME.dxil.txt`.

use std::path::Path;

use spirv_reflect::link::Unit;
use spirv_reflect::shape::{Shape, ShapeId, Shapes};
use spirv_reflect::{DescriptorKind, Group, Module, Source};
use spirv_reflect_tests::files;
use spirv_reflect_tests::listing::Comparison;

/// Reading a module decodes each of its function bodies to the end and resolves every operand.
#[test]
#[ignore = "needs the corpus"]
fn every_fact_agrees() {
    let listings = files::find(&files::corpus(), ".dxil.txt");
    let (mut comparison, mut faults) = (Comparison::default(), Vec::new());
    for path in &listings {
        match Module::from_bytes(&files::read(&path.with_extension(""))) {
            Ok(module) => comparison.add(&module, &String::from_utf8_lossy(&files::read(path))),
            Err(error) => comparison.differences.push(error.to_string()),
        }
        faults
            .extend(comparison.differences.drain(..).map(|it| format!("{}: {it}", path.display())));
    }
    assert!(faults.is_empty(), "{}\n{} facts differ", faults.join("\n"), faults.len());
    let Comparison { bindings, buffers, members, signature_rows, .. } = comparison;
    crate::corpus::report(&format!(
        "DXIL: compared {bindings} bindings, {buffers} buffers, {members} members and \
         {signature_rows} signature rows in {} modules",
        listings.len()
    ));
}

/// The layout of each constant buffer, in the order of the slots.
///
/// Names are left out: DXIL that was translated from its twin has the translator's names.
fn constant_buffers(path: &Path) -> Vec<String> {
    fn describe(shapes: &Shapes, id: ShapeId) -> String {
        match &shapes[id] {
            Shape::Struct(it) => {
                let fields = it.fields.iter().map(|it| (it.offset, describe(shapes, it.shape)));
                format!("{:?}", fields.collect::<Vec<_>>())
            }
            Shape::Array { element, len, stride } => {
                format!("{len} of {} by {stride}", describe(shapes, *element))
            }
            other => format!("{other:?}"),
        }
    }
    let module = Module::from_bytes(&files::read(path)).unwrap();
    let sources = &[Source { name: "twin", module: &module }];
    let group = Group::link(&[Unit { sources, pipeline: false, settings: &[] }], &[]).unwrap();
    let resources = group.members[0].resources.iter();
    let buffers = resources.filter(|it| it.descriptor.kind == DescriptorKind::UniformBuffer);
    buffers.map(|it| describe(&group.shapes, it.block.unwrap())).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn twins_have_equal_constant_buffers() {
    let (mut twins, mut buffers) = (0, 0);
    for dxil in files::find(&files::corpus(), ".dxil") {
        let spirv = dxil.with_extension("spv");
        if spirv.exists() {
            let layouts = constant_buffers(&dxil);
            assert_eq!(layouts, constant_buffers(&spirv), "{}", dxil.display());
            (twins, buffers) = (twins + 1, buffers + layouts.len());
        }
    }
    crate::corpus::report(&format!(
        "DXIL: {buffers} constant buffers equal SPIR-V's in {twins} twins"
    ));
}
