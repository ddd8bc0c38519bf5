//! Which files are read, under names and encodings as users have them.

use std::path::PathBuf;

use spirv_reflect::compile::{Escaping, Options, Tool, prerequisites};

use crate::sources::folder::{Folder, assert_has, module, workgroup_x};

const GLSL: &str = "#version 450\n#include \"near by.h\"\nlayout(local_size_x = NEAR + FAR + GIVEN) in;\nvoid main() {}\n";
const HLSL: &str =
    "#include \"near by.h\"\n[numthreads(NEAR + FAR + GIVEN, 1, 1)] void main() {}\n";

#[test]
#[ignore = "needs the shader compilers"]
fn every_compiler_takes_awkward_files_and_tells_which_it_read() {
    let builds = [
        (Tool::Glslc, "-é a.comp", GLSL),
        (Tool::Glslang, "-é a.comp", GLSL),
        (Tool::Dxc, "-é a.cs.hlsl", HLSL),
        (Tool::Slangc, "-é a.cs.slang", HLSL),
    ];
    for (tool, name, source) in builds {
        for (mark, line_end) in [("", "\n"), ("\u{feff}", "\r\n")] {
            let saved = |text: &str| mark.to_owned() + &text.replace('\n', line_end);
            let near =
                "#define NEAR 1\n#include \"deep/far.h\"\n#if 0\n#include \"unread.h\"\n#endif\n";
            let folder = Folder::new(&[
                (name, &saved(source)),
                ("near by.h", &saved(near)),
                ("unread.h", ""),
                ("-lib/deep/far.h", &saved("#include \"../../last.h\"\n")),
                ("last.h", &saved("#define FAR 20\n")),
            ])
            .with(tool);
            let library = folder.text_path("-lib");
            let options = Options {
                defines: &[("GIVEN", Some("(2 * 50)"))],
                include_dirs: &[&library],
                ..Options::DEFAULT
            };
            let compiled = folder.compile(name, options);
            assert_eq!(workgroup_x(&compiled), 121, "{tool}");
            assert_eq!(
                folder.files(&compiled),
                [name, "-lib/deep/far.h", "last.h", "near by.h"],
                "{tool}"
            );
            let root = folder.text_path("");
            assert!(!compiled.code.windows(root.len()).any(|it| it == root.as_bytes()), "{tool}");

            folder.write("last.h", &saved("#define FAR 20\n\nint wrong = missing_name;\n"));
            let refusal = folder.refusal(name, options);
            assert_has(&refusal, &["last.h:3", "missing_name"]);
            assert!(!refusal.contains("spirv-reflect-"), "{refusal}");
        }
    }
}

#[test]
#[ignore = "needs the shader compilers"]
fn slang_imports_are_listed() {
    let folder = Folder::new(&[
        (
            "a.slang",
            "import lib.tile_size;\n[shader(\"compute\")] [numthreads(TILE, 1, 1)] void run() {}",
        ),
        ("lib/tile-size.slang", "module tile_size;\npublic static const uint TILE = 16;"),
    ]);
    let compiled = folder.compile("a.slang", Options::DEFAULT);
    assert_eq!(folder.files(&compiled), ["a.slang", "lib/tile-size.slang"]);
    assert_eq!(module(&compiled).entry_points().next().unwrap().name(), "run");
    folder.write("lib/tile-size.slang", "module tile_size;\npublic static const uint TILE = 8;");
    assert_eq!(workgroup_x(&folder.compile("a.slang", Options::DEFAULT)), 8);
}

#[test]
#[ignore = "needs the shader compilers"]
fn optimizing_changes_the_code_and_not_the_interface() {
    let glsl = "#version 450\nlayout(binding = 3) uniform Idle { float x; } idle;\nvoid main() {}";
    let hlsl =
        "[[vk::binding(3)]] StructuredBuffer<float> idle;\n[numthreads(1, 1, 1)] void main() {}";
    for (name, source, flag) in
        [("a.comp", glsl, "-O"), ("a.hlsl", hlsl, "-O3"), ("a.slang", hlsl, "-O2")]
    {
        let folder = Folder::new(&[(name, source)]);
        let plain = folder.compile(name, Options::DEFAULT);
        let optimized = folder.compile(name, Options { flags: &[flag], ..Options::DEFAULT });
        assert_eq!(
            module(&plain).bindings().next().unwrap().variable().name(),
            Some("idle"),
            "{name}"
        );
        assert_eq!((&plain.code, &plain.optimized), (&optimized.code, &None), "{name}");
        let code = spirv_reflect::Module::from_bytes(&optimized.optimized.unwrap()).unwrap();
        assert!(code.bindings().next().is_none(), "{name}");
    }
}

#[test]
#[ignore = "needs the shader compilers"]
fn files_that_share_a_process_keep_their_own_results() {
    let source =
        |size: usize| format!("#version 450\nlayout(local_size_x = {size}) in;\nvoid main() {{}}");
    let names = ["a.comp", "b.comp.glsl", "c.cs", "other/a.comp", "d.comp", "e.comp", "f.comp"];
    let folder = Folder::new(&[]);
    names.iter().zip(1..).for_each(|(name, size)| folder.write(name, &source(size)));
    folder.write("e.comp", "#version 450\nvoid main() { fault_in_e; }");
    folder.write("f.comp", "#version 450\nvoid main() { fault_in_f; }");
    let results = folder.compile_all(&names, Options::DEFAULT);
    let sizes: Vec<_> = results[..5].iter().map(|it| workgroup_x(it.as_ref().unwrap())).collect();
    assert_eq!(sizes, [1, 2, 3, 4, 5]);
    let [e, f] = [5, 6].map(|index| results[index].as_ref().unwrap_err().to_string());
    assert!(
        e.contains("fault_in_e") && !e.contains("fault_in_f") && f.contains("f.comp:2"),
        "{e}\n{f}"
    );
}

/// The rules are as glslc 2026.3, glslang 16.6, DXC 1.8 and Slang 2026.12 wrote them.
#[test]
#[cfg(unix)]
fn make_rules_are_read_in_each_compilers_spelling() {
    let expected = Some(["/a b/t.vert", "/a b/inc #$é/h h.glsl"].map(PathBuf::from).to_vec());
    for (rule, escaping) in [
        ("t.spv: /a b/t.vert /a b/inc #$é/h h.glsl\n", Escaping::None),
        ("/a b/t.vert: /a b/t.vert \\\n /a b/inc #$é/h h.glsl\n", Escaping::None),
        ("g.spv: /a\\ b/t.vert /a\\ b/inc\\ \\#$$é/h\\ h.glsl\n", Escaping::Make),
        ("g.spv: /a\\ b/t.vert \\\r\n /a\\ b/inc\\ \\#$$é/h\\ h.glsl\r\n", Escaping::Make),
    ] {
        assert_eq!(prerequisites(rule, escaping), expected, "{rule}");
    }
    for escaping in [Escaping::Make, Escaping::None] {
        assert_eq!(
            ["", "no colon /a", "a.spv:\n"].map(|rule| prerequisites(rule, escaping)),
            [None, None, None]
        );
    }
}

#[test]
#[cfg(unix)]
fn random_paths_survive_a_make_rule() {
    let alphabet: Vec<char> = "ab é#$:[]\\-.".chars().collect();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..2000 {
        let mut path = || {
            format!("/{}x", (0..6).map(|_| *random.choice(&alphabet).unwrap()).collect::<String>())
        };
        let paths = [path(), path(), path()];
        let escaped = paths.each_ref().map(|path| {
            "\\ #:[]"
                .chars()
                .fold(path.replace('$', "$$"), |path, c| path.replace(c, &format!("\\{c}")))
        });
        let expected = Some(paths.each_ref().map(PathBuf::from).to_vec());
        assert_eq!(
            prerequisites(&format!("out: {}\n", escaped.join(" ")), Escaping::Make),
            expected
        );
        assert_eq!(prerequisites(&format!("out: {}\n", paths.join(" ")), Escaping::None), expected);
    }
}
