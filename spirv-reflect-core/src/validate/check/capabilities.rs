//! Types, decorations and modes have the capabilities, the version and the extensions they need.

use std::collections::HashSet;

use super::enabling::Enabling;
use super::generated::ENABLING;
use super::sections::Section;
use super::{Checker, Rule};
use crate::spirv::{BuiltIn, Capability, Decoration, Enumerant, Instruction, Op, Operand, Walk};
use crate::validate::lookup::find;

/// Capabilities that allow a narrow type without arithmetic on it.
const STORAGE_8_BITS: [Capability; 3] = [
    Capability::STORAGE_BUFFER8_BIT_ACCESS,
    Capability::STORAGE_PUSH_CONSTANT8,
    Capability::WORKGROUP_MEMORY_EXPLICIT_LAYOUT8_BIT_ACCESS_KHR,
];
const STORAGE_16_BITS: [Capability; 4] = [
    Capability::STORAGE_BUFFER16_BIT_ACCESS,
    Capability::STORAGE_PUSH_CONSTANT16,
    Capability::STORAGE_INPUT_OUTPUT16,
    Capability::WORKGROUP_MEMORY_EXPLICIT_LAYOUT16_BIT_ACCESS_KHR,
];

fn enabling(Enumerant { kind, value }: Enumerant) -> Option<&'static Enabling> {
    find(ENABLING, (kind.name(), value))
}

/// What a module declares, as far as the grammar knows it.
#[derive(Default)]
struct Enabled {
    capabilities: Vec<Capability>,
    extensions: HashSet<String>,
    /// A capability that is newer than the grammar may imply or enable anything.
    has_unknown: bool,
}

impl Enabled {
    fn add(&mut self, capability: Capability) {
        let mut pending = vec![capability];
        while let Some(capability) = pending.pop() {
            if capability.name().is_none() {
                self.has_unknown = true;
            } else if !self.capabilities.contains(&capability) {
                self.capabilities.push(capability);
                let implied = enabling(Enumerant { kind: Capability::KIND, value: capability.0 });
                pending.extend(implied.iter().flat_map(|it| it.capabilities));
            }
        }
    }

    fn lacks_all(&self, capabilities: &[Capability]) -> bool {
        let has_one = capabilities.iter().any(|it| self.capabilities.contains(it));
        !(has_one || capabilities.is_empty() || self.has_unknown)
    }

    fn has_extension(&self, names: &[&str]) -> bool {
        names.iter().any(|&name| self.extensions.contains(name))
    }
}

impl Checker<'_> {
    pub(super) fn capabilities(&self, globals: Walk<'_>) {
        let mut declared = Enabled::default();
        for capability in self.module.capabilities() {
            declared.add(capability);
        }
        for name in self.module.extensions() {
            declared.extensions.insert(name.into_owned());
        }

        let mut seen = Vec::with_capacity(32);
        for instruction in globals {
            if let None | Some(Section::Names) = Section::of(instruction.op()) {
                continue;
            }
            self.width(&declared, instruction);
            let mut visit = |enumerant: Enumerant| {
                if !seen.contains(&enumerant) && enumerant.name().is_some() {
                    seen.push(enumerant);
                    self.enumerant(&declared, instruction, enumerant);
                }
            };
            visit(Enumerant { kind: Op::KIND, value: instruction.op().0 });
            for operand in instruction.operands() {
                if let Operand::Enumerant(enumerant) = operand {
                    visit(enumerant);
                }
            }
        }
    }

    fn enumerant(&self, declared: &Enabled, instruction: Instruction<'_>, enumerant: Enumerant) {
        let Some(&Enabling { first, last, capabilities, extensions }) = enabling(enumerant) else {
            return;
        };
        let Enumerant { kind, value } = enumerant;
        // Compilers declare all of gl_PerVertex; these need their capability only when accessed.
        let on_access = kind == BuiltIn::KIND
            && matches!(
                BuiltIn(value),
                BuiltIn::POINT_SIZE | BuiltIn::CLIP_DISTANCE | BuiltIn::CULL_DISTANCE
            );
        // The 16-bit storage capabilities allow it, which the grammar does not record.
        let rounding =
            kind == Decoration::KIND && Decoration(value) == Decoration::FP_ROUNDING_MODE;
        let needs_capability = kind != Capability::KIND && !capabilities.is_empty();
        if needs_capability && !on_access && !rounding && declared.lacks_all(capabilities) {
            return self.missing_capability(instruction, &enumerant.to_string(), capabilities);
        }

        let (major, minor) = self.module.version;
        let module_version = (u32::from(major), u32::from(minor));
        if let Some((major, minor)) = last.filter(|&last| last < module_version) {
            let message = format!("{enumerant} was removed after SPIR-V {major}.{minor}");
            return self.report(Rule::Extension, instruction, message);
        }
        let brought_by_capability = needs_capability && (first.is_none() || kind == Op::KIND);
        if brought_by_capability
            || first.map_or(extensions.is_empty(), |first| first <= module_version)
            || declared.has_extension(extensions)
        {
            return;
        }
        let by_version = first.map(|(major, minor)| format!("SPIR-V {major}.{minor}"));
        let by_extension = extensions.iter().map(|name| format!("OpExtension \"{name}\""));
        let ways = by_version.into_iter().chain(by_extension).collect::<Vec<_>>().join(" or ");
        self.report(Rule::Extension, instruction, format!("{enumerant} needs {ways}"));
    }

    /// The capabilities that a type needs for its width or length, which the grammar does not record.
    fn width(&self, declared: &Enabled, instruction: Instruction<'_>) {
        let (what, arithmetic, storage): (_, _, &[_]) = match (instruction.op(), instruction.words)
        {
            (Op::TYPE_INT, [_, _, 8, ..]) => {
                ("an 8-bit integer", Capability::INT8, &STORAGE_8_BITS)
            }
            (Op::TYPE_INT, [_, _, 16, ..]) => {
                ("a 16-bit integer", Capability::INT16, &STORAGE_16_BITS)
            }
            (Op::TYPE_FLOAT, [_, _, 16]) => {
                ("a 16-bit float", Capability::FLOAT16, &STORAGE_16_BITS)
            }
            (Op::TYPE_INT, [_, _, 64, ..]) => ("a 64-bit integer", Capability::INT64, &[]),
            (Op::TYPE_FLOAT, [_, _, 64]) => ("a 64-bit float", Capability::FLOAT64, &[]),
            (Op::TYPE_VECTOR, [_, _, _, (5..)]) => {
                ("a vector of more than 4", Capability::LONG_VECTOR_EXT, &[Capability::VECTOR16])
            }
            _ => return,
        };
        let by_extension = declared.has_extension(match arithmetic {
            Capability::INT16 => &["SPV_AMD_gpu_shader_int16"],
            Capability::FLOAT16 => &["SPV_AMD_gpu_shader_half_float"],
            _ => &[],
        });
        let capabilities = [&[arithmetic], storage].concat();
        if declared.lacks_all(&capabilities) && !by_extension {
            self.missing_capability(instruction, what, &capabilities);
        }
    }

    fn missing_capability(&self, instruction: Instruction<'_>, what: &str, any: &[Capability]) {
        let names = any.iter().map(Capability::to_string).collect::<Vec<_>>().join(" or ");
        self.report(Rule::Capability, instruction, format!("{what} needs the capability {names}"));
    }
}
