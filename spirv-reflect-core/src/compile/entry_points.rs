//! Finds the entry points of a source, and their stages.

use std::collections::HashSet;

use super::error::CompileErrorKind;
use super::inputs::{Inputs, Reader};
use super::recipe::Recipe;
use super::stage_names::{FileName, STAGE_FLAG, stage_called, stage_of_function};
use super::tokens::{Token, Tokens, outermost};
use crate::vocabulary::{Language, Stage};

/// A function at the top level of an HLSL or Slang source.
struct Function {
    name: String,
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

fn functions<'t>(tokens: &Tokens<'t>) -> Vec<Function> {
    let can_compute = sizes_compute_workgroup(tokens);
    // `[numthreads]` itself, or a macro for it.
    let defines =
        tokens.directives.iter().filter(|line| line.iter().any(|it| it.text == "numthreads"));
    let thread_counts: HashSet<&str> = defines
        .filter_map(|line| Some(line.get(1)?.text))
        .chain(["numthreads", "NumThreads"])
        .collect();
    let function = |head: &[Token<'t>]| {
        let opens = |index: usize| head.get(index + 1).is_some_and(|next| next.text == "(");
        // Earlier ones are macros for attributes.
        let (at, name) =
            outermost(head).filter(|&(index, token)| token.is_word() && opens(index)).last()?;
        let attributes = &head[..at];
        let marked = attributes
            .array_windows()
            .find(|[word, open, _]| (word.text, open.text) == ("shader", "("));
        Some(Function {
            name: name.text.to_owned(),
            marked: marked.and_then(|[.., stage]| stage_called(stage.text.trim_matches('"'))),
            computes: can_compute && attributes.iter().any(|it| thread_counts.contains(it.text)),
        })
    };
    let has_body = |head: &&[Token]| head.last().is_some_and(|last| last.text != ";");
    tokens.declarations().into_iter().filter(has_body).filter_map(function).collect()
}

/// The functions of a source and of what it includes, unless it has a plain `main` of its own.
fn all_functions(inputs: &Inputs, language: Language) -> Vec<Function> {
    let text = inputs.source().text();
    let mut all = functions(&Tokens::of(&text, language));
    let has_main = all.iter().any(|it| it.name == "main" && it.marked.is_none());
    // What Slang imports has entry points of its own.
    if !has_main && text.contains("#include") {
        for file in &inputs.files[1..] {
            all.extend(functions(&Tokens::of(&file.text(), language)));
        }
    }
    all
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
pub fn has_entry_point(recipe: &Recipe, reader: &mut Reader) -> bool {
    // Compiling it will tell what is wrong.
    let Ok(inputs) = Inputs::of(recipe, reader) else { return true };
    let (language, text) = (recipe.language, inputs.source().text());
    let tokens = Tokens::of(&text, language);
    let is_named = FileName::of(recipe.path).stage.is_some();
    match language {
        Language::Glsl => {
            let computes = sizes_compute_workgroup(&tokens) && mentions(&tokens, &["version"]);
            is_named || computes || !pragma_stages(&tokens).is_empty()
        }
        Language::Hlsl | Language::Slang => {
            is_named
                || all_functions(&inputs, language)
                    .iter()
                    .any(|it| it.marked.is_some() || it.computes || it.name == "main")
        }
        Language::Wgsl => tokens
            .code
            .array_windows()
            .any(|[at, word]| at.text == "@" && stage_called(word.text).is_some()),
    }
}

/// The [`Recipe::entry`] of each build that a source needs. `wanted` names the entry points to
/// keep, and is empty to keep all.
///
/// Direct3D takes a file for each stage but those of ray tracing. So does DXC's SPIR-V, since in a
/// library it numbers the inputs of all entry points in one run, and the stages would not meet.
///
/// The list may name a function that is under a false `#if`: see [`CompileErrorKind::lacks_entry_point`].
pub fn builds_of(recipe: &Recipe, wanted: &[&str], reader: &mut Reader) -> Vec<Option<String>> {
    let language = recipe.language;
    if !matches!(language, Language::Hlsl | Language::Slang) {
        return vec![None];
    }
    let inputs = Inputs::of(recipe, reader);
    let functions = inputs.map(|inputs| all_functions(&inputs, language)).unwrap_or_default();
    let any_marked = functions.iter().any(|function| function.marked.is_some());
    let has_main = functions.iter().any(|function| function.name == "main");
    let named: HashSet<&str> = wanted.iter().copied().collect();
    let is_entry = |function: &&Function| match wanted {
        [] if any_marked => function.marked.is_some(),
        [] => function.computes && !has_main,
        _ => named.contains(&*function.name),
    };
    let splits = language == Language::Hlsl || recipe.options.is_dxil();
    let (mut builds, mut seen) = (Vec::new(), HashSet::new());
    for function in functions.iter().filter(is_entry) {
        let in_library = function.marked.is_some_and(|it| !splits || it.is_ray_tracing());
        let build = (!in_library).then(|| function.name.clone());
        if seen.insert(build.clone()) {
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
    pub fn of(recipe: &Recipe<'a>, inputs: &Inputs) -> Result<Self, CompileErrorKind> {
        let text = inputs.source().text();
        let tokens = Tokens::of(&text, recipe.language);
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
            let functions = all_functions(inputs, recipe.language);
            let declared: Vec<Stage> = functions.iter().filter_map(|it| it.marked).collect();
            let own = functions.iter().find(|function| function.name == name);
            let implied = own.filter(|it| it.computes).map(|_| Stage::Compute);
            let stage = own.and_then(|it| it.marked).or(named).or(implied);
            let stage = stage.or_else(|| stage_of_function(name));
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
