//! Reads the scalar `const`s of a WGSL module.

use std::collections::HashSet;

use naga::Module;

use super::overrides::{bits, scalar};
use crate::compile::constants::TYPES;
use crate::compile::recipe::NamedConstant;
use crate::compile::tokens::{Token, Tokens, outermost};
use crate::vocabulary::{Language, Scalar, Value};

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
/// of a variable, and read from there: once for its type, and once for its value. No number is too
/// large for either variable, so that each takes one pass for all constants.
fn untyped(module: &Module, text: &str) -> Vec<NamedConstant> {
    let kept: HashSet<_> = module.constants.iter().filter_map(|it| it.1.name.as_deref()).collect();
    let tokens = Tokens::of(text, Language::Wgsl);
    let names = tokens.declarations().into_iter().filter_map(|tokens| match tokens {
        [keyword, name, _, value @ .., _] if keyword.text == "const" && !is_composite(value) => {
            Some(name.text)
        }
        _ => None,
    });
    let names: Vec<_> = names.filter(|name| !kept.contains(name)).collect();
    let scalars = probe(text, &names, " = 0 *");
    let names: Vec<_> = scalars.iter().map(|it| &*it.name).collect();
    let integers: HashSet<_> =
        scalars.iter().filter(|it| it.scalar == Scalar::I32).map(|it| &it.name).collect();
    let constants = probe(text, &names, ": f64 =").into_iter().filter_map(|wide| {
        let number = f64::from_bits(wide.bits);
        let (scalar, value) = match integers.contains(&wide.name) {
            true if number < 0.0 => (Scalar::I32, Value::Signed(number as i64)),
            true => (Scalar::U32, Value::Signed(number as i64)),
            false if (number as f32).is_finite() => (Scalar::F32, Value::Float(number)),
            false => return None,
        };
        Some(NamedConstant { scalar, bits: scalar.encode(value)?, ..wide })
    });
    constants.collect()
}

/// Whether a value is plainly an array or a matrix, which would fail its probe.
fn is_composite(value: &[Token]) -> bool {
    let constructs =
        |word: &str| word == "array" || matches!(word.as_bytes(), [b'm', b'a', b't', _, b'x', _]);
    let words: Vec<_> = outermost(value).map(|(_, token)| token.text).collect();
    matches!(words[..], [word] if constructs(word)) && value.last().is_some_and(|it| it.text == ")")
}

/// Declares a variable for each name, with `between` before the name, and gives the scalar ones.
fn probe(text: &str, names: &[&str], between: &str) -> Vec<NamedConstant> {
    if names.is_empty() {
        return Vec::new();
    }
    let lines = names.iter().map(|name| format!("\nvar<private> {PROBE}{name}{between} {name};"));
    let probed = format!("enable wgpu_f64;\n{text}{}", String::from_iter(lines));
    match naga::front::wgsl::parse_str(&probed) {
        Ok(module) => probed_values(&module),
        Err(_) if names.len() == 1 => Vec::new(),
        Err(_) => {
            let halves = names.chunks(names.len().div_ceil(2));
            halves.flat_map(|half| probe(text, half, between)).collect()
        }
    }
}

fn probed_values(module: &Module) -> Vec<NamedConstant> {
    let values = module.global_variables.iter().filter_map(|(_, variable)| {
        let name = variable.name.as_ref()?.strip_prefix(PROBE)?.to_owned();
        let scalar = scalar(&module.types[variable.ty].inner)?;
        Some(NamedConstant { name, scalar, bits: bits(module, variable.init?)? })
    });
    values.collect()
}
