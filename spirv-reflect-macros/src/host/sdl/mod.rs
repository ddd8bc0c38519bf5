//! Plans `Sdl3`: what SDL3's GPU API must be told about each entry point.
//!
//! The rules are those of `SDL_CreateGPUShader` and `SDL_CreateGPUComputePipeline`. A shader that
//! breaks them may be meant for another API, so its faults are part of the plan.

mod declared;
mod kinds;
mod order;
mod vertex;

use spirv_reflect_core::model::Format;

use self::declared::Declarations;
pub use self::kinds::SdlKind;
use self::kinds::SdlStage;
use self::order::Order;
pub use self::vertex::SdlVertexInput;
use super::{MemberPlan, docs};
use crate::names::{Case, unique};

/// `SDL_GPU_SHADERFORMAT_SPIRV` and `SDL_GPU_SHADERFORMAT_DXIL`
const SPIRV: u32 = 1 << 1;
const DXIL: u32 = 1 << 3;

/// The most faults that one error tells.
const FAULTS: usize = 8;

pub struct SdlEntry {
    /// The name of the struct of its slots.
    pub type_name: String,
    pub format: u32,
    pub create: SdlCreate,
    pub order: Order,
    pub slots: Vec<SdlSlot>,
}

pub enum SdlCreate {
    Shader { stage: u32, vertex_input: SdlVertexInput },
    ComputePipeline { threads: [u32; 3] },
}

pub struct SdlSlot {
    pub field: String,
    pub doc: String,
    pub slot: u32,
}

/// For each of the member's entry points, its plan or why SDL cannot run it.
pub fn plan(member: &MemberPlan<'_>) -> Vec<Result<SdlEntry, String>> {
    let names: Vec<&str> = member.entry_names.iter().map(String::as_str).collect();
    let entries = member.program.entries.iter().zip(unique(Case::Type, &names, &[]));
    let declarations = Declarations::of(member);
    let mut vertex_lists = 0..;
    let entries = entries.map(|(entry, type_name)| {
        let refusal = |why: &str| format!("SDL cannot run this {} shader: {why}", entry.stage);
        let stage = SdlStage::of(entry.stage)
            .ok_or_else(|| refusal("it has only vertex, fragment and compute shaders"))?;
        let declared = declarations.of_entry(entry);
        let (order, mut faults) = Order::of(stage, &declared);
        if let Some(name) = declared.push_block {
            let block = if name.is_empty() { "their block".to_owned() } else { docs::code(name) };
            faults.push(format!("SDL has no push constants; make {block} a uniform buffer"));
        }
        let list = (!entry.vertex_inputs.is_empty()).then(|| vertex_lists.next()).flatten();
        let create = match stage {
            SdlStage::Compute => SdlCreate::ComputePipeline {
                threads: entry.workgroup_size.map_or([1; 3], |workgroup| workgroup.size),
            },
            _ => SdlCreate::Shader {
                stage: (stage == SdlStage::Fragment).into(),
                vertex_input: SdlVertexInput::of(&member.vertex, list, &mut faults),
            },
        };
        if !faults.is_empty() {
            faults.truncate(FAULTS);
            return Err(refusal(&faults.join("\n")));
        }
        let is_dxil = member.files[entry.source].module.format() == Format::Dxil;
        let format = if is_dxil { DXIL } else { SPIRV };
        Ok(SdlEntry { type_name, format, create, slots: slots(&order, stage), order })
    });
    entries.collect()
}

fn slots(order: &Order, stage: SdlStage) -> Vec<SdlSlot> {
    let constants: Vec<&str> = order.placed.iter().map(|placed| placed.name.as_str()).collect();
    let slots =
        order.placed.iter().zip(unique(Case::Field, &constants, &[])).map(|(placed, field)| {
            let doc = format!("`{}`, for {}.", placed.name, placed.kind.how_to_bind(stage));
            SdlSlot { field, doc, slot: placed.slot }
        });
    slots.collect()
}
