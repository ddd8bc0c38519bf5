//! Flattens the inputs and outputs of all entry points, within limits for the whole module.
//!
//! Entry points can share their variables, so the sum can be far larger than the module.

use spirv_reflect::limits::VARYING_PARTS;
use spirv_reflect::{Error, Inert, Module, TypeKind, Varying};

use crate::input::Shader;
use crate::output::{Output, Status};

/// The memory for the lists of one module.
const LIST_BYTES: usize = 32 << 20;

/// The parts that are visited to make them. An empty struct takes time, and adds to no list.
const VISITS: usize = 1 << 23;

pub struct Varyings<'m> {
    pub inputs: Vec<Varying<'m>>,
    pub outputs: Vec<Varying<'m>>,
}

/// One for each entry point, up to the first that is past a limit, which is reported.
pub fn of<'m>(shader: &'m Shader, out: &mut Output) -> Vec<Varyings<'m>> {
    let parts = parts_by_type(&shader.module);
    let (mut all, mut bytes, mut visits) = (Vec::new(), 0, 0);
    for entry in shader.module.entry_points() {
        let flatten = || -> Result<_, Error> {
            Ok(Varyings { inputs: entry.input_varyings()?, outputs: entry.output_varyings()? })
        };
        let cause = match flatten() {
            Ok(varyings) if bytes <= LIST_BYTES && visits <= VISITS => {
                bytes += varyings.inputs.iter().chain(&varyings.outputs).map(size).sum::<usize>();
                let variables = entry.inputs().chain(entry.outputs());
                visits += variables.map(|it| parts[it.ty().id().index()]).sum::<usize>();
                all.push(varyings);
                continue;
            }
            Ok(_) => "together they are past the limit for one module".into(),
            Err(error) => error.to_string(),
        };
        let (file, entry) = (Inert(&shader.name), Inert(entry.name()));
        let left_out = format!("inputs and outputs are left out from `{entry}` on");
        out.error(Status::Fault, format_args!("{file}: {left_out}: {cause}"));
        break;
    }
    all
}

fn size(varying: &Varying<'_>) -> usize {
    size_of::<Varying>() + varying.path.len() + varying.semantic.as_ref().map_or(0, String::len)
}

/// How many elements and members each type has at any depth, up to the most that are flattened.
fn parts_by_type(module: &Module) -> Vec<usize> {
    let mut parts: Vec<usize> = Vec::new();
    for ty in module.types() {
        let inner = match ty.kind() {
            TypeKind::Array { element, len, .. } => {
                parts[element.index()].saturating_mul(len as usize)
            }
            TypeKind::RuntimeArray { element, .. } => parts[element.index()],
            _ => ty.members().map(|member| parts[member.ty().id().index()]).sum(),
        };
        parts.push(1 + inner.min(VARYING_PARTS));
    }
    parts
}
