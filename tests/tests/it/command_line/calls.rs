//! Arguments, streams and exit statuses.

use std::io::Write;
use std::process::Stdio;

use crate::command_line::{Run, all_cases, command, fixture, run, with_stdin};

#[test]
fn a_wrong_call_exits_with_2() {
    for line in [
        "",
        "--json",
        "--jsno lit.frag.spv",
        "check",
        "check --each --pipeline lit.frag.spv",
        "diff lit.frag.spv",
        "diff lit.frag.spv lit.frag.spv lit.frag.spv",
        "- -",
        "diff - -",
    ] {
        assert_eq!(run(line).exits(2).complains("Usage:").stdout, "", "{line}");
    }
    run("--help").exits(0).prints("Exit status");
    run("--version").exits(0).prints(env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_file_that_cannot_be_opened_is_a_wrong_call() {
    for verb in ["", "--json", "check", "diff lit.frag.spv"] {
        run(&format!("{verb} absent.spv")).exits(2).complains("absent.spv: there is no such file");
        run(&format!("{verb} .")).exits(2).complains("directory");
        run(&format!("{verb} lit.frag")).exits(1).complains("GLSL");
    }
}

#[test]
fn one_bad_file_does_not_hide_the_rest() {
    for verb in ["", "check"] {
        let good = run(&format!("{verb} lit.vert.spv lit.frag lit.frag.spv")).exits(1);
        good.prints("lit.vert.spv: ").prints("lit.frag.spv: ").complains("error: lit.frag: ");
    }
    run("absent.spv lit.frag lit.frag.spv").exits(2).prints("Bindings").complains("lit.frag: ");
    run("diff absent.spv lit.frag").exits(2).complains("absent.spv: ").complains("lit.frag: ");
}

#[test]
fn a_dash_reads_standard_input() {
    let piped = |line| Run::of(&mut with_stdin(line, &fixture("lit.frag.spv"))).exits(0);
    assert_eq!(piped("-").stdout, run("lit.frag.spv").stdout.replace("lit.frag.spv", "<stdin>"));
    assert_eq!(piped("--json -").json()[0]["file"], "<stdin>");
    piped("check lit.vert.spv -").prints("pipeline of lit.vert.spv, <stdin>: ok");
    piped("diff lit.frag.spv -").prints("<stdin> fits");
    Run::of(&mut with_stdin("-", b"")).exits(1).complains("<stdin>: ").complains("empty");
}

#[test]
fn endless_input_is_refused() {
    let (reader, mut writer) = std::io::pipe().unwrap();
    let feeder = std::thread::spawn(move || while writer.write_all(&[0; 1 << 16]).is_ok() {});
    Run::of(command(["-"]).stdin(reader)).exits(1).complains("64 MiB");
    feeder.join().unwrap();
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    for args in [&[][..], &["--json"], &["check", "--each"]] {
        let many = Vec::from_iter((0..600).map(|_| "lit.frag.spv"));
        let run = Run::of(command(args).args(&many).stdout(closed())).exits(0);
        assert_eq!(run.stderr, "");
    }
    let last_is_faulty = ["lit.frag.spv"; 2000].into_iter().chain(["faulty.spv"]);
    Run::of(command(["check", "--each"]).args(last_is_faulty).stdout(closed())).exits(1);
    Run::of(command(["lit.frag"]).stdout(closed()).stderr(closed())).exits(1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    for args in [&["lit.frag.spv"][..], &["--json", "lit.frag.spv"]] {
        let full = std::fs::File::create("/dev/full").unwrap();
        Run::of(command(args).stdout(full)).exits(2).complains("cannot write the output");
    }
}

#[test]
fn colour_adds_nothing_but_colour() {
    let plain = Run::of(&mut command(all_cases())).exits(0).stdout;
    assert!(!plain.contains('\x1b'));
    let forced = Run::of(command(all_cases()).env("CLICOLOR_FORCE", "1")).prints("\x1b[33m·");
    assert!(anstream::adapter::strip_str(&forced.stdout).to_string() == plain);
    Run::of(command(["--json", "lit.frag.spv"]).env("CLICOLOR_FORCE", "1")).json();
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs `script` from util-linux"]
fn a_terminal_gets_colour_unless_it_declines() {
    let in_terminal = |no_color| {
        let mut script = crate::command_line::program("script");
        script.args(["-qec", r#""$INSPECT" lit.frag.spv"#, "/dev/null"]);
        Run::of(script.env("INSPECT", &*crate::command_line::BINARY).env("NO_COLOR", no_color))
            .exits(0)
    };
    in_terminal("").prints("\x1b[32m■");
    assert!(!in_terminal("1").prints("■").stdout.contains('\x1b'));
}

#[test]
fn a_file_may_be_named_like_a_command() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["check", "diff", "help", "-x", "größe 1.spv"] {
        std::fs::write(folder.path().join(name), fixture("lit.frag.spv")).unwrap();
    }
    let run = |args: &[&str]| Run::of(command(args).current_dir(&folder)).exits(0);
    run(&["./check"]).prints("./check: SPIR-V");
    run(&["--", "diff", "-x"]).prints("diff: SPIR-V").prints("-x: SPIR-V");
    run(&["help", "check", "größe 1.spv"]).prints("check: SPIR-V").prints("größe 1.spv: SPIR-V");
    run(&["check", "check"]).prints("check: ok");
    run(&["diff", "check", "diff"]).prints("diff fits");
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_may_hold_any_bytes() {
    use std::os::unix::ffi::OsStrExt;
    let folder = tempfile::tempdir().unwrap();
    let name = std::ffi::OsStr::from_bytes(b"caf\xe9\x1b[2J\n.spv");
    std::fs::write(folder.path().join(name), fixture("lit.frag.spv")).unwrap();
    let run = |args: &[&str]| Run::of(command(args).arg(name).current_dir(&folder)).exits(0);
    run(&[]).prints("caf\u{fffd}\\u{1b}[2J\\n.spv: SPIR-V");
    run(&["check"]).prints("caf\u{fffd}\\u{1b}[2J\\n.spv: ok");
    assert_eq!(run(&["--json"]).json()[0]["file"], "caf\u{fffd}\x1b[2J\n.spv");
}
