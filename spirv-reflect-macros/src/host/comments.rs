//! Adds the comments in a shader's source to the documentation of the fields.

use std::collections::HashSet;

use spirv_reflect_core::compile::MemberComments;
use spirv_reflect_core::shape::Struct;
use spirv_reflect_core::vocabulary::{Inert, Language};

use super::structs::HostStruct;
use crate::request::ShaderFile;

/// The characters of a comment that are shown.
const SHOWN: usize = 2000;

/// Those of the sources that were compiled, and of the sources that compiled files embed.
pub fn gather(files: &[Vec<ShaderFile>]) -> MemberComments {
    let (mut comments, mut seen) = (MemberComments::default(), HashSet::new());
    for file in files.iter().flatten() {
        let Some(built) = &file.built else {
            // The languages differ only in whether comments nest, which is rare.
            for text in file.module.embedded_texts() {
                comments.add_source(&text, Language::Glsl);
            }
            continue;
        };
        // A comment is not worth failing for, should a file have gone since it was compiled.
        let unseen = built.files.iter().filter(|path| seen.insert(*path));
        for bytes in unseen.filter_map(|path| std::fs::read(path).ok()) {
            comments.add_source(&String::from_utf8_lossy(&bytes), built.recipe.language);
        }
    }
    comments
}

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
