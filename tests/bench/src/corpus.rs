//! Loads the shaders to measure.

use std::path::{Path, PathBuf};

/// A compiled shader in memory.
pub struct Shader {
    pub path: PathBuf,
    pub words: Vec<u32>,
}

impl Shader {
    pub fn bytes(&self) -> &[u8] {
        spirv_reflect::bytemuck::cast_slice(&self.words)
    }

    /// The file's name and size.
    pub fn label(&self) -> String {
        format!("{} ({} KB)", self.path.file_name().unwrap().display(), self.bytes().len() / 1000)
    }
}

/// The shaders in these folders of the corpus. A relative corpus counts from the workspace root.
pub fn load(folders: &[&str], extension: &str) -> Vec<Shader> {
    let corpus = std::env::var_os("SHADER_CORPUS").expect("set SHADER_CORPUS to the corpus folder");
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(corpus);
    let entries = folders
        .iter()
        .flat_map(|folder| walkdir::WalkDir::new(corpus.join(folder)).sort_by_file_name());
    entries
        .map(|entry| entry.expect("a readable corpus").into_path())
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .map(|path| {
            let bytes = std::fs::read(&path).expect("a readable shader");
            Shader { path, words: spirv_reflect::bytemuck::pod_collect_to_vec(&bytes) }
        })
        .collect()
}

/// The modules of everyday size.
pub fn ordinary() -> Vec<Shader> {
    load(&["spirv/vulkan-examples", "spirv/spirv-reflect-tests"], "spv")
}

/// The modules of 76 KB to 2 MB, smallest first.
pub fn large() -> Vec<Shader> {
    let mut shaders = load(&["spirv/spirv-database/large"], "spv");
    shaders.sort_by_key(|shader| shader.words.len());
    shaders
}
