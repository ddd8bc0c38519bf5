//! Features that depend on what instructions do, from the specification's "Runtime SPIR-V Validation".

use std::cell::OnceCell;

use super::generated::{FEATURES, PROPERTIES};
use super::needs::OwnedRequirements;
use crate::model::{Definitions, Module, TypeId, TypeKind, Variable};
use crate::spirv::{ExecutionMode, Instruction, Op, StorageClass};
use crate::vocabulary::{Scalar, ScalarClass};

const SUBGROUP_SCOPE: u32 = 3;

impl OwnedRequirements {
    pub(super) fn add_code(&mut self, module: &Module) {
        let code = Code { module, definitions: OnceCell::new() };
        let mut add = |name: Option<String>| {
            if let Some(name) = name.as_deref().and_then(known_name) {
                self.add_member(name);
            }
        };
        for record in &module.modes {
            let literals = if record.by_id { &[] } else { &module.words[record.operands.range()] };
            add(mode_need(record.mode, literals));
        }
        for variable in module.variables() {
            add(variable_need(variable));
        }
        // The opcodes before the atomics, which most instructions have, need nothing.
        for instruction in module.walk_functions().filter(|it| it.op().0 >= Op::ATOMIC_LOAD.0) {
            add(code.need(instruction));
        }
    }
}

/// The tables' own copy of the name of a feature or a property.
fn known_name(name: &str) -> Option<&'static str> {
    [FEATURES, PROPERTIES].into_iter().find_map(|table| {
        table.binary_search_by_key(&name, |row| row.0).ok().map(|index| table[index].0)
    })
}

struct Code<'m> {
    module: &'m Module,
    /// Most shaders have no instruction that needs them.
    definitions: OnceCell<Definitions<'m>>,
}

impl<'m> Code<'m> {
    fn definitions(&self) -> &Definitions<'m> {
        self.definitions.get_or_init(|| Definitions::new(self.module))
    }

    /// The name of a feature or a property, which need not exist.
    fn need(&self, instruction: Instruction<'_>) -> Option<String> {
        match instruction.op() {
            Op::ATOMIC_F_ADD_EXT => self.atomic(instruction, "AtomicAdd"),
            Op::ATOMIC_F_MIN_EXT | Op::ATOMIC_F_MAX_EXT => self.atomic(instruction, "AtomicMinMax"),
            op if op.is_core_atomic() => self.atomic(instruction, "Atomics"),
            Op::GROUP_NON_UNIFORM_ROTATE_KHR if instruction.words.len() > 6 => {
                Some("shaderSubgroupRotateClustered".into())
            }
            op if op.is_subgroup_operation() => self.subgroup(instruction),
            Op::FMA_KHR => {
                let ty = self.definitions().ty(*instruction.words.get(1)?)?;
                Some(format!("shaderFmaFloat{}", self.scalar(ty)?.size() * 8))
            }
            Op::READ_CLOCK_KHR => {
                let scope = self.definitions().get(*instruction.words.get(3)?)?;
                let subgroup = scope.words.get(3) == Some(&SUBGROUP_SCOPE);
                Some(if subgroup { "shaderSubgroupClock" } else { "shaderDeviceClock" }.into())
            }
            _ => None,
        }
    }

    fn scalar(&self, ty: TypeId) -> Option<Scalar> {
        match self.module.ty(ty).kind() {
            TypeKind::Scalar(scalar) | TypeKind::Vector { scalar, .. } => Some(scalar),
            _ => None,
        }
    }

    /// Vulkan has a feature for each kind of memory, type and operation.
    fn atomic(&self, instruction: Instruction<'_>, operation: &str) -> Option<String> {
        let definitions = self.definitions();
        let (pointer, ty) = match (instruction.op(), instruction.words) {
            (Op::ATOMIC_STORE, &[_, pointer, _, _, value]) => {
                (pointer, definitions.type_of(value)?)
            }
            (_, &[_, ty, _, pointer, ..]) => (pointer, definitions.ty(ty)?),
            _ => return None,
        };
        let TypeKind::Scalar(scalar) = self.module.ty(ty).kind() else { return None };
        let memory = match self.module.ty(definitions.type_of(pointer)?).kind() {
            TypeKind::Pointer { storage_class: StorageClass::IMAGE, .. } => "Image",
            TypeKind::Pointer {
                storage_class: StorageClass::WORKGROUP | StorageClass::TASK_PAYLOAD_WORKGROUP_EXT,
                ..
            } => "Shared",
            _ => "Buffer",
        };
        match (scalar.class(), scalar.size() * 8) {
            (ScalarClass::Float, bits) => Some(format!("shader{memory}Float{bits}{operation}")),
            (_, 64) => Some(format!("shader{memory}Int64Atomics")),
            _ => None,
        }
    }

    fn subgroup(&self, instruction: Instruction<'_>) -> Option<String> {
        let ty = match (instruction.op(), instruction.words) {
            (Op::GROUP_NON_UNIFORM_ALL_EQUAL, &[.., value]) => self.definitions().type_of(value)?,
            (_, words) => self.definitions().ty(*words.get(1)?)?,
        };
        let scalar = self.scalar(ty)?;
        (scalar.size() != 4 && scalar != Scalar::F64).then(|| "shaderSubgroupExtendedTypes".into())
    }
}

fn variable_need(variable: Variable<'_>) -> Option<String> {
    let has_initializer =
        || variable.instruction().is_some_and(|it| it.op() == Op::VARIABLE && it.words.len() == 5);
    (variable.storage_class() == StorageClass::WORKGROUP && has_initializer())
        .then(|| "shaderZeroInitializeWorkgroupMemory".into())
}

fn mode_need(mode: ExecutionMode, operands: &[u32]) -> Option<String> {
    match mode {
        // VUID-RuntimeSpirv-tessellationShader-06326 and 06327
        ExecutionMode::ISOLINES => Some("tessellationIsolines".into()),
        ExecutionMode::POINT_MODE => Some("tessellationPointMode".into()),
        ExecutionMode::LOCAL_SIZE_ID => Some("maintenance4".into()),
        control @ (ExecutionMode::DENORM_PRESERVE
        | ExecutionMode::DENORM_FLUSH_TO_ZERO
        | ExecutionMode::SIGNED_ZERO_INF_NAN_PRESERVE
        | ExecutionMode::ROUNDING_MODE_RTE
        | ExecutionMode::ROUNDING_MODE_RTZ) => {
            Some(format!("shader{control}Float{}", operands.first()?))
        }
        _ => None,
    }
}
