//! Times the installed `shader-inspect`, or the one that the argument names, from start to exit.

use std::path::Path;
use std::process::{Command, Stdio};

use spirv_reflect_bench::{corpus, timing};

fn main() {
    let program = std::env::args_os().nth(1).unwrap_or("shader-inspect".into());
    let milliseconds = |args: &[&str], files: &[&Path]| {
        let mut command = Command::new(&program);
        command.args(args).args(files).stdout(Stdio::null());
        let fastest = timing::time(|| {
            let status =
                command.status().expect("cargo install --path spirv-reflect --features cli");
            // The corpus holds faulty shaders.
            assert!(matches!(status.code(), Some(0 | 1)), "{status}");
        });
        format!("{:.1}", fastest.as_secs_f64() * 1e3)
    };

    let mut all = corpus::load(&["spirv"], "spv");
    all.extend(corpus::load(&["dxil"], "dxil"));
    all.sort_by_key(|shader| shader.words.len());
    let (median, largest) = (&all[all.len() / 2], &all[all.len() - 1]);
    let megabytes = all.iter().map(|shader| shader.bytes().len()).sum::<usize>() / 1_000_000;
    let whole = format!("all {} files ({megabytes} MB)", all.len());

    println!("Milliseconds. `--version` takes {}.\n", milliseconds(&["--version"], &[]));
    println!("| Input | Inspect | `--json` | `check --each` | `check` |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    for (label, files) in [
        (median.label(), vec![median.path.as_path()]),
        (largest.label(), vec![largest.path.as_path()]),
        (whole, all.iter().map(|shader| shader.path.as_path()).collect()),
    ] {
        let calls: [&[&str]; 4] = [&[], &["--json"], &["check", "--each"], &["check"]];
        println!("| {label} | {} |", calls.map(|args| milliseconds(args, &files)).join(" | "));
    }
}
