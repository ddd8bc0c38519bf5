//! Loads the shaders to measure.

use std::path::PathBuf;

use spirv_reflect_tests::files;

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
    let (corpus, ending) = (files::corpus(), format!(".{extension}"));
    let paths = folders.iter().flat_map(|folder| files::find(&corpus.join(folder), &ending));
    let shader = |path: PathBuf| {
        let words = spirv_reflect::bytemuck::pod_collect_to_vec(&files::read(&path));
        Shader { path, words }
    };
    paths.map(shader).collect()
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
