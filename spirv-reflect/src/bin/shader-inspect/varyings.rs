//! Flattens the inputs and outputs of all entry points, within one limit for the module.

use spirv_reflect::limits::{VARYING_PARTS, VARYING_TEXT_BYTES};
use spirv_reflect::{Error, Inert, Varying};

use crate::input::Shader;
use crate::output::{Output, Status};

/// Entry points can share their variables, so the sum can be far larger than the module.
const MODULE_BYTES: usize = 4 * (VARYING_PARTS * size_of::<Varying>() + VARYING_TEXT_BYTES);

pub struct Varyings<'m> {
    pub inputs: Vec<Varying<'m>>,
    pub outputs: Vec<Varying<'m>>,
}

/// One for each entry point, up to the first that is past a limit, which is reported.
pub fn of<'m>(shader: &'m Shader, out: &mut Output) -> Vec<Varyings<'m>> {
    let (mut all, mut bytes) = (Vec::new(), 0);
    for entry in shader.module.entry_points() {
        let flatten = || -> Result<_, Error> {
            Ok(Varyings { inputs: entry.input_varyings()?, outputs: entry.output_varyings()? })
        };
        let cause = match flatten() {
            Ok(varyings) if bytes <= MODULE_BYTES => {
                bytes += varyings.inputs.iter().chain(&varyings.outputs).map(size).sum::<usize>();
                all.push(varyings);
                continue;
            }
            Ok(_) => format!("their list is past the limit of {} MiB", MODULE_BYTES >> 20),
            Err(error) => error.to_string(),
        };
        let (file, entry) = (Inert(&shader.name), Inert(entry.name()));
        let message = format!("{file}: inputs and outputs are left out from `{entry}` on: {cause}");
        out.error(Status::Fault, format_args!("{message}"));
        break;
    }
    all
}

fn size(varying: &Varying<'_>) -> usize {
    size_of::<Varying>() + varying.path.len() + varying.semantic.as_ref().map_or(0, String::len)
}
