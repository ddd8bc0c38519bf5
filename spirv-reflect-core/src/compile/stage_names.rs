//! The words for stages in file names, attributes, flags and the names of functions.

use std::path::Path;

use crate::vocabulary::{Language, Stage};

/// The words for each stage in file names, attributes and pragmas. The first is GLSL's extension.
const STAGE_WORDS: [(Stage, &[&str]); 14] = [
    (Stage::Vertex, &["vert", "vs", "vsh", "vertex"]),
    (Stage::TessellationControl, &["tesc", "hs", "hull", "tesscontrol"]),
    (Stage::TessellationEvaluation, &["tese", "ds", "domain", "tesseval"]),
    (Stage::Geometry, &["geom", "gs", "geometry"]),
    (Stage::Fragment, &["frag", "ps", "fs", "fsh", "pixel", "fragment"]),
    (Stage::Compute, &["comp", "cs", "compute"]),
    (Stage::Task, &["task", "as", "amplification"]),
    (Stage::Mesh, &["mesh", "ms"]),
    (Stage::RayGeneration, &["rgen", "raygen", "raygeneration"]),
    (Stage::AnyHit, &["rahit", "anyhit"]),
    (Stage::ClosestHit, &["rchit", "closesthit", "closest"]),
    (Stage::Miss, &["rmiss", "miss"]),
    (Stage::Intersection, &["rint", "intersection", "intersect"]),
    (Stage::Callable, &["rcall", "callable"]),
];

/// The endings that HLSL's users join with an underscore, as in `blur_ps.hlsl`. Other words for
/// stages are too often part of a name, as in `skin_mesh.hlsl`.
const UNDERSCORED: [&str; 6] = ["vs", "hs", "ds", "gs", "ps", "cs"];

/// glslc's flag for the stage, which stands in for a file's name with every compiler.
pub(super) const STAGE_FLAG: &str = "-fshader-stage=";

pub(super) fn stage_called(word: &str) -> Option<Stage> {
    let is_word = |known: &&str| known.eq_ignore_ascii_case(word);
    STAGE_WORDS.iter().find(|(_, words)| words.iter().any(is_word)).map(|&(stage, _)| stage)
}

/// The word for a stage that glslc and glslang take.
pub(super) fn glsl_word(stage: Stage) -> &'static str {
    STAGE_WORDS.iter().find(|known| known.0 == stage).map_or("", |(_, words)| words[0])
}

/// What the name of a shader's file tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileName<'a> {
    /// The name without its stage and its language: `blur` for `blur.vs.hlsl`.
    pub stem: &'a str,
    /// The stage, as in `a.vert`, `a.vert.glsl`, `a.vs.hlsl` and `a_vs.hlsl`.
    pub stage: Option<Stage>,
    /// The language. A stage alone stands for GLSL.
    pub language: Option<Language>,
}

impl<'a> FileName<'a> {
    /// Reads the last part of a path.
    pub fn of(path: &'a str) -> Self {
        let name = Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path);
        let (rest, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let language = match &*extension.to_ascii_lowercase() {
            "glsl" => Language::Glsl,
            "hlsl" => Language::Hlsl,
            "slang" => Language::Slang,
            "wgsl" => Language::Wgsl,
            _ => {
                let stage = stage_called(extension);
                let stem = if stage.is_some() { rest } else { name };
                return Self { stem, stage, language: stage.map(|_| Language::Glsl) };
            }
        };
        let dotted = rest.rsplit_once('.').filter(|(_, word)| stage_called(word).is_some());
        let underscored = || rest.rsplit_once('_').filter(|(_, word)| UNDERSCORED.contains(word));
        let (stem, word) = dotted.or_else(underscored).unwrap_or((rest, ""));
        Self { stem, stage: stage_called(word), language: Some(language) }
    }
}

/// The stage in a name such as `VSMain`, `ps_main`, `MainCS` or `blur_cs`.
pub(super) fn stage_of_function(name: &str) -> Option<Stage> {
    let word = UNDERSCORED.into_iter().find(|word| {
        let capitals = word.to_uppercase();
        let is_part = name.split('_').any(|part| part.eq_ignore_ascii_case(word));
        let rest = name.strip_prefix(&capitals).or(name.strip_prefix(word));
        is_part
            || name.ends_with(&capitals)
            || rest.is_some_and(|it| it.starts_with(char::is_uppercase))
    });
    stage_called(word?)
}
