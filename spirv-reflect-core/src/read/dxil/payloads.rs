//! The sizes of what a library's shaders send to other ray-tracing shaders.
//!
//! The metadata has the size of what a shader receives. What it sends has only its LLVM type, which
//! is measured here as DXC measures the other.

use super::bitcode::{Bitcode, LlvmType};
use super::usage::Action;
use crate::model::dxil::RayData;

/// Each kind and size once, sorted.
pub(super) fn sent(
    program: &Bitcode<'_>,
    actions: &[Vec<Action>],
    native_16_bit: bool,
) -> Vec<(RayData, u32)> {
    let mut measures = None;
    let mut sent = Vec::new();
    for action in actions.iter().flatten() {
        if let Action::Send(kind, ty) = *action {
            let measures = measures.get_or_insert_with(|| measure_all(program, native_16_bit));
            sent.push((kind, measures[ty.index()].size.try_into().unwrap_or(u32::MAX)));
        }
    }
    sent.sort();
    sent.dedup();
    sent
}

#[derive(Clone, Copy)]
struct Measure {
    size: u64,
    alignment: u64,
}

/// By type. A vector is laid out like an array, and a scalar takes at least 32 bits unless it is
/// a native 16-bit one.
fn measure_all(program: &Bitcode<'_>, native_16_bit: bool) -> Vec<Measure> {
    let round_up = |size: u64, to| size.checked_next_multiple_of(to).unwrap_or(u64::MAX);
    let scalar = |size| Measure { size, alignment: size };
    let mut all: Vec<Measure> = Vec::with_capacity(program.types.ids().len());
    for id in program.types.ids() {
        all.push(match &program.types[id] {
            LlvmType::Float(16) | LlvmType::Integer(16) if native_16_bit => scalar(2),
            LlvmType::Float(64) | LlvmType::Integer(64) => scalar(8),
            LlvmType::Array(element, len) | LlvmType::Vector(element, len) => {
                let element = all[element.index()];
                Measure { size: element.size.saturating_mul(*len), ..element }
            }
            LlvmType::Struct { members, .. } => {
                let (mut end, mut alignment) = (0, 1);
                for member in members.iter().map(|member| all[member.index()]) {
                    end = round_up(end, member.alignment).saturating_add(member.size);
                    alignment = alignment.max(member.alignment);
                }
                Measure { size: round_up(end, alignment), alignment }
            }
            _ => scalar(4),
        });
    }
    all
}
