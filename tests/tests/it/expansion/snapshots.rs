//! Keeps the generated source of a few shaders in `tests/snapshots`, so that a change to it shows
//! in review. `SNAPSHOTS=overwrite cargo test --test it -- expansion::` writes them anew.

use spirv_reflect::__private::generated_source;
use spirv_reflect_tests::files::workspace;
use spirv_reflect_tests::pretty;

fn compare(name: &str, source: &str) {
    let path = workspace().join("tests/snapshots").join(name).with_extension("rs");
    // Paths are string literals, so their backslashes are doubled. They go first, as their length
    // would decide where lines break.
    let source = source
        .replace(&env!("CARGO_MANIFEST_DIR").replace('\\', r"\\"), "$CRATE")
        .replace(r"\\", "/");
    let source = pretty(&source);
    if std::env::var_os("SNAPSHOTS").is_some_and(|mode| mode == "overwrite") {
        std::fs::write(&path, &source).unwrap();
    }
    let kept = std::fs::read_to_string(&path).unwrap();
    assert!(kept.lines().eq(source.lines()), "{} differs from\n{source}", path.display());
}

#[test]
fn generated_source_is_as_reviewed() {
    compare("uniform", generated_source!(facade "fixtures/spirv/vec3-packing.spv"));
    compare("addresses", generated_source!(facade "fixtures/spirv/address-cycle.spv"));
    compare("matrices", generated_source!(facade "fixtures/spirv/hlsl-matrix-flip.spv"));
    compare(
        "own-type",
        generated_source!(facade "fixtures/spirv/struct-tail-padding.spv", types(Spark = crate::Spark)),
    );
    compare(
        "group",
        generated_source! {
            facade mod scene {
                mod mesh = ["fixtures/macro/mesh.vert.spv", "fixtures/macro/mesh.frag.spv"], vertex(Vertex = 0..4, Instance = 4..);
                mod cull = "fixtures/macro/cull.comp.spv";
            },
            shared(set 0), math = glam
        },
    );
}
