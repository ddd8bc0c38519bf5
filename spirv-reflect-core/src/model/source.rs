//! The source files that a module names or embeds.

use std::collections::HashMap;

use crate::model::Module;
use crate::spirv::instruction::split_string;
use crate::spirv::{Op, SourceLanguage};

/// What one `OpSource` tells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// The language.
    pub language: SourceLanguage,
    /// The language's version, such as 450.
    pub version: u32,
    /// The file's name, in a debug build. Where several share a name, the first has it.
    pub name: Option<String>,
    /// The source text, if it is embedded.
    pub text: Option<String>,
}

impl Module {
    /// Every text in the SPIR-V code that may be a source: that of each `OpSource`, and each
    /// `OpString` of several lines, which is where non-semantic debug info keeps its sources.
    pub fn embedded_texts(&self) -> Vec<String> {
        let strings = self.instructions().filter_map(|this| match (this.op(), this.words) {
            (Op::STRING, [_, _, text @ ..]) => Some(split_string(text).0),
            _ => None,
        });
        let strings = strings.filter(|text| text.contains('\n')).map(String::from);
        self.source_files().into_iter().filter_map(|file| file.text).chain(strings).collect()
    }

    /// Walks the SPIR-V code for its `OpSource` instructions.
    pub fn source_files(&self) -> Vec<SourceFile> {
        let (mut strings, mut files) = (HashMap::new(), Vec::<SourceFile>::new());
        let text = |words| split_string(words).0.into_owned();
        for this in self.instructions() {
            match (this.op(), this.words, files.last_mut()) {
                (Op::STRING, &[_, id, ..], _) => _ = strings.insert(id, this.at),
                (Op::SOURCE, &[_, language, version, ref rest @ ..], _) => {
                    let name = rest.first().and_then(|file| self.origin(strings.remove(file)?));
                    files.push(SourceFile {
                        language: SourceLanguage(language),
                        version,
                        name: name.map(|string| text(&string.words[2..])),
                        text: (rest.len() > 1).then(|| text(&rest[1..])),
                    });
                }
                (Op::SOURCE_CONTINUED, [_, more @ ..], Some(file)) => {
                    file.text.get_or_insert_default().push_str(&text(more));
                }
                _ => {}
            }
        }
        files
    }
}
