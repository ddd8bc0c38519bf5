//! Reads the shaders that the command line names.

use std::io::{self, Read};
use std::path::Path;

use spirv_reflect::limits::MODULE_BYTES;
use spirv_reflect::model::Varyings;
use spirv_reflect::read::FileErrorKind;
use spirv_reflect::{FileError, Inert, Module, Source};

use crate::output::{Output, Status};

/// A module, and what messages call it.
pub struct Shader {
    pub name: String,
    pub module: Module,
}

impl Shader {
    /// Reads a shader, or reports why it cannot.
    pub fn read(path: &Path, out: &mut Output) -> Result<Self, FileErrorKind> {
        let module = if is_stdin(path) {
            read_stdin().map_err(|kind| FileError { path: name(path).into(), kind })
        } else {
            Module::from_path(path)
        };
        module.map(|module| Self { name: name(path), module }).map_err(|error| {
            let status = match error.kind {
                FileErrorKind::Module(_) | FileErrorKind::TooLarge => Status::Fault,
                _ => Status::WrongCall,
            };
            out.error(status, format_args!("{error}"));
            error.kind
        })
    }

    pub fn source(&self) -> Source<'_> {
        Source { name: &self.name, module: &self.module }
    }

    /// One for each entry point, up to the first that is past a limit, which is reported.
    pub fn varyings(&self, out: &mut Output) -> Vec<Varyings<'_>> {
        let listed = self.module.entry_points().zip(self.module.varyings());
        let listed = listed.filter_map(|(entry, varyings)| {
            let report = |cause| {
                let (file, entry) = (Inert(&self.name), Inert(entry.name()));
                let left_out = format!("inputs and outputs are left out from `{entry}` on");
                out.error(Status::Fault, format_args!("{file}: {left_out}: {cause}"));
            };
            varyings.map_err(report).ok()
        });
        listed.collect()
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.to_string_lossy().into() }
}

fn read_stdin() -> Result<Module, FileErrorKind> {
    let mut bytes = Vec::new();
    let mut bounded = io::stdin().take(MODULE_BYTES as u64 + 1);
    if bounded.read_to_end(&mut bytes).map_err(FileErrorKind::Io)? > MODULE_BYTES {
        return Err(FileErrorKind::TooLarge);
    }
    Module::from_bytes(&bytes).map_err(FileErrorKind::Module)
}
