//! Crates of their own workspace that use the library as an outsider does.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::files;

/// A crate that depends on `spirv-reflect` by path, and on nothing else unless it is told to.
///
/// It stays in `target/scratch/NAME` after the test, to be looked at. All share one build folder.
#[derive(Debug)]
pub struct Scratch {
    name: String,
    edition: u32,
    facade: String,
    features: Vec<String>,
    dependencies: Vec<String>,
}

/// What a cargo command did.
#[derive(Debug)]
#[must_use]
pub struct Outcome {
    pub success: bool,
    pub stdout: String,
    pub stderr: String,
}

/// The line of a manifest for [`Scratch::dependency`] that `math = glam` needs.
pub const GLAM: &str = r#"glam = { version = "0.34", features = ["bytemuck"] }"#;
/// The same for `math = nalgebra`.
pub const NALGEBRA: &str =
    r#"nalgebra = { version = "0.35", default-features = false, features = ["convert-bytemuck"] }"#;

impl Scratch {
    /// An empty crate of edition 2024. No two tests may use one name.
    pub fn new(name: &str) -> Self {
        let scratch = Self {
            name: name.into(),
            edition: 2024,
            facade: "spirv-reflect".into(),
            features: Vec::new(),
            dependencies: Vec::new(),
        };
        if scratch.folder().exists() {
            fs::remove_dir_all(scratch.folder()).expect("a removable scratch crate");
        }
        scratch
    }

    pub fn edition(self, edition: u32) -> Self {
        Self { edition, ..self }
    }

    /// Depends on `spirv-reflect` under another name.
    pub fn renamed(self, facade: &str) -> Self {
        Self { facade: facade.into(), ..self }
    }

    /// Turns on a feature of `spirv-reflect`.
    pub fn feature(mut self, feature: &str) -> Self {
        self.features.push(feature.into());
        self
    }

    /// Adds a line to `[dependencies]`.
    pub fn dependency(mut self, line: &str) -> Self {
        self.dependencies.push(line.into());
        self
    }

    /// Depends on another member of our workspace, such as `spirv-reflect-examples` in `examples`.
    pub fn member(self, package: &str, folder: &str) -> Self {
        self.dependency(&format!("{package} = {{ path = {} }}", member_path(folder)))
    }

    /// The crate's root.
    pub fn folder(&self) -> PathBuf {
        root().join(&self.name)
    }

    /// Writes or replaces a file, such as `src/main.rs`.
    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.folder().join(path);
        fs::create_dir_all(path.parent().expect("a file in the crate"))
            .and_then(|()| fs::write(&path, contents))
            .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        self
    }

    /// Runs cargo in the crate, as in `cargo(&["clippy", "--", "-Dwarnings"])`.
    pub fn cargo(&self, args: &[&str]) -> Outcome {
        // Once only: a later command must rebuild for no reason but the test's own edits.
        if !self.folder().join("Cargo.toml").exists() {
            self.write("Cargo.toml", self.manifest());
            self.write("Cargo.lock", files::read(&files::workspace().join("Cargo.lock")));
        }
        let output = Command::new(env!("CARGO"))
            .current_dir(self.folder())
            .env("CARGO_TARGET_DIR", root().join(".build"))
            .env("CARGO_TERM_COLOR", "never")
            .env("CARGO_TERM_QUIET", "true")
            .args(args)
            .output()
            .expect("cargo runs");
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Outcome {
            success: output.status.success(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    fn manifest(&self) -> String {
        let Self { name, edition, facade, features, dependencies } = self;
        let (path, dependencies) = (member_path("spirv-reflect"), dependencies.join("\n"));
        format!(
            r#"[package]
name = "{name}"
edition = "{edition}"

[workspace]
resolver = "3"

[profile.dev]
debug = false
incremental = false

[dependencies]
{facade} = {{ package = "spirv-reflect", path = {path}, features = {features:?} }}
{dependencies}
"#
        )
    }
}

impl Outcome {
    /// The standard output of a command that must succeed without a warning.
    #[track_caller]
    pub fn clean(self) -> String {
        let warned = self.stderr.lines().any(|line| line.starts_with("warning"));
        assert!(self.success && !warned, "{}\n{}", excerpt(&self.stdout), excerpt(&self.stderr));
        self.stdout
    }

    /// The messages of a command that must fail.
    #[track_caller]
    pub fn failed(self) -> String {
        assert!(!self.success, "the command should have failed\n{}", excerpt(&self.stderr));
        self.stderr
    }
}

/// One fault in the macro can repeat for every shader of the corpus.
fn excerpt(text: &str) -> &str {
    text.char_indices().nth(20_000).map_or(text, |(end, _)| &text[..end])
}

fn root() -> PathBuf {
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
    files::workspace().join(target).join("scratch")
}

/// A JSON string is a TOML string too.
fn member_path(folder: &str) -> serde_json::Value {
    files::workspace().join(folder).to_string_lossy().into()
}
