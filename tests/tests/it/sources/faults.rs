//! Compilers that are missing or broken. Shell scripts stand in for them.

use std::time::Duration;

use spirv_reflect::compile::{Options, Tool};

use crate::sources::folder::{Folder, assert_has};

fn refusal_by(script: &str) -> String {
    let mut folder = Folder::new(&[("a.vert", "")]);
    folder.fake_glslc(script);
    folder.refusal("a.vert", Options::DEFAULT)
}

#[test]
fn a_missing_compiler_is_named_with_the_places_and_the_remedy() {
    let mut folder = Folder::new(&[("a.vert", ""), ("a.hlsl", ""), ("a.slang", "")]);
    folder.compilers.named.clear();
    folder.compilers.folders = vec![folder.path("sdk"), folder.path("bin")];
    for (name, tool, variable) in [
        ("a.vert", "glslc or glslang", "`GLSLC`"),
        ("a.hlsl", "dxc", "`DXC`"),
        ("a.slang", "slangc", "`SLANGC`"),
    ] {
        let parts =
            [tool, variable, "Vulkan SDK", &folder.text_path("sdk"), &folder.text_path("bin")];
        assert_has(&folder.refusal(name, Options::DEFAULT), &parts);
    }
    folder.compilers.named = vec![(Tool::Dxc, "no-such-dxc".into())];
    assert_has(&folder.refusal("a.hlsl", Options::DEFAULT), &["`DXC` is `no-such-dxc`"]);
}

#[test]
fn a_compiler_that_crashes_or_writes_nothing_is_named() {
    assert_has(
        &refusal_by("echo last words; kill -KILL $$"),
        &["glslc crashed", "SIGKILL", "last words"],
    );
    assert_has(&refusal_by("exit 1"), &["glslc crashed"]);
    assert_has(&refusal_by("true"), &["glslc reported success, but wrote no shader"]);
    assert_has(&refusal_by(": > shader.out"), &["wrote no shader"]);
}

#[test]
fn a_compiler_that_hangs_is_stopped() {
    let mut folder = Folder::new(&[("a.vert", "")]);
    folder.fake_glslc("exec sleep 600");
    folder.compilers.timeout = Duration::from_millis(50);
    assert_has(
        &folder.refusal("a.vert", Options::DEFAULT),
        &["glslc did not finish in 50ms", "SHADER_COMPILER_TIMEOUT"],
    );
}

#[test]
fn messages_stay_text_and_stay_short() {
    let refusal = refusal_by(r"printf 'a\033[2Jb\n'; seq 1000; exit 1");
    assert_has(&refusal, &[r"a\u{1b}[2Jb", "and 801 more lines"]);
}

#[test]
fn definitions_and_flags_arrive_as_single_arguments() {
    let mut folder = Folder::new(&[("a.vert", "")]);
    folder.fake_glslc(r#"printf '<%s>\n' "$@"; exit 1"#);
    let options =
        Options { defines: &[("A", Some("$(b); 'c' d"))], flags: &["e  f"], ..Options::DEFAULT };
    assert_has(&folder.refusal("a.vert", options), &["<-DA=$(b); 'c' d>", "<e  f>"]);
    assert_has(
        &folder.refusal("a.vert", Options { flags: &["-Ilib"], ..Options::DEFAULT }),
        &["include_dirs"],
    );
}
