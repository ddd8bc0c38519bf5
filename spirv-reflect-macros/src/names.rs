//! Turns a shader's names into legal, unique Rust names.

use std::collections::HashMap;

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

use crate::request::MemberRequest;

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final fn \
    for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try type \
    typeof unsafe unsized use virtual where while yield";

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Type,
    Field,
    Constant,
}

impl Case {
    /// `text` in this case, with only characters that an identifier may hold. It may be empty.
    pub fn of(self, text: &str) -> String {
        let mut plain = String::with_capacity(text.len());
        for c in text.chars() {
            match c {
                '\0'..='\x7f' => plain.push(c),
                _ if !c.is_alphanumeric() => plain.push('_'),
                // Letters that Rust accepts: Latin, Greek, Cyrillic, kana, Han and Hangul.
                'À'..='ɏ' | 'Α'..='ω' | 'Ѐ'..='џ' | 'ぁ'..='ヺ' | '一'..='鿿' | '가'..='힣' => {
                    plain.push(c)
                }
                _ => plain += &format!("_u{:x}_", u32::from(c)),
            }
        }
        match self {
            Self::Type => plain.to_upper_camel_case(),
            Self::Field => joined(&plain).to_snake_case(),
            Self::Constant => joined(&plain).to_shouty_snake_case(),
        }
    }

    fn join(self, first: &str, second: &str) -> String {
        let digit = |c: char| c.is_ascii_digit();
        let runs_on = self == Self::Type && !(first.ends_with(digit) && second.starts_with(digit));
        let joint = if runs_on || first.is_empty() || second.is_empty() { "" } else { "_" };
        format!("{first}{joint}{second}")
    }
}

/// Respells the words that `heck` would cut in two: the `2D` of `Texture2DArray`, and the plural
/// in `textureIDs`.
fn joined(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let at = |index: usize| chars.get(index).copied().unwrap_or('_');
    let mut joined = String::with_capacity(text.len());
    for (index, &c) in chars.iter().enumerate() {
        let (before, after) = (at(index.wrapping_sub(1)), at(index + 1));
        let is_acronym = before.is_uppercase() && at(index.wrapping_sub(2)).is_uppercase();
        joined.push(match c {
            'D' if matches!(before, '1'..='3') && !after.is_lowercase() => 'd',
            's' if is_acronym && !after.is_alphabetic() => 'S',
            _ => c,
        });
    }
    joined
}

/// What tells apart things of one name, for the thing at each index.
#[derive(Clone, Copy)]
pub enum Mark<'a> {
    Prefix(&'a dyn Fn(usize) -> String),
    Suffix(&'a dyn Fn(usize) -> String),
    /// A suffix for each thing of one name, or none, by what they have in common.
    Among(&'a dyn Fn(&[usize]) -> Option<Vec<String>>),
}

/// A legal name for each of `sources`. Where several are the same, each gets the first `marks` that
/// tell them apart, and last a number; none keeps the bare name.
pub fn unique(case: Case, sources: &[&str], marks: &[Mark<'_>]) -> Vec<String> {
    let named = |source: &&str| {
        Some(case.of(source)).filter(|name| !name.is_empty()).unwrap_or_else(|| case.of("unnamed"))
    };
    let mut names: Vec<String> = sources.iter().map(named).collect();
    let mut marks = marks.iter();
    loop {
        let clashes = clashes(&names);
        if clashes.is_empty() {
            return names.into_iter().map(legal).collect();
        }
        let mark = marks.next();
        for mut clash in clashes {
            let texts: Vec<String> = match mark {
                Some(Mark::Prefix(text) | Mark::Suffix(text)) => {
                    clash.iter().map(|&index| case.of(&text(index))).collect()
                }
                Some(Mark::Among(texts)) => {
                    texts(&clash).unwrap_or_default().iter().map(|text| case.of(text)).collect()
                }
                None => {
                    // By spelling, so that reordering them in the shader swaps no names.
                    clash.sort_by_key(|&index| sources[index]);
                    (1..=clash.len()).map(|number| number.to_string()).collect()
                }
            };
            if texts.iter().all(|text| *text == texts[0]) {
                continue;
            }
            for (index, text) in clash.into_iter().zip(texts) {
                let name = &names[index];
                names[index] = if matches!(mark, Some(Mark::Prefix(_))) {
                    case.join(&text, name)
                } else {
                    case.join(name, &text)
                };
            }
        }
    }
}

/// The indices of each name that stands more than once.
fn clashes(names: &[String]) -> Vec<Vec<usize>> {
    let mut by_name: HashMap<&str, Vec<usize>> = HashMap::with_capacity(names.len());
    for (index, name) in names.iter().enumerate() {
        by_name.entry(name).or_default().push(index);
    }
    by_name.into_values().filter(|indices| indices.len() > 1).collect()
}

/// Gives different names different results, as `Case::of` leaves no underscore at either end.
pub fn legal(name: String) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("_{name}")
    } else if matches!(
        name.as_str(),
        "self" | "Self" | "super" | "crate" | "Specialization" | "Sdl3"
    ) {
        name + "_"
    } else if KEYWORDS.split(' ').any(|keyword| keyword == name) {
        format!("r#{name}")
    } else {
        name
    }
}

/// A file's name without its folders and without the extension of a compiled shader.
pub fn file_stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    match name.rsplit_once('.') {
        Some((stem, extension))
            if ["spv", "spirv", "dxil", "cso", "bin"].contains(&&*extension.to_lowercase()) =>
        {
            stem
        }
        _ => name,
    }
}

/// `tri_vert` for `"tri.vert.spv"`, and `tri` for a list of files that all start with `tri.`.
pub fn module_name(member: &MemberRequest) -> Option<String> {
    let mut names = member.paths.iter().map(|path| {
        let path = path.value.to_string();
        let stem = file_stem(&path);
        Case::Field.of(if member.pipeline { stem.split('.').next().unwrap_or(stem) } else { stem })
    });
    let first = names.next()?;
    (!first.is_empty() && names.all(|name| name == first)).then(|| legal(first))
}

/// The module for the files of one stem in a folder.
pub fn member_name(stem: &str) -> Option<String> {
    Some(Case::Field.of(stem)).filter(|name| !name.is_empty()).map(legal)
}

/// Says that an option names something which is not there.
pub fn not_among<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let mut known: Vec<_> = known.collect();
    known.sort_unstable();
    known.dedup();
    match known.len() {
        0 => format!("there is no {kind} `{name}`, nor any other"),
        _ => format!("there is no {kind} `{name}`; there are `{}`", known.join("`, `")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_does_not_run_on_from_a_digit() {
        let names = unique(Case::Type, &["pair_std140", "PairStd140"], &[]);
        assert_eq!(names, ["PairStd140_2", "PairStd140_1"]);
    }
}
