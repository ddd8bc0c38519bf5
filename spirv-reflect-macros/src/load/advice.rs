//! What to do about a path that leads to no shader. The core's remedies are for a program that
//! reads compiled files, whereas the macro also takes sources and folders.

use std::path::{Path, PathBuf};

use spirv_reflect_core::compile::FileName;
use spirv_reflect_core::model::{Content, Error, ErrorKind};
use spirv_reflect_core::vocabulary::Inert;

const HEADER_EXTENSIONS: [&str; 8] =
    ["h", "hlsli", "glsli", "glslh", "slangh", "fxh", "inc", "inl"];

/// For a path that is at none of `places`.
pub fn missing(places: &[PathBuf]) -> String {
    let source = places.iter().map(|place| place.with_extension("")).find(|source| {
        FileName::of(&source.to_string_lossy()).language.is_some() && source.is_file()
    });
    match source.as_deref().and_then(Path::file_name) {
        Some(name) => format!(
            "its source `{}` is there, so compile that, or name it and the macro will",
            Inert(&name.to_string_lossy())
        ),
        None => "a relative path starts at the crate root, or at the calling file".to_owned(),
    }
}

pub fn folder(path: &str) -> String {
    let path = Inert(path.trim_end_matches(['/', '\\']));
    format!("`{path}` is a folder; name a shader in it, or all of them with \"{path}/*\"")
}

/// Why a file that was not taken for a source is no module either.
pub fn unreadable(path: &str, bytes: &[u8], error: &Error) -> String {
    let (language, example) = match error.kind() {
        ErrorKind::Content(Content::Glsl) => ("GLSL source text", "`a.vert` or `a.vert.glsl`"),
        ErrorKind::Content(Content::Hlsl) => ("HLSL source text", "`a.hlsl`"),
        ErrorKind::Content(Content::Slang) => {
            ("Slang or HLSL source text", "`a.slang` or `a.hlsl`")
        }
        ErrorKind::Content(Content::Wgsl) => ("WGSL source text", "`a.wgsl`"),
        ErrorKind::Content(Content::Text) => ("text", "`a.vert`, `a.hlsl`, `a.slang` or `a.wgsl`"),
        _ => return error.to_string(),
    };
    let extension = Path::new(path).extension().unwrap_or_default();
    if HEADER_EXTENSIONS.iter().any(|header| extension.eq_ignore_ascii_case(header)) {
        "this is a header; name a shader that includes it, and its types and constants come along"
            .to_owned()
    } else if bytes.contains(&0) {
        format!("this is {language} in UTF-16; save it as UTF-8")
    } else {
        format!(
            "this is {language}, and the macro compiles a source by its extension; \
             name it like {example}, or name the compiler's output"
        )
    }
}
