//! The signature tables: first those of the container's parts, then those of the metadata.

use spirv_reflect::spirv::{BuiltIn, StorageClass};
use spirv_reflect::{Module, Qualifiers, Scalar, Stage, Usage, Varying};

use super::{Comparison, table};

pub fn compare(module: &Module, lines: &[&str], out: &mut Comparison) {
    // A library's listing has no signatures.
    let (Some(info), Some(entry)) = (module.dxil(), module.entry_points().next()) else { return };
    let Some(stage) = info.stage() else { return };
    let (inputs, outputs) = (entry.input_varyings().unwrap(), entry.output_varyings().unwrap());
    let side = |varying: &Varying<'_>| {
        if varying.qualifiers.intersects(Qualifiers::PATCH | Qualifiers::PER_PRIMITIVE) {
            "shared"
        } else if varying.variable.storage_class() == StorageClass::INPUT {
            "input"
        } else {
            "output"
        }
    };
    let varyings: Vec<_> = inputs.into_iter().chain(outputs).collect();
    let is_read = |varying: &Varying<'_>| entry.usage(varying.variable).contains(Usage::READ);
    // Validators before 1.5, which write no hash either, do not record what is used.
    let tells_use = lines.iter().any(|line| line.starts_with("shader hash"))
        && matches!(stage, Stage::Vertex | Stage::Fragment);

    let mut rows = 0;
    for (index, title) in lines.iter().enumerate().filter(|(_, line)| line.ends_with("signature:"))
    {
        let listed_side = match title.split(' ').next() {
            Some("Input") => "input",
            Some("Output" | "Vertex") => "output",
            _ => "shared",
        };
        let has_masks = lines.get(index + 2).is_some_and(|header| header.contains("Mask"));
        for line in table(&lines[index..]) {
            // The longest names of system values touch the register before them.
            let line =
                line.replace("SHDINGRATE", " SHDINGRATE").replace("STENCILREF", " STENCILREF");
            let words: Vec<_> = line.split_whitespace().collect();
            let (stream, name) = words[0].split_once(':').unwrap_or(("", words[0]));
            let semantic = format!("{name}{}", words[1]);
            let mut found = varyings.iter().filter(|varying| {
                let row = info.signature_row(varying.variable).expect("a row for each varying");
                side(varying) == listed_side
                    && varying
                        .semantic
                        .as_ref()
                        .is_some_and(|it| it.eq_ignore_ascii_case(&semantic))
                    && (stream.is_empty() || stream == format!("m{}", row.stream))
            });
            let what = format!("{listed_side} {semantic}");
            let Some(varying) = found.next() else {
                out.differences.push(format!("{what} is missing"));
                continue;
            };
            if !has_masks {
                let modes =
                    words[2..].iter().filter(|word| !word.chars().all(|c| "xyzw".contains(c)));
                let listed = modes.fold(Qualifiers::empty(), |all, mode| all | interpolation(mode));
                let rate = Qualifiers::PATCH | Qualifiers::PER_PRIMITIVE;
                out.equal(&what, varying.qualifiers - rate, listed);
                continue;
            }
            rows += 1;
            let register = info.signature_row(varying.variable).and_then(|row| row.register);
            out.equal(&what, register, words[3].parse().ok());
            out.equal(&what, varying.built_in, built_in(words[4], stage, varying.built_in));
            out.equal(&what, varying.location, register.filter(|_| varying.built_in.is_none()));
            out.equal(&what, Some(varying.scalar), scalar(words[5]));
            if register.is_some() {
                let components =
                    varying.component as usize..(varying.component + varying.len) as usize;
                out.equal(&what, "xyzw".get(components), Some(words[2]));
            }
            // DXC marks loads but not evaluations, and the rows of an array share one mark.
            if tells_use && listed_side == "input" && register.is_some() && words.len() > 6 {
                let sibling = |other: &&Varying<'_>| {
                    let row = info.signature_row(other.variable);
                    side(other) == "input" && row.is_some_and(|row| row.name == name)
                };
                out.equal(
                    &format!("use of {what}"),
                    varyings.iter().filter(sibling).any(is_read),
                    true,
                );
            }
        }
    }
    out.signature_rows += rows;
    out.equal("number of signature rows", varyings.len(), rows);
}

fn interpolation(mode: &str) -> Qualifiers {
    match mode {
        "nointerpolation" => Qualifiers::FLAT,
        "noperspective" => Qualifiers::NO_PERSPECTIVE,
        "centroid" => Qualifiers::CENTROID,
        "sample" => Qualifiers::SAMPLE,
        _ => Qualifiers::empty(),
    }
}

fn scalar(format: &str) -> Option<Scalar> {
    Some(match format {
        "float" | "min16f" => Scalar::F32,
        "int" | "min16i" => Scalar::I32,
        "uint" | "min16u" => Scalar::U32,
        "fp16" | "half" => Scalar::F16,
        "int16" => Scalar::I16,
        "uint16" => Scalar::U16,
        _ => return None,
    })
}

/// The built-in of a system value. For one not named here, any built-in that was read will do.
fn built_in(system_value: &str, stage: Stage, read: Option<BuiltIn>) -> Option<BuiltIn> {
    Some(match system_value {
        "NONE" | "TARGET" => return None,
        "POS" if stage == Stage::Fragment => BuiltIn::FRAG_COORD,
        "POS" => BuiltIn::POSITION,
        "VERTID" => BuiltIn::VERTEX_INDEX,
        "INSTID" => BuiltIn::INSTANCE_INDEX,
        "PRIMID" => BuiltIn::PRIMITIVE_ID,
        "FFACE" => BuiltIn::FRONT_FACING,
        "CLIPDST" => BuiltIn::CLIP_DISTANCE,
        "CULLDST" => BuiltIn::CULL_DISTANCE,
        "RTINDEX" => BuiltIn::LAYER,
        "VPINDEX" => BuiltIn::VIEWPORT_INDEX,
        "STENCILREF" => BuiltIn::FRAG_STENCIL_REF_EXT,
        "CULLPRIM" => BuiltIn::CULL_PRIMITIVE_EXT,
        "SAMPLE" => BuiltIn::SAMPLE_ID,
        "COVERAGE" => BuiltIn::SAMPLE_MASK,
        "DEPTH" | "DEPTHGE" | "DEPTHLE" => BuiltIn::FRAG_DEPTH,
        "TRIEDGE" | "QUADEDGE" => BuiltIn::TESS_LEVEL_OUTER,
        "TRIINT" | "QUADINT" => BuiltIn::TESS_LEVEL_INNER,
        _ => read.unwrap_or(BuiltIn(u32::MAX)),
    })
}
