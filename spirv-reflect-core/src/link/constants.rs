//! Decides which specialization constants are fixed, and writes them into the code.

use std::borrow::Cow;

use super::choices::Choice;
use super::error::{LinkErrorKind, Parties, Party};
use super::faults::{Faults, Origin};
use super::linked::LinkedConstant;
use super::linked::Program;
use super::settings::{ConstantKey, Setting};
use super::shaders::Shader;
use crate::model::{Module, TypeId, TypeKind};
use crate::rewrite::SpecializeError;
use crate::shape::names;
use crate::spirv::StorageClass;
use crate::vocabulary::{ScalarClass, Stage, Value};

/// The constants of a unit, sorted by id.
#[derive(Default)]
pub(super) struct Constants {
    pub open: Vec<LinkedConstant>,
    pub fixed: Vec<LinkedConstant>,
}

/// A constant of one shader.
struct Constant<'a> {
    /// The index of the shader.
    shader: usize,
    origin: Origin<'a>,
    linked: LinkedConstant,
    is_named: bool,
    /// The setting that gave it its value.
    choice: Option<&'a Choice<'a>>,
    /// Whether it sizes something that the host must know the size of.
    sizes: bool,
}

impl Constant<'_> {
    /// Whether two constants of one id may be the same. A stripped one has no name to tell.
    fn is_like(&self, other: &Self) -> bool {
        !self.is_named || !other.is_named || names::are_alike(&self.linked.name, &other.linked.name)
    }

    fn value(&self) -> (u32, Value) {
        (self.linked.id, self.linked.scalar.decode(self.linked.bits))
    }

    fn party(&self) -> Party {
        self.origin.party(&self.linked.name, format!("{} = {}", self.linked.scalar, self.value().1))
    }
}

/// Fixes what the settings name and what sizes something.
pub(super) fn fix<'a>(
    shaders: &mut [Shader<'a>],
    choices: &[&'a Choice<'a>],
    faults: &mut Faults,
) -> Constants {
    let mut constants = gather(shaders);
    for &choice in choices {
        if let Setting::Specialize(key, value) = choice.setting {
            apply(choice, key, value, &mut constants, faults);
        }
    }
    let mut lists = Constants::default();
    for same_id in constants.chunk_by_mut(|a, b| a.linked.id == b.linked.id) {
        settle(same_id, &mut lists, faults);
    }
    for constant in &constants {
        check_twins(&shaders[constant.shader], constant, faults);
    }
    constants.retain(|constant| constant.sizes || constant.choice.is_some());
    constants.sort_by_key(|constant| constant.shader);
    for own in constants.chunk_by(|a, b| a.shader == b.shader) {
        rewrite(&mut shaders[own[0].shader], own, faults);
    }
    lists
}

/// The constants of all shaders, sorted by id, and the named ones first.
fn gather<'a>(shaders: &[Shader<'a>]) -> Vec<Constant<'a>> {
    let mut constants = Vec::new();
    for (index, shader) in shaders.iter().enumerate() {
        let (module, origin) = (&*shader.module, shader.origin);
        if module.spec_constants().len() == 0 {
            continue;
        }
        let sizing = module.sizing_constants(&host_arrays(shader));
        for (linked, own) in LinkedConstant::all_of(module).into_iter().zip(module.spec_constants())
        {
            let (is_named, sizes) =
                (own.name().is_some(), sizing.binary_search(&linked.id).is_ok());
            constants.push(Constant {
                shader: index,
                origin,
                linked,
                is_named,
                choice: None,
                sizes,
            });
        }
    }
    constants.sort_by_key(|constant| (constant.linked.id, !constant.is_named));
    constants
}

/// The specialized arrays among descriptors, blocks and vertex inputs.
fn host_arrays(shader: &Shader) -> Vec<TypeId> {
    let module = &*shader.module;
    let resources = module.variables().filter(|variable| {
        let is_block = matches!(
            variable.storage_class(),
            StorageClass::PUSH_CONSTANT | StorageClass::SHADER_RECORD_BUFFER_KHR
        );
        (is_block || variable.binding().is_some()) && !shader.reach[variable.index()].is_dropped()
    });
    let vertex_shaders = shader.entries().filter(|entry| entry.point.stage() == Stage::Vertex);
    let variables = resources.chain(vertex_shaders.flat_map(|entry| entry.point.inputs()));
    let mut stack = Vec::from_iter(variables.map(|it| it.ty()).chain(module.heap_blocks()));

    let mut seen = vec![false; module.types().len()];
    let mut arrays = Vec::new();
    while let Some(ty) = stack.pop() {
        match ty.kind() {
            _ if std::mem::replace(&mut seen[ty.id().index()], true) => {}
            TypeKind::Array { element, specialized, .. } => {
                arrays.extend(specialized.then_some(ty.id()));
                stack.push(module.ty(element));
            }
            TypeKind::RuntimeArray { element, .. }
            | TypeKind::Pointer { pointee: Some(element), .. } => stack.push(module.ty(element)),
            _ => stack.extend(ty.members().map(|member| member.ty())),
        }
    }
    arrays
}

fn apply<'a>(
    choice: &'a Choice<'a>,
    key: ConstantKey,
    value: Value,
    constants: &mut [Constant<'a>],
    faults: &mut Faults,
) {
    let is_spelled = |constant: &Constant| key == ConstantKey::Name(&constant.linked.name);
    let is_exact = constants.iter().any(is_spelled);
    let is_meant = |constant: &Constant| match key {
        ConstantKey::Id(id) => constant.linked.id == id,
        ConstantKey::Name(_) if is_exact => is_spelled(constant),
        ConstantKey::Name(name) => names::are_alike(name, &constant.linked.name),
    };
    for same_id in constants.chunk_by_mut(|a, b| a.linked.id == b.linked.id) {
        let Some(meant) = same_id.iter().position(is_meant) else { continue };
        choice.matched.set(true);
        for index in 0..same_id.len() {
            let (constant, meant) = (&same_id[index], &same_id[meant]);
            let LinkedConstant { ref name, scalar, .. } = constant.linked;
            if !is_meant(constant) && (!constant.is_like(meant) || scalar != meant.linked.scalar) {
                continue;
            }
            let widened = match (scalar.class(), value) {
                (ScalarClass::Float, Value::Signed(whole)) => Value::Float(whole as f64),
                (ScalarClass::Float, Value::Unsigned(whole)) => Value::Float(whole as f64),
                _ => value,
            };
            if let Some(bits) = scalar.encode(widened) {
                (same_id[index].linked.bits, same_id[index].choice) = (bits, Some(choice));
            } else {
                let name = name.clone();
                faults.report(choice.error(LinkErrorKind::ConstantValue { name, scalar, value }));
            }
        }
    }
}

/// Lists the constants of one id. The host has one value for the id, so those that stay open must
/// be one constant. One that is fixed is written into its own module, and may differ.
fn settle(same_id: &mut [Constant], lists: &mut Constants, faults: &mut Faults) {
    let sizes_with = |constant: &Constant| {
        same_id.iter().any(|other| other.sizes && other.choice.is_none() && other.is_like(constant))
    };
    for (sizes, index) in Vec::from_iter(same_id.iter().map(sizes_with)).into_iter().zip(0..) {
        same_id[index].sizes = sizes;
    }
    for (index, constant) in same_id.iter().enumerate() {
        let (linked, mut earlier) = (&constant.linked, same_id[..index].iter());
        let has_value = |other: &Constant| {
            (other.linked.scalar, other.linked.bits) == (linked.scalar, linked.bits)
        };
        if constant.choice.is_some() {
            if !earlier.any(|it| it.choice.is_some() && it.is_like(constant) && has_value(it)) {
                lists.fixed.push(linked.clone());
            }
            continue;
        }
        let is_rival = |other: &&Constant| {
            other.choice.is_none() && (other.is_like(constant) || !other.sizes && !constant.sizes)
        };
        match earlier.find(is_rival) {
            None if constant.sizes => lists.fixed.push(linked.clone()),
            None => lists.open.push(linked.clone()),
            Some(first) if first.is_like(constant) && has_value(first) => {}
            Some(first) => {
                let constants = Parties::from([first.party(), constant.party()]);
                faults.blame(
                    constant.origin,
                    LinkErrorKind::ConstantClash { id: linked.id, constants },
                );
            }
        }
    }
}

/// One module may have several constants of one id too, and then no setting can tell them apart.
/// A setting by id is the host's word that they have one value.
fn check_twins(shader: &Shader, constant: &Constant, faults: &mut Faults) {
    let LinkedConstant { id, ref name, .. } = constant.linked;
    let setting = constant.choice.map(|choice| choice.setting);
    if matches!(setting, Some(Setting::Specialize(ConstantKey::Id(_), _))) {
        return;
    }
    let all = &shader.module.spec_twins;
    let twins = all[all.partition_point(|twin| twin.id < id)..].iter().take_while(|it| it.id == id);
    let mut named = twins.filter_map(|twin| Some((shader.module.text(twin.name)?, twin)));
    if let Some((other, twin)) = named.find(|(other, _)| !names::are_alike(other, name)) {
        let ty = format!("{} = {}", twin.scalar, twin.scalar.decode(twin.bits));
        let constants = Parties::from([constant.party(), constant.origin.party(other, ty)]);
        faults.blame(constant.origin, LinkErrorKind::ConstantClash { id, constants });
    }
}

impl Program {
    /// The code of another build of one of the sources, such as an optimised one, with the fixed
    /// constants that it still has written in.
    pub fn fix_constants(&self, build: &Module) -> Result<Vec<u32>, SpecializeError> {
        let kept =
            self.fixed_constants.iter().filter(|it| build.spec_constant_index(it.id).is_some());
        let values = Vec::from_iter(kept.map(|it| (it.id, it.scalar.decode(it.bits))));
        Ok(build.specialize(&values)?.words().to_vec())
    }
}

fn rewrite(shader: &mut Shader, constants: &[Constant], faults: &mut Faults) {
    let values = Vec::from_iter(constants.iter().map(Constant::value));
    let error = match shader.module.specialize(&values) {
        Ok(module) => return shader.module = Cow::Owned(module),
        Err(error) => Box::new(error),
    };
    // Blame the setting whose value fails on its own, or else the last.
    let mut set = constants.iter().filter(|constant| constant.choice.is_some());
    let culprit = set.clone().find(|it| shader.module.specialize(&[it.value()]).is_err());
    let kind = LinkErrorKind::Specialize { file: shader.origin.file.to_owned(), error };
    match culprit.or(set.next_back()).and_then(|constant| constant.choice) {
        Some(choice) => faults.report(choice.error(kind)),
        None => faults.blame(shader.origin, kind),
    }
}
