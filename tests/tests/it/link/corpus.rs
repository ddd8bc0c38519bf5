//! Links real shaders.

use std::path::{Path, PathBuf};

use spirv_reflect::link::{LinkErrorKind, Setting, Unit};
use spirv_reflect::shape::MemberFault;
use spirv_reflect::{Group, relink};
use spirv_reflect_tests::{files, tools};

use crate::link::support::*;

fn examples() -> PathBuf {
    files::corpus().join("spirv/vulkan-examples")
}

/// Whether the reference answer beside a module bears out a refusal.
fn is_justified(path: &Path, refusal: &LinkErrorKind) -> bool {
    let Ok(answer) = std::fs::read(path.with_extension("spv.json")) else { return false };
    let answer: serde_json::Value = serde_json::from_slice(&answer).unwrap();
    match refusal {
        LinkErrorKind::Member { fault, .. } => {
            matches!(**fault, MemberFault::Missing(_)) && answer["valid"] == false
        }
        LinkErrorKind::OpenGl { .. } => answer["valid"] == false,
        LinkErrorKind::TwoKinds { slot, .. } => {
            let bindings = answer["bindings"].as_array().unwrap().iter();
            let there =
                bindings.filter(|it| it["set"] == slot.set && it["binding"] == slot.binding);
            Vec::from_iter(there).windows(2).any(|pair| pair[0]["kind"] != pair[1]["kind"])
        }
        _ => false,
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_module_links_alone_or_is_refused_for_a_known_fault() {
    let mut surprises = Vec::new();
    let paths = [".spv", ".dxil"].map(|ending| files::find(&files::corpus(), ending)).concat();
    for path in &paths {
        let shader = file(path);
        let errors = alone(&shader, &[]).err().map_or(Vec::new(), |errors| errors.0);
        if let Some(error) = errors.first() {
            println!("refused: {error}");
        }
        let layout_errors = shader.module.layout().err().map_or(Vec::new(), |errors| errors.0);
        assert!(layout_errors.iter().all(|it| !matches!(it.kind, LinkErrorKind::Member { .. })));
        for error in errors.iter().chain(&layout_errors) {
            if !is_justified(path, &error.kind) {
                surprises.push(format!("{}: {error}", path.display()));
            }
        }
    }
    assert!(!paths.is_empty() && surprises.is_empty(), "{}", surprises.join("\n"));
}

#[test]
#[ignore = "needs the corpus"]
fn every_example_pipeline_links() {
    let (mut linked, mut surprises) = (0, Vec::new());
    for vertex in files::find(&examples(), ".vert.spv") {
        let stem = vertex.to_str().unwrap().trim_end_matches(".vert.spv");
        let stage = |stage: &str| {
            Some(PathBuf::from(format!("{stem}.{stage}.spv"))).filter(|path| path.exists())
        };
        if stage("frag").is_none() {
            continue;
        }
        let mut paths =
            Vec::from_iter(["vert", "tesc", "tese", "frag"].into_iter().filter_map(stage));
        let middle: &[&str] = match stem {
            _ if stem.ends_with("displacement/base") => {
                &["displacement.tesc.spv", "displacement.tese.spv"]
            }
            _ if stem.ends_with("viewportarray/scene") => &["multiview.geom.spv"],
            _ => &[],
        };
        let link = |paths: &[PathBuf]| {
            let shaders = Vec::from_iter(paths.iter().map(|path| file(path)));
            pipeline(&Vec::from_iter(&shaders), &[])
        };
        if !middle.is_empty() && link(&paths).is_ok() {
            surprises.push(format!("{stem} links without its middle stages"));
        }
        paths.extend(middle.iter().map(|name| vertex.with_file_name(name)));
        match link(&paths) {
            Ok(_) => linked += 1,
            Err(errors) => surprises.push(format!("{stem}: {errors}")),
        }
    }
    println!("{linked} pipelines link");
    assert!(linked > 0 && surprises.is_empty(), "{}", surprises.join("\n"));
}

#[test]
#[ignore = "needs the corpus"]
fn kernels_that_declare_parts_of_a_block_share_one_struct() {
    let kernel = |name: &str| file(&examples().join("glsl/computenbody").join(name));
    let kernels = [&kernel("particle_integrate.comp.spv"), &kernel("particle_calculate.comp.spv")];
    let named_ubo = |group: &Group| {
        Vec::from_iter(structs(group).into_iter().filter(|it| it.starts_with("UBO ")))
    };
    assert_eq!(named_ubo(&group(&kernels, &[]).unwrap()).len(), 2);
    assert_eq!(
        named_ubo(&group(&kernels, &[Setting::SharedSet(0)]).unwrap()),
        [
            "UBO { deltaT@0: float, particleCount@4: int, gravity@8: float, power@12: float, soften@16: float }"
        ]
    );
}

#[test]
#[ignore = "needs the corpus"]
fn three_languages_give_the_same_names() {
    for language in ["glsl", "hlsl", "slang"] {
        let path = examples().join(language).join("triangle/triangle.vert.spv");
        let group = alone(&file(&path), &[]).unwrap();
        assert_eq!(resources(&group), ["ubo: UBO"], "{language}");
        let expected =
            "UBO { projectionMatrix@0: mat4, modelMatrix@64: mat4, viewMatrix@128: mat4 }";
        assert_eq!(structs(&group), [expected], "{language}");
    }
}

#[test]
#[ignore = "needs the corpus and SPIRV-Tools"]
fn rewritten_code_is_as_valid_as_the_original() {
    let args = ["--target-env", "vulkan1.4", "--scalar-block-layout"];
    let mut validated = 0;
    for path in files::find(&files::corpus(), ".spv") {
        let Ok(group) = alone(&file(&path), &[]) else { continue };
        if let Some(words) = &group.members[0].rewritten[0]
            && tools::validate(&files::read(&path), &args).is_ok()
        {
            let verdict = tools::validate(spirv_reflect::bytemuck::cast_slice(words), &args);
            assert_eq!(verdict, Ok(()), "{}", path.display());
            validated += 1;
        }
    }
    assert!(validated > 0);
}

#[test]
#[ignore = "needs the corpus and SPIRV-Tools"]
fn a_module_reloads_as_itself_and_stripped() {
    let mut surprises = Vec::new();
    for path in files::find(&files::corpus(), ".spv") {
        let named = file(&path);
        let Ok(group) = alone(&named, &[]) else { continue };
        let has_blocks = group.shapes.iter().len() > 0;
        let stripped = (has_blocks && path.starts_with(examples())).then(|| named.stripped());
        let old = [Unit { sources: &[named.source()], pipeline: false, settings: &[] }];
        for new in stripped.iter().chain([&named]) {
            if let Err(error) = relink(&old, &[], 0, &[new.source()]) {
                surprises.push(format!("{}: {error}", path.display()));
            }
        }
    }
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}
