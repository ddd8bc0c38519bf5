//! The DXIL reader.

mod agreement;
mod bitcode;
mod budget;
mod codes;
mod container;
mod entry_points;
mod layout;
mod library;
mod misreads;
mod names;
mod opcodes;
mod packing;
mod payloads;
mod resources;
mod root_signature;
mod signature;
mod types;
mod usage;

pub(crate) use container::is_bare_reflection;

use crate::model::dxil::DxilInfo;
use crate::model::error::within;
use crate::model::{Error, Format, Module};
use crate::spirv::SourceLanguage;
use crate::vocabulary::limits;
use bitcode::Bitcode;
use budget::Budget;
use container::Container;
use resources::Resources;
use types::Builder;

/// Reads a container, which begins with `DXBC`.
pub(crate) fn read(bytes: &[u8]) -> Result<Module, Error> {
    within("the size of the module", bytes.len() as u64, limits::MODULE_BYTES as u64, 0)?;
    let container = Container::read(bytes)?;
    let budget = Budget::for_bytes(bytes.len());
    let program = Bitcode::read(container.program.bitcode, &budget)?;
    let reflection = container
        .reflection
        .as_ref()
        .map(|part| Bitcode::read(part.bitcode, &budget))
        .transpose()?;
    let root_signature =
        container.root_signature.map(|part| root_signature::read(part, &budget)).transpose()?;
    let library = container.runtime_data.map(|part| library::read(part, &budget)).transpose()?;
    let root_signature = root_signature.or_else(|| library.as_ref()?.only_root_signature());
    let stage = codes::stage(container.program.kind);

    let module = Module {
        format: Format::Dxil,
        version: container.program.shader_model,
        source_language: Some(SourceLanguage::HLSL),
        ..Module::default()
    };
    let mut out = Builder::new(module, entry_points::native_16_bit(&program)?);
    let root_constants = |slot| {
        let Some(root) = &root_signature else { return Ok(None) };
        budget.spend(root.parameters.len(), program.at)?;
        Ok(root.constants_at(slot, stage))
    };
    let resources = Resources::read(
        &program,
        reflection.as_ref().unwrap_or(&program),
        &root_constants,
        &mut out,
    )?;
    agreement::check_bindings(&container, &resources)?;
    let actions = usage::actions(&program, &resources)?;

    let compiler = program.named("llvm.ident").get(0).list("the compiler's name")?;
    let mut info = DxilInfo {
        stage,
        compiler: compiler.get(0).text()?.into(),
        program: container.program.bitcode.bytes.to_vec(),
        stripped: resources.stripped,
        native_16_bit: out.native_16_bit,
        root_signature,
        library,
        resources: resources.infos,
        sent: payloads::sent(&program, &actions, out.native_16_bit),
        rows: Vec::new(),
        entry_points: Vec::new(),
    };
    entry_points::read(&program, &actions, &mut info, &mut out)?;
    agreement::check_signatures(&container, &info.rows, &out.module, &budget)?;
    Ok(Module { dxil: Some(Box::new(info)), ..out.module })
}
