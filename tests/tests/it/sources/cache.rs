//! The cache gives no stale or half-written shader. A script that counts its runs wraps glslc.

use std::fs;

use spirv_reflect::compile::Options;

use crate::sources::folder::{Folder, workgroup_x};

const SOURCE: &str =
    "#version 450\n#include \"size.h\"\nlayout(local_size_x = SIZE) in;\nvoid main() {}";
const COUNT: &str = r#"here=$(dirname "$0"); echo >> "$here/runs""#;

/// With brackets, the definition is no named constant, and so one build is one run.
fn size(size: u32) -> String {
    format!("#define SIZE (0 + {size})\n")
}

fn counting() -> Folder {
    let mut folder = Folder::new(&[("a.comp", SOURCE), ("late/size.h", &size(1))]);
    folder.fake_glslc(&format!(r#"{COUNT}; exec glslc "$@""#));
    folder
}

/// The size that was compiled, and the runs so far.
fn build(folder: &Folder) -> (u32, usize) {
    let include_dirs = [&*folder.text_path("early"), &*folder.text_path("late")];
    let compiled =
        folder.compile("a.comp", Options { include_dirs: &include_dirs, ..Options::DEFAULT });
    (workgroup_x(&compiled), fs::read(folder.path("runs")).unwrap().len())
}

fn entries(folder: &Folder) -> Vec<std::path::PathBuf> {
    fs::read_dir(folder.path("cache")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
#[ignore = "needs the shader compilers"]
fn a_hit_starts_no_process_and_content_decides() {
    let folder = counting();
    assert_eq!([build(&folder), build(&folder)], [(1, 1), (1, 1)]);
    folder.write("a.comp", SOURCE);
    assert_eq!(build(&folder), (1, 1));

    let header = fs::File::open(folder.path("late/size.h")).unwrap();
    let time = header.metadata().unwrap().modified().unwrap();
    folder.write("late/size.h", &size(2));
    header.set_modified(time).unwrap();
    assert_eq!((build(&folder), entries(&folder).len()), ((2, 2), 1));
}

#[test]
#[ignore = "needs the shader compilers"]
fn other_arguments_miss() {
    let folder = Folder::new(&[("a.comp", SOURCE), ("size.h", "")]);
    for size in [3, 4, 3] {
        let defines = [("SIZE", Some(&*size.to_string()))];
        assert_eq!(
            workgroup_x(
                &folder.compile("a.comp", Options { defines: &defines, ..Options::DEFAULT })
            ),
            size
        );
    }
}

#[test]
#[ignore = "needs the shader compilers"]
fn a_new_header_shadows_an_old_one() {
    let folder = counting();
    assert_eq!(build(&folder), (1, 1));
    folder.write("early/size.h", &size(2));
    assert_eq!(build(&folder), (2, 2));
    folder.write("size.h", &size(3));
    assert_eq!(build(&folder), (3, 3));
    fs::remove_file(folder.path("size.h")).unwrap();
    assert_eq!(build(&folder), (2, 4));
}

#[test]
#[ignore = "needs the shader compilers"]
fn a_header_whose_name_is_computed_is_never_stale() {
    let source =
        "#define TEXT(x) #x\n#include TEXT(size.h)\n[numthreads(SIZE, 1, 1)] void main() {}";
    let folder = Folder::new(&[("a.hlsl", source)]);
    for value in [1, 2] {
        folder.write("size.h", &size(value));
        let compiled = folder.compile("a.hlsl", Options::DEFAULT);
        assert_eq!((workgroup_x(&compiled), compiled.files.len()), (value, 2));
    }
}

#[test]
#[ignore = "needs the shader compilers"]
fn a_replaced_compiler_runs_again() {
    let mut folder = counting();
    folder.write("late/size.h", "");
    for (value, runs) in [(5, 1), (6, 2)] {
        folder.fake_glslc(&format!(r#"{COUNT}; exec glslc -DSIZE={value} "$@""#));
        fs::File::open(folder.path("glslc")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        assert_eq!(build(&folder), (value, runs));
    }
}

#[test]
#[ignore = "needs the shader compilers"]
fn a_damaged_entry_is_built_again() {
    let folder = counting();
    build(&folder);
    let entry = entries(&folder).remove(0);
    let whole = fs::read(&entry).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for (damaged, runs) in
        [&[][..], &whole[..whole.len() / 2], &flipped, &vec![0; whole.len()]].into_iter().zip(2..)
    {
        fs::write(&entry, damaged).unwrap();
        assert_eq!(build(&folder), (1, runs));
    }
    fs::remove_dir_all(folder.path("cache")).unwrap();
    folder.write("cache", "a file, so that nothing can be stored");
    assert_eq!([build(&folder), build(&folder)], [(1, 6), (1, 7)]);
}

#[test]
#[ignore = "needs the shader compilers"]
fn a_killed_build_leaves_nothing_to_find() {
    let mut folder = counting();
    let dies_once = r#"glslc "$@"; [ -e "$here/died" ] && exit; : > "$here/died"; truncate -s 40 shader.out; kill -KILL $$"#;
    folder.fake_glslc(&format!("{COUNT}; {dies_once}"));
    let include_dirs = [&*folder.text_path("early"), &*folder.text_path("late")];
    assert!(
        folder
            .refusal("a.comp", Options { include_dirs: &include_dirs, ..Options::DEFAULT })
            .contains("crashed")
    );
    // What a build leaves if it is killed while it stores.
    folder.write("cache/spirv-reflect-0000000000000000", "half an entry");
    assert_eq!([build(&folder), build(&folder)], [(1, 2), (1, 2)]);
}

#[test]
#[ignore = "needs the shader compilers"]
fn an_edit_during_a_build_is_not_stored_under_the_old_content() {
    let mut folder = counting();
    let edits_once = r#"[ -e "$here/edited" ] || echo '#define SIZE (0 + 2)' | tee "$here/edited" > "$here/late/size.h""#;
    folder.fake_glslc(&format!(r#"{COUNT}; {edits_once}; exec glslc "$@""#));
    assert_eq!(build(&folder).0, 2);
    folder.write("late/size.h", &size(1));
    assert_eq!(build(&folder).0, 1);
}

#[test]
#[ignore = "needs the shader compilers"]
fn builds_at_once_each_get_a_whole_shader() {
    let folder = counting();
    for value in 1..4 {
        folder.write("late/size.h", &size(value));
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..5).for_each(|_| assert_eq!(build(&folder).0, value)));
            }
        });
    }
    assert_eq!(entries(&folder).len(), 1);
}
