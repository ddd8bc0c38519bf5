//! What the reference answer of a module says, with no help from the library.

use serde_json::Value;

/// A scalar, vector, matrix or address, wherever it lies in a block. Structs leave no trace, so
/// that a block is the same with and without a compiler's wrappers.
#[derive(Clone, Debug, Default)]
pub struct Leaf {
    /// Empty if it has none.
    pub name: String,
    /// From the start of the buffer, with every index zero.
    pub offset: u64,
    /// The length and stride of each array, matrix and vector, outermost first. The answers give
    /// no stride for the inner levels of an array of arrays, and not every computed length.
    pub steps: Vec<[Option<u64>; 2]>,
    /// Rust's name.
    pub scalar: String,
}

/// GLSL's name for a scalar, the prefix of its vectors, Rust's name, and its size.
const SCALARS: [(&str, &str, &str, u64); 12] = [
    ("int8_t", "i8", "i8", 1),
    ("uint8_t", "u8", "u8", 1),
    ("int16_t", "i16", "i16", 2),
    ("uint16_t", "u16", "u16", 2),
    ("int", "i", "i32", 4),
    ("uint", "u", "u32", 4),
    ("int64_t", "i64", "i64", 8),
    ("uint64_t", "u64", "u64", 8),
    ("float16_t", "f16", "F16", 2),
    ("float", "", "f32", 4),
    ("double", "d", "f64", 8),
    ("pointer", "pointer", "address", 8),
];

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Each block with its set and binding, or with no numbers if it holds push constants.
pub fn blocks(answer: &Value) -> impl Iterator<Item = (Vec<u64>, &Value)> {
    let variables = items(&answer["bindings"]).iter().chain(items(&answer["push_constants"]));
    variables.filter(|variable| variable["members"].is_array()).map(|block| (slot(block), block))
}

fn slot(variable: &Value) -> Vec<u64> {
    ["set", "binding"].iter().filter_map(|key| variable[key].as_u64()).collect()
}

/// Whether variables of several kinds are declared in the slot.
pub fn is_contested(answer: &Value, wanted: &[u64]) -> bool {
    let mut variables = items(&answer["bindings"]).iter().filter(|it| slot(it) == wanted);
    variables.next().is_some_and(|first| variables.any(|other| other["kind"] != first["kind"]))
}

/// The leaves of a block, by offset.
pub fn leaves(block: &Value) -> Vec<Leaf> {
    let mut found = Vec::new();
    add_leaves(block, &Leaf::default(), &mut found);
    found.sort_by_key(|leaf| leaf.offset);
    found
}

fn add_leaves(owner: &Value, around: &Leaf, found: &mut Vec<Leaf>) {
    let members = items(&owner["members"]);
    for member in members {
        let mut leaf = around.clone();
        let name = member["name"].as_str().unwrap_or_default();
        // Slang wraps matrices, arrays and pointers in a struct with this one member.
        if !(matches!(name, "data" | "_ptr") && members.len() == 1 && !around.name.is_empty()) {
            leaf.name = name.replace("@count", "counter");
        }
        leaf.offset += member["offset"].as_u64().unwrap();
        let mut stride = member["array_stride"].as_u64();
        for len in items(&member["dims"]) {
            // A runtime array inside another array has only the room that the stride leaves it.
            let len = len.as_u64().filter(|&len| len > 0 || leaf.steps.is_empty());
            leaf.steps.push([len, stride.take()]);
        }
        leaf.steps.extend(stride.map(|stride| [None, Some(stride)]));
        match member["type"].as_str().unwrap() {
            "struct" => add_leaves(member, &leaf, found),
            ty => found.push(with_type(leaf, ty, member)),
        }
    }
}

fn with_type(mut leaf: Leaf, ty: &str, member: &Value) -> Leaf {
    let (prefix, shape) = ty.split_once("vec").or(ty.split_once("mat")).unwrap_or((ty, ""));
    let known = SCALARS.iter().find(|scalar| scalar.0 == ty || scalar.1 == prefix);
    let &(.., scalar, size) = known.unwrap_or_else(|| panic!("unknown type {ty}"));
    let lens: Vec<u64> = shape.split('x').filter_map(|len| len.parse().ok()).collect();
    if ty.contains("mat") {
        let (columns, rows) = (lens[0], lens[lens.len() - 1]);
        let (vectors, len) =
            if member["row_major"] == true { (rows, columns) } else { (columns, rows) };
        leaf.steps
            .extend([[Some(vectors), member["matrix_stride"].as_u64()], [Some(len), Some(size)]]);
    } else {
        leaf.steps.extend(lens.first().map(|&len| [Some(len), Some(size)]));
    }
    Leaf { scalar: scalar.to_owned(), ..leaf }
}

/// Words that the macro's message must hold, if no host code can be right for the module.
pub fn cause_of_refusal(answer: &Value) -> Option<String> {
    let missing = blocks(answer).find_map(|(_, block)| missing_decoration(block));
    missing.map(|decoration| format!("no {decoration} decoration"))
}

fn missing_decoration(owner: &Value) -> Option<&'static str> {
    items(&owner["members"]).iter().find_map(|member| {
        let is_matrix = member["type"].as_str().unwrap().contains("mat");
        if member["offset"].is_null() {
            Some("Offset")
        } else if is_matrix && member["matrix_stride"].is_null() {
            Some("MatrixStride")
        } else {
            missing_decoration(member)
        }
    })
}
