//! Adds the comments in a shader's source to the documentation of the fields.

use spirv_reflect_core::compile::MemberComments;
use spirv_reflect_core::shape::Struct;
use spirv_reflect_core::vocabulary::Inert;

use super::structs::HostStruct;

/// The characters of a comment that are shown.
const SHOWN: usize = 2000;

pub fn add(comments: &MemberComments, shape: &Struct, host: &mut HostStruct) {
    let names: Vec<_> = shape.fields.iter().map(|field| field.name.as_str()).collect();
    for (field, comment) in host.fields.iter_mut().zip(comments.of(&shape.name, &names)) {
        field.doc.extend(comment.map(|comment| format!(" {}", prose(comment))));
    }
}

/// Markdown that shows `text` as it is. It has one line and follows other text there, so it can
/// start no block, such as a test. The escapes rule out links, HTML and code spans.
fn prose(text: &str) -> String {
    let mut shown: String = text.chars().take(SHOWN).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    let mut prose = String::new();
    for c in Inert(&shown).to_string().chars() {
        if c.is_ascii_punctuation() && !".,;".contains(c) {
            prose.push('\\');
        }
        prose.push(c);
    }
    prose
}
