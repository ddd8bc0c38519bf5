//! The section "Buffer Definitions".

use spirv_reflect::dxil::ResourceKind;
use spirv_reflect::{Module, Qualifiers, Scalar, Type, TypeKind};

use super::Comparison;
use super::bindings::{element, resources};

/// A member that is not a struct.
#[derive(Debug, PartialEq)]
struct Leaf {
    /// The structs on the way to it, as in `Light lights[3].`.
    path: String,
    name: String,
    /// From the start of the buffer, in the first element of every array.
    offset: u32,
    scalar: Option<Scalar>,
    /// The product of its array lengths.
    count: u32,
    shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Vector(u32),
    /// As in HLSL.
    Matrix {
        rows: u32,
        columns: u32,
        row_major: bool,
    },
}

pub fn compare(module: &Module, lines: &[&str], out: &mut Comparison) {
    let is_title = |line: &&str| {
        ["cbuffer", "tbuffer", "Resource bind info for"].iter().any(|title| line.starts_with(title))
    };
    let start = lines.iter().position(|line| *line == "Buffer Definitions:").unwrap_or(0);
    let end = lines.iter().position(|line| *line == "Resource Bindings:").unwrap_or(start);
    let definitions: Vec<_> = lines[start..end].split(is_title).skip(1).collect();
    let buffers: Vec<_> = resources(module)
        .filter_map(|(variable, info)| match info.kind {
            ResourceKind::ConstantBuffer { size }
            | ResourceKind::StructuredBuffer { stride: size } => Some((variable, Some(size))),
            ResourceKind::TextureBuffer => Some((variable, None)),
            _ => None,
        })
        .collect();
    out.equal("number of buffers", buffers.len(), definitions.len());

    for ((variable, size), definition) in buffers.into_iter().zip(definitions) {
        out.buffers += 1;
        let what = format!("buffer `{}`", variable.name().unwrap_or_default());
        let mut block = (element(module, variable), Qualifiers::empty());
        let mut is_structured = false;
        if let Some(member) = block.0.members().next()
            && let TypeKind::RuntimeArray { element, stride } = member.ty().kind()
        {
            out.equal(&format!("stride of {what}"), stride, size.or(Some(16)));
            (block, is_structured) = ((module.ty(element), member.qualifiers()), true);
        }
        if let Some(line) = definition.iter().find(|line| line.ends_with("annotation not present)"))
        {
            let listed = line[1..].split(' ').next().and_then(|bytes| bytes.parse().ok());
            let listed = size.map_or(Some(16), |_| listed).map(TypeKind::Bytes);
            out.equal(&format!("stripped {what}"), Some(block.0.kind()), listed);
            continue;
        }
        if size.is_some() {
            let listed = definition.iter().find_map(|line| number_after(line, "Size:"));
            out.equal(&format!("size of {what}"), size, listed);
        }
        let name = if is_structured { "$Element" } else { variable.name().unwrap_or_default() };
        let mut read = Vec::new();
        read_leaves(module, block, ("", name), 0, &mut read);
        let listed = listed_leaves(definition);
        out.equal(&format!("number of members of {what}"), read.len(), listed.len());
        for (read, listed) in read.into_iter().zip(listed) {
            out.members += 1;
            let listed = without_quirks(listed, &read);
            out.equal(&what, read, listed);
        }
    }
}

/// Makes up for what the listing leaves out, and for matrices that the model holds as vectors.
fn without_quirks(mut listed: Leaf, read: &Leaf) -> Leaf {
    // Runs of bit fields have no name.
    if listed.name.is_empty() {
        listed.name.clone_from(&read.name);
    }
    match (listed.shape, read.shape) {
        (Shape::Matrix { rows, columns, .. }, Shape::Vector(len))
            if rows.min(columns) == 1 && (len * read.count).is_multiple_of(rows * columns) =>
        {
            (listed.shape, listed.count) = (read.shape, read.count);
        }
        // With 16-bit types, arrays of matrices are listed without their lengths.
        (Shape::Matrix { .. }, _) if listed.count == 1 => listed.count = read.count,
        _ => {}
    }
    listed
}

fn read_leaves(
    module: &Module,
    (mut ty, qualifiers): (Type<'_>, Qualifiers),
    (path, name): (&str, &str),
    offset: u32,
    leaves: &mut Vec<Leaf>,
) {
    let mut count = 1;
    while let TypeKind::Array { element, len, .. } = ty.kind() {
        (ty, count) = (module.ty(element), count * len);
    }
    let (scalar, shape) = match ty.kind() {
        TypeKind::Scalar(scalar) => (Some(scalar), Shape::Vector(1)),
        TypeKind::Vector { scalar, len } => (Some(scalar), Shape::Vector(len)),
        TypeKind::Matrix { scalar, columns, rows } => {
            let row_major = qualifiers.contains(Qualifiers::COLUMN_MAJOR);
            (Some(scalar), Shape::Matrix { rows: columns, columns: rows, row_major })
        }
        TypeKind::Struct => {
            let path = format!("{path}{} {name}[{count}].", ty.name().unwrap_or_default());
            for member in ty.members() {
                let offset = offset + member.offset().expect("DXIL members have offsets");
                let names = (path.as_str(), member.name().unwrap_or_default());
                read_leaves(module, (member.ty(), member.qualifiers()), names, offset, leaves);
            }
            return;
        }
        _ => (None, Shape::Vector(0)),
    };
    leaves.push(Leaf { path: path.into(), name: name.into(), offset, scalar, count, shape });
}

fn listed_leaves(definition: &[&str]) -> Vec<Leaf> {
    let mut leaves: Vec<Leaf> = Vec::new();
    let mut open = Vec::new();
    for line in definition {
        if let Some(name) = line.strip_prefix("struct ") {
            open.push((name, leaves.len()));
        }
        let Some(offset) = number_after(line, "Offset:") else { continue };
        let declaration = line.split(';').next().unwrap_or_default();
        let (ty, name) = declaration.rsplit_once(' ').unwrap_or_default();
        let (name, count) = match name.split_once('[') {
            Some((name, count)) => (name, count.trim_end_matches(']').parse().unwrap_or(0)),
            None => (name, 1),
        };
        if ty != "}" {
            let (scalar, shape) = listed_type(ty);
            leaves.push(Leaf {
                path: String::new(),
                name: name.into(),
                offset,
                scalar,
                count,
                shape,
            });
        } else if let Some((llvm_name, first)) = open.pop() {
            let is_source = |part: &&str| {
                !["hostlayout", "dx", "alignment", "legacy", "struct", "class"].contains(part)
                    && part.parse::<u32>().is_err()
            };
            let ty = llvm_name.split('.').filter(is_source).collect::<Vec<_>>().join(".");
            for leaf in &mut leaves[first..] {
                leaf.path = format!("{ty} {name}[{count}].{}", leaf.path);
            }
        }
    }
    leaves
}

fn listed_type(text: &str) -> (Option<Scalar>, Shape) {
    const SCALARS: [(&str, Scalar); 16] = [
        ("min16float", Scalar::F32),
        ("min16ui", Scalar::U32),
        ("min16i", Scalar::I32),
        ("uint16_t", Scalar::U16),
        ("int16_t", Scalar::I16),
        ("uint64_t", Scalar::U64),
        ("int64_t", Scalar::I64),
        ("uint8_t4_packed", Scalar::U32),
        ("int8_t4_packed", Scalar::U32),
        ("uint", Scalar::U32),
        ("int", Scalar::I32),
        ("bool", Scalar::U32),
        ("half", Scalar::F16),
        ("float", Scalar::F32),
        ("double", Scalar::F64),
        ("dword", Scalar::U32),
    ];
    let name = text.rsplit(' ').next().unwrap_or_default();
    let name = name.trim_start_matches("snorm_").trim_start_matches("unorm_");
    let found =
        SCALARS.iter().find_map(|&(prefix, scalar)| Some((scalar, name.strip_prefix(prefix)?)));
    let number = |digits: &str| digits.parse().unwrap_or(1);
    let size = found.map_or("", |(_, size)| size);
    let shape = match size.split_once('x') {
        Some((rows, columns)) => Shape::Matrix {
            rows: number(rows),
            columns: number(columns),
            row_major: text.starts_with("row_major"),
        },
        None => Shape::Vector(number(size)),
    };
    (found.map(|(scalar, _)| scalar), shape)
}

fn number_after(line: &str, label: &str) -> Option<u32> {
    line.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}
