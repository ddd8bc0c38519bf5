//! A folder of sources to compile.

use std::fs;
use std::path::PathBuf;

use spirv_reflect::compile::{CompileError, Compiled, Compilers, FileName, Options, Recipe, Tool};
use spirv_reflect::{Module, Value};

pub struct Folder {
    root: tempfile::TempDir,
    pub compilers: Compilers,
}

impl Folder {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let root = tempfile::Builder::new().prefix("größe #1 $x ").tempdir().unwrap();
        let cache = Some(root.path().join("cache"));
        let folder = Self { root, compilers: Compilers { cache, ..Compilers::from_environment() } };
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// Makes GLSL go to this one of its two compilers.
    pub fn with(mut self, tool: Tool) -> Self {
        self.compilers.named = vec![(tool, tool.to_string().into())];
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn text_path(&self, name: &str) -> String {
        self.path(name).to_str().unwrap().to_owned()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Puts a shell script in the place of glslc.
    #[cfg(unix)]
    pub fn fake_glslc(&mut self, script: &str) {
        // A child writes it: a file that this process has open cannot be run, and another test's
        // fork would keep it open.
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#;
        let mut shell = std::process::Command::new("sh");
        assert!(
            shell.args(["-c", write, &self.text_path("glslc"), script]).status().unwrap().success()
        );
        self.compilers.named = vec![(Tool::Glslc, self.path("glslc"))];
    }

    pub fn compile_all(
        &self,
        names: &[&str],
        options: Options,
    ) -> Vec<Result<Compiled, CompileError>> {
        let paths: Vec<_> = names.iter().map(|name| self.text_path(name)).collect();
        let recipes = paths.iter().map(|path| Recipe {
            path,
            language: FileName::of(path).language.unwrap(),
            entry: None,
            options,
        });
        self.compilers.compile(&recipes.collect::<Vec<_>>())
    }

    #[track_caller]
    pub fn compile(&self, name: &str, options: Options) -> Compiled {
        self.compile_all(&[name], options).remove(0).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    pub fn refusal(&self, name: &str, options: Options) -> String {
        self.compile_all(&[name], options).remove(0).unwrap_err().to_string()
    }

    /// The files that were read, from the folder's root.
    pub fn files(&self, compiled: &Compiled) -> Vec<String> {
        let root = self.root.path().canonicalize().unwrap();
        let relative = |path: &PathBuf| {
            path.canonicalize()
                .unwrap()
                .strip_prefix(&root)
                .unwrap()
                .to_str()
                .unwrap()
                .replace('\\', "/")
        };
        let mut files: Vec<_> = compiled.files.iter().map(relative).collect();
        files[1..].sort();
        files
    }
}

pub fn module(compiled: &Compiled) -> Module {
    Module::from_bytes(&compiled.code).unwrap()
}

pub fn workgroup_x(compiled: &Compiled) -> u32 {
    module(compiled).entry_points().next().unwrap().workgroup_size().unwrap().size[0]
}

pub fn constants(compiled: &Compiled) -> Vec<(&str, Value)> {
    compiled.constants.iter().map(|it| (&*it.name, it.scalar.decode(it.bits))).collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} in\n{text}");
}
