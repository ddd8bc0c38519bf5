//! Reads the scalar `const`s of a WGSL module.

use naga::Module;

use super::overrides::{bits, scalar};
use crate::compile::constants::TYPES;
use crate::compile::recipe::NamedConstant;
use crate::compile::tokens::Tokens;
use crate::vocabulary::{Language, Scalar};

const PROBE: &str = "spirv_reflect_probe_";

pub(super) fn of(module: &Module, text: &str) -> Vec<NamedConstant> {
    let typed = module.constants.iter().filter_map(|(_, constant)| {
        let (scalar, bits) =
            (scalar(&module.types[constant.ty].inner)?, bits(module, constant.init)?);
        Some(NamedConstant { name: constant.name.clone()?, scalar, bits })
    });
    let mut constants: Vec<_> = typed.chain(untyped(module, text)).collect();
    constants.retain(|constant| TYPES.iter().any(|known| known.1 == constant.scalar));
    constants
}

/// naga keeps no constant of an abstract type, such as `const N = 4;`. Each is made the first value
/// of a variable, and read from there.
fn untyped(module: &Module, text: &str) -> Vec<NamedConstant> {
    let is_kept =
        |name: &str| module.constants.iter().any(|(_, it)| it.name.as_deref() == Some(name));
    let tokens = Tokens::of(text, Language::Wgsl);
    let names = tokens.declarations().into_iter().filter_map(|tokens| match tokens {
        [keyword, name, ..] if keyword.text == "const" && !is_kept(name.text) => Some(name.text),
        _ => None,
    });
    probe_all(text, names.map(|name| (name, "")).collect())
}

/// Each probe is a name, and the type that its variable is given.
fn probe_all(text: &str, mut probes: Vec<(&str, &str)>) -> Vec<NamedConstant> {
    while !probes.is_empty() {
        let lines =
            probes.iter().map(|(name, ty)| format!("\nvar<private> {PROBE}{name}{ty} = {name};"));
        let probed = text.to_owned() + &lines.collect::<String>();
        let error = match naga::front::wgsl::parse_str(&probed) {
            Ok(module) => return probed_values(&module),
            Err(error) => error,
        };
        let appended =
            error.location(&probed).and_then(|at| probed.get(text.len()..at.offset as usize));
        // An integer that is too large for `i32` gets one more try.
        match appended.and_then(|lines| lines.matches('\n').count().checked_sub(1)) {
            Some(index) if probes[index].1.is_empty() => probes[index].1 = ": u32",
            Some(index) => _ = probes.remove(index),
            // The fault is in a constant's own value, so each is tried alone.
            None if probes.len() > 1 => {
                return probes.into_iter().flat_map(|probe| probe_all(text, vec![probe])).collect();
            }
            None => break,
        }
    }
    Vec::new()
}

fn probed_values(module: &Module) -> Vec<NamedConstant> {
    let values = module.global_variables.iter().filter_map(|(_, variable)| {
        let name = variable.name.as_ref()?.strip_prefix(PROBE)?.to_owned();
        let bits = bits(module, variable.init?)?;
        let scalar = match scalar(&module.types[variable.ty].inner)? {
            Scalar::I32 if i32::try_from(bits).is_ok() => Scalar::U32,
            // naga gives a float for an integer that is too large, too.
            Scalar::F32 if (2e9..1e19).contains(&f32::from_bits(bits as u32).abs()) => return None,
            other => other,
        };
        Some(NamedConstant { name, scalar, bits })
    });
    values.collect()
}
