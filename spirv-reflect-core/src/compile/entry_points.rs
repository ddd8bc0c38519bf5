//! Tells a source's language, stages and entry points, from its file name and its text.

use std::path::Path;

use super::error::CompileErrorKind;
use super::recipe::{Recipe, Target};
use super::tokens::{Token, Tokens, outermost};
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

fn stage_called(word: &str) -> Option<Stage> {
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

/// A function at the top level of an HLSL or Slang source.
struct Function<'t> {
    name: &'t str,
    /// What its `[shader("…")]` says.
    marked: Option<Stage>,
    /// Whether it has `[numthreads]`, in a file where that can only mean a compute shader.
    computes: bool,
}

/// Whether a word stands anywhere, also in the body of a macro.
fn mentions(tokens: &Tokens, words: &[&str]) -> bool {
    tokens.code.iter().chain(tokens.directives.iter().flatten()).any(|it| words.contains(&it.text))
}

/// Whether the source sizes a workgroup, and has no sign of the other stages that do.
fn sizes_compute_workgroup(tokens: &Tokens) -> bool {
    let meshes = [
        "outputtopology",
        "DispatchMesh",
        "GL_EXT_mesh_shader",
        "GL_NV_mesh_shader",
        "EmitMeshTasksEXT",
        "SetMeshOutputsEXT",
    ];
    mentions(tokens, &["numthreads", "NumThreads", "local_size_x", "local_size_x_id"])
        && !mentions(tokens, &meshes)
}

fn functions<'t>(tokens: &Tokens<'t>) -> Vec<Function<'t>> {
    let can_compute = sizes_compute_workgroup(tokens);
    // `[numthreads]` itself, or a macro for it.
    let defines =
        tokens.directives.iter().filter(|line| line.iter().any(|it| it.text == "numthreads"));
    let thread_counts: Vec<&str> = defines
        .filter_map(|line| Some(line.get(1)?.text))
        .chain(["numthreads", "NumThreads"])
        .collect();
    let function = |head: &[Token<'t>]| {
        let opens = |index: usize| head.get(index + 1).is_some_and(|next| next.text == "(");
        // Earlier ones are macros for attributes.
        let (at, name) =
            outermost(head).filter(|&(index, token)| token.is_word() && opens(index)).last()?;
        let attributes = &head[..at];
        let marked = attributes.windows(3).find(|it| it[0].text == "shader" && it[1].text == "(");
        Some(Function {
            name: name.text,
            marked: marked.and_then(|it| stage_called(it[2].text.trim_matches('"'))),
            computes: can_compute && attributes.iter().any(|it| thread_counts.contains(&it.text)),
        })
    };
    let has_body = |head: &&[Token]| head.last().is_some_and(|last| last.text != ";");
    tokens.declarations().into_iter().filter(has_body).filter_map(function).collect()
}

fn pragma_stages(tokens: &Tokens) -> Vec<Stage> {
    let stages = tokens.directives.iter().filter_map(|line| match line[..] {
        [pragma, kind, _, stage, ..] if (pragma.text, kind.text) == ("pragma", "shader_stage") => {
            stage_called(stage.text)
        }
        _ => None,
    });
    stages.collect()
}

/// Whether a source is a shader, and not only a header for others.
pub fn has_entry_point(path: &str, language: Language, text: &str) -> bool {
    let tokens = Tokens::of(text, language);
    let is_named = FileName::of(path).stage.is_some();
    match language {
        Language::Glsl => {
            let computes = sizes_compute_workgroup(&tokens) && mentions(&tokens, &["version"]);
            is_named || computes || !pragma_stages(&tokens).is_empty()
        }
        Language::Hlsl | Language::Slang => {
            is_named
                || functions(&tokens)
                    .iter()
                    .any(|it| it.marked.is_some() || it.computes || it.name == "main")
        }
        Language::Wgsl => {
            tokens.code.windows(2).any(|it| it[0].text == "@" && stage_called(it[1].text).is_some())
        }
    }
}

/// The [`Recipe::entry`] of each build that a source needs. `wanted` names the entry points to
/// keep, and is empty to keep all.
///
/// Direct3D takes a file for each stage but those of ray tracing. So does DXC's SPIR-V, since in a
/// library it numbers the inputs of all entry points in one run, and the stages would not meet.
pub fn builds_of<'t>(
    language: Language,
    text: &'t str,
    target: Option<Target>,
    wanted: &[&str],
) -> Vec<Option<&'t str>> {
    if !matches!(language, Language::Hlsl | Language::Slang) {
        return vec![None];
    }
    let functions = functions(&Tokens::of(text, language));
    let any_marked = functions.iter().any(|function| function.marked.is_some());
    let has_main = functions.iter().any(|function| function.name == "main");
    let is_entry = |function: &&Function| match wanted {
        [] if any_marked => function.marked.is_some(),
        [] => function.computes && !has_main,
        _ => wanted.contains(&function.name),
    };
    let splits = language == Language::Hlsl || matches!(target, Some(Target::ShaderModel6(_)));
    let mut builds = Vec::new();
    for function in functions.iter().filter(is_entry) {
        let in_library = function.marked.is_some_and(|it| !splits || it.is_ray_tracing());
        let build = (!in_library).then_some(function.name);
        if !builds.contains(&build) {
            builds.push(build);
        }
    }
    if builds.is_empty() { vec![None] } else { builds }
}

/// What the compiler is told to compile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Selection<'a> {
    /// `None` where the compiler finds the entry points and their stages in the source.
    pub entry: Option<(&'a str, Stage)>,
    /// Whether it has a mesh or ray-tracing stage, and those need SPIR-V 1.4.
    pub needs_vulkan_1_2: bool,
}

impl<'a> Selection<'a> {
    pub fn of(recipe: &Recipe<'a>, text: &str) -> Result<Self, CompileErrorKind> {
        let tokens = Tokens::of(text, recipe.language);
        let flag = recipe.options.flags.iter().rev().find_map(|it| it.strip_prefix(STAGE_FLAG));
        let named = flag.map_or(FileName::of(recipe.path).stage, stage_called);
        let name = recipe.entry.unwrap_or("main");
        let (stage, declared) = if recipe.language == Language::Glsl {
            let declared = pragma_stages(&tokens);
            // Pragmas that differ are under `#if`, which the compiler resolves.
            let agree = declared.iter().all(|stage| *stage == declared[0]);
            let implied = sizes_compute_workgroup(&tokens).then_some(Stage::Compute);
            (declared.first().copied().or(named).or(implied).filter(|_| agree), declared)
        } else {
            let functions = functions(&tokens);
            let declared: Vec<Stage> = functions.iter().filter_map(|it| it.marked).collect();
            let own = functions.iter().find(|function| function.name == name);
            let implied = own.filter(|it| it.computes).map(|_| Stage::Compute);
            let stage = own.and_then(|it| it.marked).or(named).or(implied);
            (stage.filter(|_| recipe.entry.is_some() || declared.is_empty()), declared)
        };
        // Slang looks for attributes itself, also in what the file includes.
        let is_found = !declared.is_empty() || recipe.language == Language::Slang;
        if stage.is_none() && (!is_found || recipe.entry.is_some()) {
            return Err(CompileErrorKind::NoStage(recipe.language));
        }
        let is_new = |it: &Stage| it.is_ray_tracing() || matches!(it, Stage::Task | Stage::Mesh);
        Ok(Self {
            entry: stage.map(|stage| (name, stage)),
            needs_vulkan_1_2: stage.as_ref().map_or(declared.iter().any(is_new), is_new),
        })
    }
}
