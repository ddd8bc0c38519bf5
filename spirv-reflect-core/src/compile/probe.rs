//! Makes a compiler tell the values of constants.
//!
//! No compiler lists them. So a copy of the source gets code that stores each in a variable named
//! after it, and the stores are read from the SPIR-V.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use super::constants::{Candidate, TYPES};
use super::recipe::NamedConstant;
use crate::spirv::instruction::{literal_bits, split_string};
use crate::spirv::{Instructions, Op};
use crate::vocabulary::{Language, Scalar};

/// The entry point in HLSL and Slang, and the start of the variables' names.
pub(super) const PROBE: &str = "spirvReflectProbe";

/// The code to append to the source.
pub(super) fn code(candidates: &[Candidate], language: Language) -> String {
    let (mut variables, mut stores) = (String::from("\n"), String::new());
    for (index, Candidate { name, scalar }) in candidates.iter().enumerate() {
        let stored = if *scalar == Scalar::Bool { Scalar::U32 } else { *scalar };
        let ty = TYPES.iter().find(|known| known.1 == stored).map_or("", |known| known.0);
        if language == Language::Glsl {
            // A GLSL source has its own `main`, which begins by initializing the globals.
            _ = writeln!(variables, "highp {ty} {PROBE}{index} = {ty}({name});");
        } else {
            _ = writeln!(variables, "RWStructuredBuffer<{ty}> {PROBE}{index};");
            _ = writeln!(stores, "{PROBE}{index}[0] = {ty}({name});");
        }
    }
    match language {
        Language::Glsl => variables,
        _ => format!("{variables}[numthreads(1, 1, 1)] void {PROBE}() {{\n{stores}}}\n"),
    }
}

/// Drops the candidates that a compiler's messages quote, such as those under a false `#if`.
/// Tells whether another try is worth it.
pub(super) fn drop_refused(candidates: &mut Vec<Candidate>, messages: &str) -> bool {
    let before = candidates.len();
    // Suggestions and notes quote the names that do exist.
    let faults =
        messages.lines().filter(|line| !line.contains("note:") && !line.contains("declared here"));
    let faults = faults.filter_map(|line| line.split("id you mean").next());
    let quoted: HashSet<&str> = faults.flat_map(|line| line.split('\'').skip(1)).collect();
    candidates.retain(|candidate| !quoted.contains(&*candidate.name));
    (1..before).contains(&candidates.len())
}

/// The candidates for which a plain constant is stored. Others depend on a uniform or on a
/// specialization constant.
pub(super) fn values(code: &[u8], candidates: &[Candidate]) -> Vec<NamedConstant> {
    let words: Vec<u32> = bytemuck::pod_collect_to_vec(code);
    let (mut pointers, mut bits, mut found) = (HashMap::new(), HashMap::new(), Vec::new());
    for instruction in Instructions::new(&words) {
        let (pointer, value) = match (instruction.op(), &instruction.words()[1..]) {
            (Op::STORE, &[pointer, value, ..]) | (Op::VARIABLE, &[_, pointer, _, value]) => {
                (pointer, value)
            }
            (Op::NAME, &[id, ref name @ ..]) => {
                let index = split_string(name)
                    .0
                    .strip_prefix(PROBE)
                    .and_then(|it| it.parse::<usize>().ok());
                pointers.extend(index.and_then(|index| Some((id, candidates.get(index)?))));
                continue;
            }
            (Op::ACCESS_CHAIN, &[_, id, base, ..]) => {
                pointers.extend(pointers.get(&base).map(|&candidate| (id, candidate)));
                continue;
            }
            (Op::CONSTANT | Op::CONSTANT_NULL, &[_, id, ref value @ ..]) => {
                bits.insert(id, literal_bits(value));
                continue;
            }
            _ => continue,
        };
        if let (Some(candidate), Some(&bits)) = (pointers.get(&pointer), bits.get(&value)) {
            found.push(NamedConstant {
                name: candidate.name.clone(),
                scalar: candidate.scalar,
                bits,
            });
        }
    }
    found
}
