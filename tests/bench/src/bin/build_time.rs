//! What a user's build pays for `include_shader!`, beside vulkano-shaders.
//!
//! Needs `SHADER_CORPUS`, and `SHADERC_LIB_DIR` with a `libshaderc_shared.so` in it. An argument of
//! `cold`, `check` or `sources` runs only that part. The last needs `glslc` and no corpus.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Instant, SystemTime};

const SHADERS: usize = 200;
const SOURCES: usize = 100;
const COLD_ROUNDS: usize = 3;
const CHECK_ROUNDS: usize = 11;

#[derive(Clone, Copy, Debug)]
enum Side {
    Ours,
    Vulkano,
}

/// A user's library crate. Those of one side share a build folder.
struct Crate {
    side: Side,
    folder: PathBuf,
}

impl Crate {
    fn new(side: Side, name: &str, shaders: &[PathBuf]) -> Self {
        let lines = shaders.iter().enumerate().map(|(index, path)| match side {
            Side::Ours => format!("spirv_reflect::include_shader!(pub mod s{index} = {path:?});\n"),
            Side::Vulkano => {
                let input = match path.extension().and_then(|extension| extension.to_str()) {
                    Some("frag") => "ty: \"fragment\", path",
                    _ => "bytes",
                };
                format!("pub mod s{index} {{ vulkano_shaders::shader! {{ {input}: {path:?} }} }}\n")
            }
        });
        Self::with_source(side, name, &lines.collect::<String>())
    }

    fn with_source(side: Side, name: &str, source: &str) -> Self {
        let bench = Path::new(env!("CARGO_MANIFEST_DIR"));
        let folder = bench.join(format!("target/build-time/{side:?}/{name}"));
        let dependencies = match side {
            Side::Ours => {
                format!("spirv-reflect = {{ path = {:?} }}", bench.join("../../spirv-reflect"))
            }
            Side::Vulkano => "vulkano = \"0.35\"\nvulkano-shaders = \"0.35\"".to_owned(),
        };

        let manifest = format!(
            "[package]\nname = {name:?}\nedition = \"2021\"\n[workspace]\n[dependencies]\n{dependencies}\n"
        );
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::write(folder.join("src/lib.rs"), source).unwrap();
        let user = Self { side, folder };
        user.seconds(&["fetch"]);
        user
    }

    fn target(&self) -> PathBuf {
        self.folder.with_file_name("target")
    }

    fn cargo(&self, arguments: &[&str]) -> Output {
        let mut cargo = Command::new("cargo");
        cargo.args(arguments).current_dir(&self.folder).env("CARGO_TARGET_DIR", self.target());
        cargo.output().unwrap()
    }

    fn seconds(&self, arguments: &[&str]) -> f64 {
        let start = Instant::now();
        let output = self.cargo(arguments);
        assert!(
            output.status.success(),
            "{:?}: {}",
            self.side,
            String::from_utf8_lossy(&output.stderr)
        );
        start.elapsed().as_secs_f64()
    }

    fn cold_build(&self) -> f64 {
        self.seconds(&["clean"]);
        // Cargo builds a git or registry dependency without incremental state, but not ours by path.
        self.seconds(&["build", "--config", "build.incremental=false"])
    }

    fn recheck(&self) -> f64 {
        let source = fs::File::options().append(true).open(self.folder.join("src/lib.rs")).unwrap();
        source.set_modified(SystemTime::now()).unwrap();
        self.seconds(&["check"])
    }

    /// A check for which every source must be compiled, with the dependencies already built.
    fn first_check(&self) -> f64 {
        let header = source_folder().join("common.glsl");
        fs::write(&header, fs::read_to_string(&header).unwrap() + "\n").unwrap();
        self.recheck()
    }

    fn dependency_count(&self) -> usize {
        let tree = String::from_utf8(self.cargo(&["tree", "--prefix=none"]).stdout).unwrap();
        let crates = tree.lines().skip(1).map(|line| line.split(' ').take(2).collect::<String>());
        crates.collect::<std::collections::BTreeSet<_>>().len()
    }
}

/// The median of each crate's times. The crates take turns, so that noise hits them alike.
fn medians<const N: usize>(
    crates: &[Crate; N],
    rounds: usize,
    time: fn(&Crate) -> f64,
) -> [f64; N] {
    let rounds: Vec<[f64; N]> = (0..rounds).map(|_| crates.each_ref().map(time)).collect();
    std::array::from_fn(|index| {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[index]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

/// Those of `shaders` that the peer compiles. Each is on a line of its own.
fn accepted_by_peer(mut shaders: Vec<PathBuf>) -> Vec<PathBuf> {
    loop {
        let output = Crate::new(Side::Vulkano, "probe", &shaders)
            .cargo(&["check", "--message-format=short"]);
        if output.status.success() {
            return shaders;
        }
        let messages = String::from_utf8_lossy(&output.stderr);
        let line_of =
            |message: &str| message.strip_prefix("src/lib.rs:")?.split(':').next()?.parse().ok();
        let refused: Vec<usize> = messages
            .lines()
            .filter(|message| message.contains(": error"))
            .filter_map(line_of)
            .collect();
        assert!(!refused.is_empty(), "{messages}");
        shaders = shaders
            .into_iter()
            .zip(1..)
            .filter(|(_, line)| !refused.contains(line))
            .map(|(path, _)| path)
            .collect();
    }
}

fn shaders_in(folder: &Path) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "spv")).collect()
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("target/build-time/sources")
}

/// Lit fragment shaders that share a header, each with a block and constants of its own.
fn write_sources() -> Vec<PathBuf> {
    let folder = source_folder();
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("common.glsl"), include_str!("../../shaders/common.glsl")).unwrap();
    let write = |index: usize| {
        let path = folder.join(format!("s{index}.frag"));
        fs::write(
            &path,
            include_str!("../../shaders/lit.frag").replace("NUMBER", &index.to_string()),
        )
        .unwrap();
        path
    };
    (0..SOURCES).map(write).collect()
}

fn sources() {
    let [calls, peer] = both("sources", &write_sources());
    let call =
        format!("spirv_reflect::include_shader!(pub mod all = {:?});", source_folder().join("*"));
    let crates = [Crate::with_source(Side::Ours, "folder", &call), calls, peer];
    crates.iter().for_each(|user| _ = user.recheck());
    for (what, time) in
        [("first check", Crate::first_check as fn(&Crate) -> f64), ("re-check", Crate::recheck)]
    {
        let [folder, calls, peer] = medians(&crates, COLD_ROUNDS, time);
        report(&format!("{what}, 100 sources in a folder"), [folder, peer]);
        report(&format!("{what}, 100 sources with a call each"), [calls, peer]);
    }
}

/// Many shaders as one group, and ten times as many. The peer has no groups.
fn group(shaders: &[PathBuf]) {
    for count in [SHADERS, 10 * SHADERS] {
        let members = shaders.iter().cycle().take(count).enumerate();
        let members: String =
            members.map(|(index, path)| format!("mod s{index} = {path:?};\n")).collect();
        let call = format!("spirv_reflect::include_shader!(pub mod all {{ {members} }});");
        let user = Crate::with_source(Side::Ours, "group", &call);
        user.seconds(&["clean", "--package", "group"]);
        let (first, again) = (user.recheck(), user.recheck());
        println!("a group of {count}: first check {first:.2} s, re-check {again:.2} s");
    }
}

fn both(name: &str, shaders: &[PathBuf]) -> [Crate; 2] {
    [Side::Ours, Side::Vulkano].map(|side| Crate::new(side, name, shaders))
}

fn report(what: &str, [ours, peer]: [f64; 2]) {
    println!("{what}: ours {ours:.3} s, vulkano-shaders {peer:.3} s, {:.1}x", peer / ours);
}

fn main() {
    let wanted = |part: &str| std::env::args().nth(1).is_none_or(|only| only == part);
    if wanted("sources") {
        sources();
    }
    if !wanted("cold") && !wanted("check") {
        return;
    }
    let corpus = fs::canonicalize(std::env::var_os("SHADER_CORPUS").expect("set SHADER_CORPUS"))
        .unwrap()
        .join("spirv");

    let one = both("one", &[corpus.join("vulkan-examples/glsl/triangle/triangle.vert.spv")]);
    if wanted("cold") {
        println!(
            "crates: ours {}, vulkano-shaders {}",
            one[0].dependency_count(),
            one[1].dependency_count()
        );
        report("cold debug build, 1 shader", medians(&one, COLD_ROUNDS, Crate::cold_build));
    }
    if wanted("check") {
        let accepted = accepted_by_peer(shaders_in(&corpus.join("vulkan-examples/glsl")));
        let spread: Vec<_> =
            (0..SHADERS).map(|index| accepted[index * accepted.len() / SHADERS].clone()).collect();
        report(
            "re-check, 200 shaders",
            medians(&both("many", &spread), CHECK_ROUNDS, Crate::recheck),
        );
        group(&spread);
        report("re-check, 1 shader", medians(&one, CHECK_ROUNDS, Crate::recheck));

        let largest = shaders_in(&corpus)
            .into_iter()
            .max_by_key(|path| fs::metadata(path).unwrap().len())
            .unwrap();
        let crates =
            [Crate::new(Side::Ours, "large", &[largest]), Crate::new(Side::Ours, "empty", &[])];
        let [large, empty] = medians(&crates, CHECK_ROUNDS, Crate::recheck);
        println!(
            "re-check, the largest module: {large:.3} s, of which an empty crate takes {empty:.3} s"
        );
    }
}
