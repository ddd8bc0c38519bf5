//! Gathers the comments on the members of structs.

use std::collections::HashSet;

use spirv_reflect_core::compile::{MemberComments, Reader};
use spirv_reflect_core::vocabulary::Language;

use crate::request::ShaderFile;

/// Those of the sources that were compiled, and of the sources that compiled files embed.
pub fn comments(files: &[Vec<ShaderFile>], reader: &mut Reader) -> MemberComments {
    let (mut comments, mut seen) = (MemberComments::default(), HashSet::new());
    for file in files.iter().flatten() {
        let Some(built) = &file.built else {
            // The languages differ only in whether comments nest, which is rare.
            for text in file.module.embedded_texts() {
                comments.add_source(&text, Language::Glsl);
            }
            continue;
        };
        let unseen = built.files.iter().filter(|path| seen.insert(*path));
        for text in unseen.filter_map(|path| reader.text(path.as_ref())) {
            comments.add_source(&text, built.recipe.language);
        }
    }
    comments
}
