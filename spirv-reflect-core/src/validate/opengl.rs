//! Tells SPIR-V for OpenGL from SPIR-V for Vulkan. No field says which a module is for, but each
//! of the signs below is ordinary in the one and forbidden in the other.

use crate::model::{EntryPoint, Module, TypeKind, Variable};
use crate::spirv::{BuiltIn, ExecutionMode, Instruction, StorageClass};
use crate::vocabulary::{Inert, Stage};

impl Module {
    /// If it is for OpenGL: the instruction that shows it, and a message with the remedy.
    pub(crate) fn opengl_fault(&self) -> Option<(Instruction<'_>, String)> {
        let in_variables = self.variables().find_map(|variable| {
            let what = variable_sign(variable)?;
            let name = variable.name().map(|name| format!(" (`{}`)", Inert(name)));
            Some((variable.instruction()?, format!("{what}{}", name.unwrap_or_default())))
        });
        let (instruction, sign) = in_variables.or_else(|| {
            self.entry_points()
                .find_map(|entry| Some((entry.instruction()?, entry_sign(entry)?.into())))
        })?;
        let message = format!(
            "this is SPIR-V for OpenGL, since it has {sign}; compile it for Vulkan, with \
             `glslang -V` or `glslc --target-env=vulkan1.0`"
        );
        Some((instruction, message))
    }
}

fn variable_sign(variable: Variable<'_>) -> Option<&'static str> {
    let decorations = variable.record().decorations;
    let holds_numbers = || {
        let kind = variable.ty().innermost().kind();
        matches!(kind, TypeKind::Scalar(_) | TypeKind::Vector { .. } | TypeKind::Matrix { .. })
    };
    match variable.storage_class() {
        StorageClass::UNIFORM_CONSTANT if decorations.location.is_some() || holds_numbers() => {
            Some("a uniform outside a block")
        }
        StorageClass::ATOMIC_COUNTER => Some("an atomic counter"),
        _ if decorations.built_in == Some(BuiltIn::VERTEX_ID) => Some("the built-in VertexId"),
        _ => None,
    }
}

fn entry_sign(entry: EntryPoint<'_>) -> Option<&'static str> {
    match entry.stage() {
        // Ray tracing in Vulkan has this built-in too.
        Stage::Vertex => (entry.inputs())
            .any(|input| input.record().decorations.built_in == Some(BuiltIn::INSTANCE_ID))
            .then_some("the built-in InstanceId in a vertex shader"),
        Stage::Fragment => entry.modes().find_map(|(mode, _)| match mode {
            ExecutionMode::ORIGIN_LOWER_LEFT => Some("its origin at the lower left"),
            ExecutionMode::PIXEL_CENTER_INTEGER => Some("pixel centres at whole numbers"),
            _ => None,
        }),
        _ => None,
    }
}
