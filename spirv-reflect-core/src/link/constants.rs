//! Decides which specialization constants are fixed, and writes them into the code.

use std::borrow::Cow;

use super::choices::Choice;
use super::linker::{Linker, Origin};
use super::reach::Reach;
use super::shaders::Shader;
use crate::link::{ConstantKey, LinkErrorKind, LinkedConstant, Program, Setting};
use crate::model::{Axis, Module, TypeId, TypeKind};
use crate::shape::names;
use crate::spirv::StorageClass;
use crate::vocabulary::{ScalarClass, Stage, Value};

/// A constant of one shader.
struct Constant<'a> {
    /// The index of the shader.
    shader: usize,
    origin: Origin<'a>,
    linked: LinkedConstant,
    is_named: bool,
    /// Whether it sizes something that the host must know the size of.
    sizes: bool,
    /// The setting that gave it its value.
    choice: Option<&'a Choice<'a>>,
    is_fixed: bool,
}

/// The constants of a module, sorted by id.
pub(crate) fn declared(module: &Module) -> Vec<LinkedConstant> {
    let mut all = Vec::with_capacity(module.spec_constants().len());
    for constant in module.spec_constants() {
        let (id, scalar, bits) = (constant.id(), constant.scalar(), constant.bits());
        let name = constant.name().map_or_else(|| names::of_constant(id), str::to_owned);
        all.push(LinkedConstant { id, name, scalar, bits });
    }
    for size in module.entry_points().filter_map(|entry| entry.workgroup_size()) {
        for (axis, &name) in names::WORKGROUP_AXES.iter().enumerate() {
            if let Axis::Constant(id) = size.axes[axis]
                && let Some(index) = module.spec_constant_index(id)
                && all[index].name == names::of_constant(id)
            {
                all[index].name = name.to_owned();
            }
        }
    }
    all
}

/// Fixes what the settings name and what sizes something, and lists the constants in `program`.
pub(super) fn fix<'a>(
    shaders: &mut [Shader<'a>],
    choices: &[&'a Choice<'a>],
    program: &mut Program,
    linker: &mut Linker,
) {
    let mut constants = gather(shaders, linker);
    for &choice in choices {
        if let Setting::Specialize(key, value) = choice.setting
            && linker.proceed(constants.len())
        {
            apply(choice, key, value, &mut constants, linker);
        }
    }
    for same_id in constants.chunk_by_mut(|a, b| a.linked.id == b.linked.id) {
        settle(same_id, program, linker);
    }
    constants.retain(|constant| constant.is_fixed);
    constants.sort_by_key(|constant| constant.shader);
    for own in constants.chunk_by(|a, b| a.shader == b.shader) {
        rewrite(&mut shaders[own[0].shader], own, linker);
    }
}

/// The constants of all shaders, sorted by id.
fn gather<'a>(shaders: &[Shader<'a>], linker: &mut Linker) -> Vec<Constant<'a>> {
    let mut constants = Vec::new();
    for (index, shader) in shaders.iter().enumerate() {
        let module = &*shader.module;
        if module.spec_constants().len() == 0 || !linker.proceed(1) {
            continue;
        }
        let first = constants.len();
        for (linked, own) in declared(module).into_iter().zip(module.spec_constants()) {
            constants.push(Constant {
                shader: index,
                origin: shader.origin,
                linked,
                is_named: own.name().is_some(),
                sizes: false,
                choice: None,
                is_fixed: false,
            });
        }
        for id in module.sizing_constants(&host_arrays(shader)) {
            if let Some(position) = module.spec_constant_index(id) {
                constants[first + position].sizes = true;
            }
        }
    }
    constants.sort_by_key(|constant| constant.linked.id);
    constants
}

/// The specialized arrays among descriptors, blocks and vertex inputs.
fn host_arrays(shader: &Shader) -> Vec<TypeId> {
    let module = &*shader.module;
    let reach = Reach::of(shader);
    let mut stack = Vec::new();
    for variable in module.variables() {
        let is_block = matches!(
            variable.storage_class(),
            StorageClass::PUSH_CONSTANT | StorageClass::SHADER_RECORD_BUFFER_KHR
        );
        if (is_block || variable.binding().is_some()) && !reach[variable.index()].is_dropped() {
            stack.push(variable.ty().id());
        }
    }
    for (entry, &kept) in module.entry_points().zip(&shader.kept) {
        if kept && entry.stage() == Stage::Vertex {
            for input in entry.inputs() {
                stack.push(input.ty().id());
            }
        }
    }
    stack.extend_from_slice(&module.heap_blocks);

    let mut seen = vec![false; module.types.len()];
    let mut arrays = Vec::new();
    while let Some(id) = stack.pop() {
        if std::mem::replace(&mut seen[id.index()], true) {
            continue;
        }
        match module.ty(id).kind() {
            TypeKind::Array { element, specialized, .. } => {
                if specialized {
                    arrays.push(id);
                }
                stack.push(element);
            }
            TypeKind::RuntimeArray { element, .. }
            | TypeKind::Pointer { pointee: Some(element), .. } => stack.push(element),
            _ => {
                for member in module.ty(id).members() {
                    stack.push(member.ty().id());
                }
            }
        }
    }
    arrays
}

fn apply<'a>(
    choice: &'a Choice<'a>,
    key: ConstantKey,
    value: Value,
    constants: &mut [Constant<'a>],
    linker: &mut Linker,
) {
    let is_spelled = |constant: &Constant| key == ConstantKey::Name(&constant.linked.name);
    let is_exact = constants.iter().any(is_spelled);
    let is_meant = |constant: &Constant| match key {
        ConstantKey::Id(id) => constant.linked.id == id,
        ConstantKey::Name(_) if is_exact => is_spelled(constant),
        ConstantKey::Name(name) => names::are_alike(name, &constant.linked.name),
    };
    for same_id in constants.chunk_by_mut(|a, b| a.linked.id == b.linked.id) {
        let Some(meant) = same_id.iter().find(|constant| is_meant(constant)) else { continue };
        let scalar = meant.linked.scalar;
        choice.matched.set(true);
        for constant in same_id {
            // A stripped stage has the constant under its id alone.
            if !is_meant(constant) && (constant.is_named || constant.linked.scalar != scalar) {
                continue;
            }
            let LinkedConstant { ref name, scalar, .. } = constant.linked;
            let widened = match (scalar.class(), value) {
                (ScalarClass::Float, Value::Signed(whole)) => Value::Float(whole as f64),
                (ScalarClass::Float, Value::Unsigned(whole)) => Value::Float(whole as f64),
                _ => value,
            };
            match scalar.encode(widened) {
                Some(bits) => (constant.linked.bits, constant.choice) = (bits, Some(choice)),
                None => {
                    let name = name.clone();
                    linker.report(choice.error(LinkErrorKind::ConstantValue {
                        name,
                        scalar,
                        value,
                    }));
                }
            }
        }
    }
}

/// Lists the constants of one id. Those that no setting names are one, so they must agree.
fn settle(same_id: &mut [Constant], program: &mut Program, linker: &mut Linker) {
    same_id.sort_by_key(|constant| !constant.is_named);
    let unset: Vec<&Constant> = same_id.iter().filter(|it| it.choice.is_none()).collect();
    let sizes = unset.iter().any(|constant| constant.sizes);
    if let Some(&first) = unset.first() {
        let value = |it: &Constant| (it.linked.scalar, it.linked.bits);
        if let Some(other) = unset.iter().find(|other| value(other) != value(first)) {
            let party = |Constant { origin, linked, .. }: &Constant| {
                let default = linked.scalar.decode(linked.bits);
                origin.party(&linked.name, format!("{} = {default}", linked.scalar))
            };
            let (id, constants) = (first.linked.id, Box::new([party(first), party(other)]));
            linker.blame(other.origin, LinkErrorKind::ConstantClash { id, constants });
        }
        let list = if sizes { &mut program.fixed_constants } else { &mut program.open_constants };
        list.push(first.linked.clone());
    }
    for constant in same_id {
        constant.is_fixed = sizes || constant.choice.is_some();
        let LinkedConstant { id, bits, .. } = constant.linked;
        let is_listed = |last: &LinkedConstant| {
            (last.id, last.bits) == (id, bits) && !constant.is_named || *last == constant.linked
        };
        if constant.choice.is_some() && !program.fixed_constants.last().is_some_and(is_listed) {
            program.fixed_constants.push(constant.linked.clone());
        }
    }
}

fn rewrite(shader: &mut Shader, constants: &[Constant], linker: &mut Linker) {
    let value = |it: &Constant| (it.linked.id, it.linked.scalar.decode(it.linked.bits));
    let mut values = Vec::with_capacity(constants.len());
    for constant in constants {
        values.push(value(constant));
    }
    let error = match shader.module.specialize(&values) {
        Ok(module) => return shader.module = Cow::Owned(module),
        Err(error) => Box::new(error),
    };
    let mut culprit = None;
    for constant in constants.iter().filter(|constant| constant.choice.is_some()) {
        culprit = constant.choice;
        if shader.module.specialize(&[value(constant)]).is_err() {
            break;
        }
    }
    let kind = LinkErrorKind::Specialize { file: shader.origin.file.to_owned(), error };
    match culprit {
        Some(choice) => linker.report(choice.error(kind)),
        None => linker.blame(shader.origin, kind),
    }
}
