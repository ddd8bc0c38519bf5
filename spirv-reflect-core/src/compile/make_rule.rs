//! Reads the make rule in which a compiler lists the files that it read.

use std::path::{Path, PathBuf};

/// How a compiler writes the paths in a make rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escaping {
    /// As make reads them, with `\ ` for a space and `$$` for a dollar: glslang and Slang.
    Make,
    /// As they are, spaces included: glslc and DXC. Only absolute paths can be told apart.
    None,
}

/// The paths after the rule's colon. `None` if it has none.
pub fn prerequisites(rule: &str, escaping: Escaping) -> Option<Vec<PathBuf>> {
    let rule = rule.replace("\r\n", "\n").replace(" \\\n", " ");
    let paths = match escaping {
        Escaping::Make => {
            let words = escaped_words(&rule);
            let target = words.iter().position(|word| word.ends_with(':'))?;
            words[target + 1..].to_vec()
        }
        Escaping::None => absolute_paths(rule.trim_end()),
    };
    (!paths.is_empty()).then(|| paths.into_iter().map(PathBuf::from).collect())
}

fn escaped_words(rule: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut chars = rule.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = match c {
            '\\' => chars.next_if(|next| " #:[]\\".contains(*next)),
            '$' => chars.next_if_eq(&'$'),
            ' ' | '\n' => {
                words.push(String::new());
                continue;
            }
            _ => None,
        };
        words.last_mut().into_iter().for_each(|word| word.push(escaped.unwrap_or(c)));
    }
    words.retain(|word| !word.is_empty());
    words
}

/// A word that starts no absolute path goes on with the path before it, or belongs to the target.
fn absolute_paths(rule: &str) -> Vec<String> {
    let mut paths: Vec<String> = Vec::new();
    let (target, mut words) = (|word: &str| word.ends_with(':'), rule.split(' '));
    words.position(target);
    for word in words {
        match paths.last_mut() {
            _ if Path::new(word).is_absolute() => paths.push(word.to_owned()),
            Some(path) => *path += &format!(" {word}"),
            None => {}
        }
    }
    paths.iter().map(|path| path.trim_end().to_owned()).collect()
}
