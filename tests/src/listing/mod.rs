//! Compares a DXIL module with DXC's listing of it: the comments that lead the disassembly.

mod bindings;
mod buffers;
mod signatures;

use spirv_reflect::{Module, Stage};

/// How many facts of each kind were compared, and those that differ.
#[derive(Debug, Default)]
pub struct Comparison {
    pub bindings: usize,
    pub buffers: usize,
    pub members: usize,
    pub signature_rows: usize,
    pub differences: Vec<String>,
}

impl Comparison {
    /// Compares one more module.
    pub fn add(&mut self, module: &Module, listing: &str) {
        let lines: Vec<_> =
            listing.lines().map(|line| line.trim_start_matches(';').trim()).collect();
        if module.dxil().is_none() {
            return self.differences.push("the module is not DXIL".into());
        }
        self.stage(module, &lines);
        signatures::compare(module, &lines, self);
        bindings::compare(module, &lines, self);
        buffers::compare(module, &lines, self);
    }

    fn stage(&mut self, module: &Module, lines: &[&str]) {
        let stage = module.dxil().and_then(|info| info.stage());
        let name = stage.map(|stage| match stage {
            Stage::Vertex => "Vertex",
            Stage::TessellationControl => "Hull",
            Stage::TessellationEvaluation => "Domain",
            Stage::Geometry => "Geometry",
            Stage::Fragment => "Pixel",
            Stage::Compute => "Compute",
            Stage::Mesh => "Mesh",
            Stage::Task => "Amplification",
            _ => "another",
        });
        let mut facts = lines.iter().take_while(|line| **line != "Buffer Definitions:");
        self.equal("stage", name, facts.clone().find_map(|line| line.strip_suffix(" Shader")));
        if let Some(listed) = facts.find_map(|line| line.strip_prefix("NumThreads=")) {
            let size = module.entry_points().next().and_then(|entry| entry.workgroup_size());
            let size =
                size.map(|size| format!("({},{},{})", size.size[0], size.size[1], size.size[2]));
            self.equal("threads", size.as_deref(), Some(listed));
        }
    }

    fn equal<T: PartialEq + std::fmt::Debug>(&mut self, what: &str, read: T, listed: T) {
        if read != listed {
            self.differences.push(format!("{what}: read {read:?}, listed {listed:?}"));
        }
    }
}

/// The rows of the table whose title is the first of `lines`.
fn table<'a>(lines: &'a [&'a str]) -> impl Iterator<Item = &'a str> {
    let rows = lines.iter().skip_while(|line| !line.starts_with("---")).skip(1);
    rows.take_while(|line| !line.is_empty() && **line != "no parameters").copied()
}
