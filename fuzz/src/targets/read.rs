//! Reading, every view of the model, and specializing.

use std::hint::black_box;

use spirv_reflect_core::model::Module;
use spirv_reflect_core::vocabulary::Value;

use super::assert_inert;

pub fn read(input: &[u8]) -> bool {
    let module = match Module::from_bytes(input) {
        Ok(module) => module,
        Err(error) => {
            assert!(error.offset() <= input.len(), "{error}");
            assert_inert(&error.to_string());
            return false;
        }
    };
    types(&module);
    variables(&module);
    entry_points(&module);
    code(&module);
    specialize(&module);
    true
}

fn types(module: &Module) {
    let mut previous = None;
    for ty in module.types() {
        black_box((
            ty.kind(),
            ty.name(),
            ty.size(),
            ty.is_block(),
            ty.innermost(),
            ty.instruction(),
        ));
        assert!(ty.is_logically_equal(ty));
        if let Some(other) = previous.replace(ty) {
            assert_eq!(ty.is_logically_equal(other), other.is_logically_equal(ty));
        }
        for member in ty.members() {
            assert!(member.ty().id().index() < ty.id().index());
            black_box((member.name(), member.size(), member.semantic(), member.user_type()));
        }
    }
    black_box(module.heap_blocks().count());
}

fn variables(module: &Module) {
    for variable in module.variables() {
        black_box((
            variable.name(),
            variable.ty().kind(),
            variable.semantic(),
            variable.user_type(),
        ));
        if let Some(dxil) = module.dxil() {
            black_box((
                dxil.resource(variable),
                dxil.root_parameter(variable),
                dxil.signature_row(variable),
            ));
        }
    }
    for binding in module.bindings() {
        black_box((binding.image(), binding.is_count_specialized(), binding.counter()));
        assert!(binding.aliases().all(|alias| alias.slot() == binding.slot()));
    }
}

fn entry_points(module: &Module) {
    for entry in module.entry_points() {
        black_box((entry.name(), entry.workgroup_size(), entry.modes().count()));
        _ = black_box((entry.input_varyings(), entry.output_varyings()));
        for (variable, usage) in entry.variables() {
            assert_eq!(entry.usage(variable), usage);
            black_box(entry.touched_members(variable).count());
        }
    }
}

fn code(module: &Module) {
    black_box((module.capabilities().count(), module.extensions().count(), module.source_files()));
    module.instructions().for_each(|instruction| assert_inert(&instruction.to_string()));
    let graph = module.call_graph();
    for function in graph.functions() {
        black_box(graph.entry_points_reaching(function.id));
    }
}

fn specialize(module: &Module) {
    let types: Vec<_> = module.types().map(|ty| ty.id()).collect();
    black_box(module.sizing_constants(&types));
    let mut random = super::settings_of(module);
    let mut values: Vec<(u32, Value)> = Vec::new();
    for constant in module.spec_constants() {
        let bits = [constant.bits(), random.u64(..8), random.u64(..)][random.usize(..3)];
        if random.u8(..4) > 0 {
            values.push((constant.id(), constant.scalar().decode(bits)));
        }
    }
    match module.specialize(&values) {
        Ok(fixed) => assert!(
            fixed.spec_constants().all(|open| values.iter().all(|&(id, _)| id != open.id()))
        ),
        Err(error) => assert_inert(&error.to_string()),
    }
}
