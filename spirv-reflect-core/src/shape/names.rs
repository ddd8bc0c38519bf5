//! Takes compiler noise out of names, and makes names for what has none.

use crate::vocabulary::{Language, Slot};

/// The block of loose uniforms, and its variable.
pub(crate) const GLOBALS: &str = "Globals";

/// A push-constant block without a name.
pub(crate) const PUSH_CONSTANTS: &str = "push_constants";

/// A shader record without a name.
pub(crate) const SHADER_RECORD: &str = "shader_record";

/// Slang's one name for the uniform parameters of every entry point.
pub(crate) const SLANG_PARAMETERS: &str = "entryPointParams";

/// The only member of a struct that Slang wraps around a buffer's contents.
pub(super) const SLANG_CONTENTS: &str = "__member0";

/// The start of Slang's name for the struct of a `cbuffer`.
pub(super) const SLANG_CBUFFER: &str = "SLANG_ParameterGroup_";

/// DXC's name for the block that counts the elements of an append or consume buffer.
const DXC_COUNTER: &str = "type.ACSBuffer.counter";

fn is_globals(name: &str) -> bool {
    matches!(
        name,
        "$Globals" | "$Global" | "GlobalParams" | "globalParams" | "gl_DefaultUniformBlock"
    )
}

fn without_prefix<'a>(name: &'a str, prefix: &str) -> &'a str {
    name.strip_prefix(prefix).unwrap_or(name)
}

/// The source's name for a struct.
pub(crate) fn of_struct(name: Option<&str>, language: Option<Language>) -> Option<&str> {
    let mut name = name?;
    if name == DXC_COUNTER || name.ends_with("@count") {
        return Some("Counter");
    }
    if let Some(rest) = name.strip_prefix("type.") {
        // DXC puts the kind of buffer first, as in `type.ConstantBuffer.Light`.
        name = rest.split_once('.').map_or(rest, |(_, element)| element);
    }
    let from_slang = language == Some(Language::Slang);
    if from_slang {
        // DXC leaves out the namespace of `sky.Sun`, and one source should give one name.
        name = name.rsplit_once('.').map_or(name, |(_, own)| own);
    }
    name = without_prefix(name, SLANG_CBUFFER);
    if let Some((stem, layout)) = name.rsplit_once('_') {
        if from_slang && layout == "t" && stem.starts_with("cbuffer_") {
            return None;
        }
        if matches!(layout, "std140" | "std430")
            || from_slang && matches!(layout, "natural" | "scalar" | "c")
        {
            name = stem;
        }
    }
    if is_globals(name) { Some(GLOBALS) } else { Some(name).filter(|name| !name.is_empty()) }
}

/// The name of a member of the struct `owner`. Older versions of DXC give a counter none.
pub(super) fn of_member_in(owner: Option<&str>, name: Option<&str>, index: usize) -> String {
    of_member(name.or((owner == Some(DXC_COUNTER)).then_some("counter")), index)
}

/// The source's name for a member, else one made from its index.
pub(crate) fn of_member(name: Option<&str>, index: usize) -> String {
    match name {
        None | Some(SLANG_CONTENTS) => format!("member_{index}"),
        Some("@count") => "counter".to_owned(),
        Some(name) => name.to_owned(),
    }
}

/// The source's name for a descriptor or push-constant variable.
pub(crate) fn of_variable(name: Option<&str>) -> Option<String> {
    let name = without_prefix(name?, "entryPointParams.");
    let counted = name
        .strip_prefix("counter.var.")
        .or_else(|| name.strip_suffix("@count"))
        .or_else(|| name.strip_suffix(".counter"));
    Some(match counted {
        Some(buffer) => format!("{buffer}_counter"),
        None if is_globals(name) => GLOBALS.to_owned(),
        None => name.strip_suffix(".elements").unwrap_or(name).to_owned(),
    })
}

/// The source's name for an input or an output, with its parameter's, as in `input.Pos`.
pub(crate) fn of_varying(name: &str) -> &str {
    without_prefix(without_prefix(name, "in.var."), "out.var.")
}

impl Slot {
    /// The slot as a name, as in `set1_binding2`: for what is nameless, or shares its name.
    pub fn to_name(self) -> String {
        match self.class {
            Some(class) => format!("space{}_{}{}", self.set, class.letter(), self.binding),
            None => format!("set{}_binding{}", self.set, self.binding),
        }
    }
}

/// The name of a nameless block in a descriptor heap.
pub(crate) fn of_heap_block(index: usize) -> String {
    format!("heap_block{index}")
}

/// Whether `name` is `prefix` and a number, as the names made here are.
pub(crate) fn is_numbered(name: &str, prefix: &str) -> bool {
    name.strip_prefix(prefix)
        .is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()))
}

/// Whether a member's name says nothing but its position.
pub(crate) fn is_positional(member: &str) -> bool {
    is_numbered(member, "member_")
}

/// The names of nameless specialization constants that set the size of a workgroup.
pub(crate) const WORKGROUP_AXES: [&str; 3] =
    ["workgroup_size_x", "workgroup_size_y", "workgroup_size_z"];

/// The name of any other nameless specialization constant.
pub(crate) fn of_constant(id: u32) -> String {
    format!("constant_{id}")
}

/// Whether two names differ only in case and underscores.
pub(crate) fn are_alike(a: &str, b: &str) -> bool {
    let letters = |name| str::bytes(name).filter(|&b| b != b'_').map(|b| b.to_ascii_lowercase());
    letters(a).eq(letters(b))
}
