//! Writes a module's facts in the format of the reference answers.

use serde_json::{Value as Json, json};
use spirv_reflect::shape::{MatrixOrder, Spelling};
use spirv_reflect::spirv::ExecutionModel;
use spirv_reflect::{
    Binding, DescriptorKind, EntryPoint, Member, Module, Qualifiers, SpecConstant, Type, TypeKind,
    Value, Variable,
};

pub fn module(module: &Module) -> Json {
    let push_constants =
        module.push_constants().map(|block| json!({"members": members(module, block.ty())}));
    let constants = module.spec_constants().flat_map(|first| first.twins().chain([first]));
    let mut facts = json!({
        "block_layout": module.block_layout().to_string(),
        "entry_points": Json::from_iter(module.entry_points().map(entry_point)),
        "bindings": Json::from_iter(module.bindings().map(|each| binding(module, each))),
        "push_constants": Json::from_iter(push_constants),
        "spec_constants": Json::from_iter(constants.map(spec_constant)),
    });
    if let [entry] = module.entry_points().collect::<Vec<_>>()[..] {
        facts["inputs"] = entry.inputs().filter_map(|each| varying(module, each)).collect();
        facts["outputs"] = entry.outputs().filter_map(|each| varying(module, each)).collect();
    }
    facts
}

fn entry_point(entry: EntryPoint<'_>) -> Json {
    let mut uses: Vec<_> =
        entry.bindings().map(|(used, _)| [used.slot().set, used.slot().binding]).collect();
    uses.sort_unstable();
    uses.dedup();
    let model = ExecutionModel(entry.instruction().unwrap().words()[1]);
    assert_eq!(entry.stage().to_string().replace(' ', ""), stage_name(model));
    json!({
        "name": entry.name(),
        "model": model.to_string(),
        "uses": uses,
        "workgroup_size": entry.workgroup_size().map(|group| group.size),
    })
}

/// A stage stands for the execution models of all vendors.
fn stage_name(model: ExecutionModel) -> String {
    let name = model.to_string();
    let name = name.trim_start_matches("GL").trim_end_matches(char::is_uppercase);
    name.to_lowercase()
}

fn binding(module: &Module, binding: Binding<'_>) -> Json {
    let kind = match binding.kind() {
        // The reference tools do not know Qualcomm's kinds.
        DescriptorKind::SampleWeightImage | DescriptorKind::BlockMatchImage => {
            DescriptorKind::SampledImage
        }
        kind => kind,
    };
    json!({
        "set": binding.slot().set,
        "binding": binding.slot().binding,
        "kind": kind.to_string().replace(' ', "_"),
        "dims": dims(module, binding.variable().ty()),
        "members": members(module, binding.element()),
    })
}

fn varying(module: &Module, variable: Variable<'_>) -> Option<Json> {
    let ty = variable.ty();
    (variable.built_in().is_none() && ty.innermost().kind() != TypeKind::Struct).then(|| {
        json!({"location": variable.location(), "type": type_name(ty), "dims": dims(module, ty)})
    })
}

fn spec_constant(constant: SpecConstant<'_>) -> Json {
    let default = match constant.default() {
        Value::Bool(value) => json!(value),
        Value::Signed(value) => json!(value),
        Value::Unsigned(value) => json!(value),
        Value::Float(value) => json!(value),
    };
    json!({"id": constant.id(), "type": constant.scalar().to_string(), "default": default})
}

fn members(module: &Module, ty: Type<'_>) -> Json {
    ty.innermost().members().map(|each| member(module, each)).collect()
}

fn member(module: &Module, member: Member<'_>) -> Json {
    let array_stride = match member.ty().kind() {
        TypeKind::Array { stride, .. } | TypeKind::RuntimeArray { stride, .. } => stride,
        _ => None,
    };
    json!({
        "name": member.name(),
        "offset": member.offset(),
        "type": type_name(member.ty()),
        "dims": dims(module, member.ty()),
        "array_stride": array_stride,
        "matrix_stride": member.matrix_stride(),
        "row_major": member.qualifiers().contains(Qualifiers::ROW_MAJOR),
        "members": members(module, member.ty()),
    })
}

fn dims<'m>(module: &'m Module, mut ty: Type<'m>) -> Vec<u32> {
    let mut dims = Vec::new();
    loop {
        let (element, len) = match ty.kind() {
            TypeKind::Array { element, len, .. } => (element, len),
            TypeKind::RuntimeArray { element, .. } => (element, 0),
            _ => return dims,
        };
        dims.push(len);
        ty = module.ty(element);
    }
}

fn type_name(ty: Type<'_>) -> String {
    match ty.innermost().kind() {
        TypeKind::Scalar(scalar) => scalar.to_string(),
        TypeKind::Vector { scalar, len } => Spelling::Glsl.vector(scalar, len),
        TypeKind::Matrix { scalar, columns, rows } => {
            Spelling::Glsl.matrix(scalar, columns, rows, MatrixOrder::Columns)
        }
        TypeKind::Struct => "struct".into(),
        TypeKind::Pointer { .. } => "pointer".into(),
        other => format!("{other:?}"),
    }
}
