//! Paths resolve to the bytes of the generated structs, or to an error that says why not.

use std::mem::offset_of;

use spirv_reflect::by_name::{PathErrorKind, Place};
use spirv_reflect::link::{Program, Setting, Source};
use spirv_reflect::{Language, Module, RowMajor, TooShort, include_shader};
use spirv_reflect_tests::files;

include_shader!(mod shader = "fixtures/gpu/by-name.comp.spv");

fn link(fixture: &str, settings: &[Setting]) -> Program {
    let module = Module::from_path(files::fixture(fixture)).unwrap();
    Program::link(&[Source { name: fixture, module: &module }], settings).unwrap()
}

fn program() -> Program {
    link("gpu/by-name.comp.spv", &[])
}

#[test]
fn writes_change_the_bytes_that_the_generated_fields_do() {
    let program = program();
    let scene = Place::block(&program, "scene").unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut typed: shader::Scene = bytemuck::zeroed();
    // Not zeros, so that a write to padding shows.
    bytemuck::bytes_of_mut(&mut typed).fill(0x11);
    let mut bytes = shader::bindings::SCENE.bytes(&typed).to_vec();
    macro_rules! write_both {
        ($path:literal, $value:expr, $field:expr) => {{
            let handle = scene.handle(&format!($path)).unwrap();
            handle.write(&mut bytes, &$value).unwrap();
            assert_eq!(handle.read(&bytes), Ok($value));
            $field;
            assert_eq!(bytes, shader::bindings::SCENE.bytes(&typed), $path);
        }};
    }
    for _ in 0..200 {
        let (i, j, k) = (random.usize(..3), random.usize(..2), random.usize(..3));
        let [a, b, c] = [(); 3].map(|()| random.f32());
        write_both!("lights[{i}].color", [a, b, c], typed.lights[i].color = [a, b, c]);
        write_both!("lights[{i}].bands[{j}][{k}]", a, typed.lights[i].bands[j][k] = a);
        write_both!("corners[{j}]", [b, c], typed.corners[j] = [b, c]);
        let columns = [[a, b, c], [c, a, a], [b, b, a]];
        write_both!("turn", columns, (0..3).for_each(|n| typed.turn[n] = columns[n]));
        let rows = [[a, b], [c, a], [b, c]];
        write_both!("skew", RowMajor(rows), (0..3).for_each(|n| typed.skew[n] = rows[n]));
    }
}

#[test]
fn a_runtime_array_is_bounded_by_the_slice() {
    let program = program();
    let sparks = Place::block(&program, "sparks").unwrap();
    assert_eq!(sparks.size_for(9), shader::bindings::SPARKS.size_for(9));
    let age = sparks.handle::<u32>("items[9].age").unwrap();
    let start = shader::bindings::SPARKS.offset_of(9) + offset_of!(shader::Spark, age) as u64;
    assert_eq!(age.range(), start..start + 4);

    let mut bytes = vec![0; start as usize + 3];
    let too_short = TooShort { needed: start + 4, available: start + 3 };
    assert_eq!((age.write(&mut bytes, &!0), age.read(&bytes)), (Err(too_short), Err(too_short)));
    assert!(bytes.iter().all(|&byte| byte == 0));
    for index in [u128::from(u64::MAX / 32), 1 << 59, 1 << 64] {
        let error = sparks.at(&format!("items[{index}]")).unwrap_err();
        assert_eq!(error.kind, PathErrorKind::TooFar);
    }
}

#[test]
fn errors_name_the_place_and_the_remedy() {
    let program = program();
    let scene = Place::block(&program, "scene").unwrap();
    for (path, message) in [
        (
            "lights[2].tint",
            ", after `lights[2]`: no such name; there are `range`, `color`, `bands`",
        ),
        ("lights[3]", ", after `lights`: index 3 is past the end of an array of 3"),
        ("lights[01]", ", after `lights`: expected a name or a decimal index, as in `a[2].b`"),
        ("turn[0]", ", after `turn`: `mat3` is no array"),
        ("mode", ": `[[f32; 2]; 3]` does not fit `int`; use `i32`"),
        (
            "lights[0]",
            ": `[[f32; 2]; 3]` does not fit `Light`; name one of its members or elements",
        ),
        (
            "skew",
            ": `[[f32; 2]; 3]` does not fit `row_major mat2x3`; use `RowMajor<[[f32; 2]; 3]>`",
        ),
    ] {
        let error = scene.handle::<[[f32; 2]; 3]>(path).unwrap_err();
        assert_eq!(error.to_string(), format!("`{path}`{message}"));
    }
    assert!(scene.handle::<RowMajor<[[f32; 3]; 3]>>("turn").is_err());
    assert_eq!(
        Place::block(&program, "\x1b").unwrap_err().to_string(),
        "`\\u{1b}`: no such name; there are `scene`, `sparks`, `seen`, `push`"
    );
}

#[test]
fn a_matrix_of_an_unknown_language_is_not_guessed() {
    let first_matrix_error = |settings| {
        let program = link("matrices/stripped-row-major.spv", settings);
        let block = program.resources.iter().find_map(|it| it.block).unwrap();
        let place = Place::new(&program, block);
        let fields = program.shapes.fields(block).iter();
        let mut errors = fields.filter_map(|it| place.handle::<u8>(&it.name).err());
        errors.find(|error| error.kind == PathErrorKind::UnknownMatrixOrder)
    };
    assert!(first_matrix_error(&[]).is_some());
    assert_eq!(first_matrix_error(&[Setting::Language(Language::Hlsl)]), None);
}

#[test]
fn any_text_resolves_within_the_block_or_is_refused() {
    const PIECES: [&str; 14] = [
        "lights",
        ".bands",
        ".color",
        "[1]",
        "[2]",
        "[",
        "]",
        ".",
        "0",
        "-",
        "+",
        "é",
        " ",
        "99999999999999999999",
    ];
    let program = program();
    let scene = Place::block(&program, "scene").unwrap();
    let (mut random, mut found) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..20_000 {
        let mut path = String::from(if random.bool() { "lights" } else { "" });
        path.extend((0..random.usize(1..5)).map(|_| PIECES[random.usize(..PIECES.len())]));
        match scene.at(&path) {
            Ok(place) => {
                assert!(place.offset() + place.size_for(0) <= scene.size_for(0), "{path}");
                found += 1;
            }
            Err(error) => {
                assert!(path.is_char_boundary(error.resolved) && error.to_string().contains(&path));
                assert!(scene.at(&path[..error.resolved]).is_ok(), "{path}");
            }
        }
    }
    assert!(found > 100);
}

#[test]
fn a_block_that_is_one_bare_value_has_the_empty_path() {
    let program = link("names/naga-values.spv", &[]);
    let block = |name| Place::block(&program, name).unwrap();
    // The sizes are those of WGSL's table of alignments and sizes.
    assert_eq!(block("time").handle::<f32>("").unwrap().range(), 0..4);
    assert_eq!(block("tint").handle::<[f32; 4]>("").unwrap().range(), 0..16);
    assert_eq!(block("view").handle::<[[f32; 4]; 4]>("").unwrap().range(), 0..64);
    assert_eq!(block("warp").handle::<[[f32; 2]; 3]>("").unwrap().range(), 0..24);
    assert_eq!(block("palette").handle::<[f32; 4]>("[2]").unwrap().range(), 32..48);
}
