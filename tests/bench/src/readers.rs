//! Each reflector's way from the code to what it reports.

use std::hint::black_box;

use spirv_reflect::Module;
use spirv_reflect::spirv::{Instructions, Op};

use crate::corpus::Shader;

/// Reads a shader, and tells whether it could.
pub type Reader = fn(&Shader) -> bool;

pub const PEERS: [(&str, Reader); 3] =
    [("spirq", spirq), ("spirv-cross2", spirv_cross), ("rspirv-reflect", rspirv_reflect)];

/// The full model, with static use, and a copy of the code.
pub fn ours(shader: &Shader) -> bool {
    black_box(Module::from_bytes(shader.bytes())).is_ok()
}

/// The same, and then a visit to every name and member through the views.
pub fn ours_visited(shader: &Shader) -> bool {
    let Ok(module) = Module::from_bytes(shader.bytes()) else { return false };
    for entry in module.entry_points() {
        black_box((entry.name(), entry.workgroup_size()));
        for (variable, usage) in entry.variables() {
            let binding = variable.binding().map(|each| (each.slot(), each.kind(), each.count()));
            black_box((variable.name(), variable.location(), binding, usage));
        }
    }
    for ty in module.types() {
        black_box((ty.name(), ty.size()));
        ty.members().for_each(|member| _ = black_box((member.name(), member.offset())));
    }
    true
}

/// Its default: the variables that each entry point uses, with their types.
fn spirq(shader: &Shader) -> bool {
    black_box(spirq::ReflectConfig::new().spv(&shader.words[..]).reflect()).is_ok()
}

/// The resources of the first entry point, and which of them it uses; no types.
fn spirv_cross(shader: &Shader) -> bool {
    use spirv_cross2::{Compiler, SpirvCrossError, targets};
    let read = || {
        let compiler =
            Compiler::<targets::None>::new(spirv_cross2::Module::from_words(&shader.words))?;
        black_box((
            compiler.active_interface_variables()?,
            compiler.shader_resources()?.all_resources()?,
        ));
        Ok::<(), SpirvCrossError>(())
    };
    read().is_ok()
}

/// Descriptor sets and the push-constant range; no static use, and no types.
fn rspirv_reflect(shader: &Shader) -> bool {
    rspirv_reflect::Reflection::new_from_spirv(shader.bytes()).is_ok_and(|reflection| {
        black_box(reflection.get_descriptor_sets()).is_ok()
            && black_box(reflection.get_push_constant_range()).is_ok()
    })
}

/// The shaders that a peer reads.
pub fn readable_by<'s>((name, reader): (&str, Reader), shaders: &'s [Shader]) -> Vec<&'s Shader> {
    // SPIRV-Cross can overflow its stack on a pointer type that leads back to itself.
    let is_safe = |shader: &&Shader| {
        name != "spirv-cross2"
            || Instructions::new(&shader.words).all(|each| each.op() != Op::TYPE_FORWARD_POINTER)
    };
    readable(reader, shaders.iter().filter(is_safe))
}

/// The shaders that a reader neither refuses nor panics on.
fn readable<'s>(reader: Reader, shaders: impl Iterator<Item = &'s Shader>) -> Vec<&'s Shader> {
    // With backtraces on, each error that spirq makes and drops captures one.
    let backtraces = std::backtrace::Backtrace::capture().status();
    assert!(backtraces != std::backtrace::BacktraceStatus::Captured, "set RUST_BACKTRACE=0");
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| ()));
    let read = shaders
        .filter(|shader| std::panic::catch_unwind(|| reader(shader)).unwrap_or(false))
        .collect();
    std::panic::set_hook(hook);
    read
}
