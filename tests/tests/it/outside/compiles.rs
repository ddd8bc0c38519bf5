//! Every shader of the corpus expands to code that compiles without a warning.

use spirv_reflect_tests::files;
use spirv_reflect_tests::scratch::{GLAM, NALGEBRA, Scratch};

use crate::outside::corpus::{self, Shader};
use crate::outside::reference;

const STRICT: &str = "//! Shaders.
#![no_implicit_prelude]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, clippy::pedantic)]
";

fn lint(scratch: &Scratch, facade: &str, shaders: &[Shader]) {
    scratch.write("src/lib.rs", format!("{STRICT}{}", corpus::includes(facade, shaders)));
    scratch.cargo(&["clippy"]).clean();
    println!("{} modules compile without a warning", shaders.len());
}

#[test]
#[ignore = "needs SHADER_CORPUS"]
fn spirv_with_no_other_dependency() {
    lint(&Scratch::new("corpus"), "spirv_reflect", &corpus::spirv().0);
}

#[test]
#[ignore = "needs SHADER_CORPUS"]
fn spirv_with_typed_sets_and_dxil_with_the_crate_renamed_in_edition_2021() {
    let scratch = Scratch::new("corpus-renamed")
        .renamed("shaders")
        .feature("dxil")
        .feature("ash")
        .feature("sdl3")
        .edition(2021);
    let mut shaders = corpus::spirv().0;
    shaders.extend(corpus::dxil());
    lint(&scratch, "shaders", &shaders);
}

#[test]
#[ignore = "builds a crate of its own"]
fn there_are_no_typed_sets_without_a_graphics_api() {
    let scratch = Scratch::new("no-sets");
    let shader = files::workspace().join("tests/fixtures/gpu/sets.comp.spv");
    // A generated `sets` would make that name ambiguous.
    let source = format!(
        "spirv_reflect::include_shader!(pub mod shader = {shader:?});
        pub mod own {{ pub mod sets {{ pub const ARE_OWN: bool = true; }} }}
        use {{own::*, shader::*}};
        pub const FACTS: (bool, u32) = (sets::ARE_OWN, bindings::FRAME.binding);"
    );
    scratch.write("src/lib.rs", source);
    scratch.cargo(&["check"]).clean();
}

/// `math` may ask for `language`, and for nothing else.
fn lint_with_math(math: &str, dependency: &str) {
    let scratch = Scratch::new(&format!("corpus-{math}")).dependency(dependency);
    let mut shaders = corpus::spirv().0;
    shaders.iter_mut().for_each(|shader| shader.options = format!(", math = {math}"));
    let refusals = corpus::refusals(&scratch, &shaders);
    println!("{} modules ask for `language`", refusals.len());
    for (index, message) in refusals {
        let shader = &mut shaders[index];
        assert!(message.contains("`language = "), "{}: {message}", shader.path.display());
        shader.options += ", language = hlsl";
    }
    lint(&scratch, "spirv_reflect", &shaders);
}

#[test]
#[ignore = "needs SHADER_CORPUS"]
fn spirv_with_glam() {
    lint_with_math("glam", GLAM);
}

#[test]
#[ignore = "needs SHADER_CORPUS"]
fn spirv_with_nalgebra() {
    lint_with_math("nalgebra", NALGEBRA);
}

#[test]
#[ignore = "needs SHADER_CORPUS"]
fn each_refusal_names_its_cause() {
    let shaders = corpus::spirv().1;
    let refusals = corpus::refusals(&Scratch::new("corpus-refused"), &shaders);
    for (index, Shader { path, answer, .. }) in shaders.iter().enumerate() {
        let cause = reference::cause_of_refusal(answer).unwrap();
        let message = refusals.get(&index).map_or("accepted", String::as_str);
        println!("{}: {message}", path.display());
        assert!(message.contains(&cause), "the message should say {cause:?}");
    }
}
