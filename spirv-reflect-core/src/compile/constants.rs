//! Finds the names and types of a source's scalar constants. Their values come from the compiler.

use std::collections::BTreeMap;

use super::recipe::{NamedConstant, Options};
use super::tokens::{Token, Tokens, outermost};
use crate::vocabulary::{Language, Scalar, Value};

/// The types that a constant may have, by their names in GLSL, HLSL and Slang.
pub(super) const TYPES: [(&str, Scalar); 11] = [
    ("bool", Scalar::Bool),
    ("int", Scalar::I32),
    ("uint", Scalar::U32),
    ("float", Scalar::F32),
    ("double", Scalar::F64),
    ("int64_t", Scalar::I64),
    ("uint64_t", Scalar::U64),
    ("int32_t", Scalar::I32),
    ("uint32_t", Scalar::U32),
    ("float32_t", Scalar::F32),
    ("float64_t", Scalar::F64),
];

/// A constant that the source might have: it could be under an `#if` that is false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub name: String,
    pub scalar: Scalar,
}

/// The top-level `const` scalars of some texts, and their `#define`s of one number. A name that is
/// declared with several types is left out.
pub(super) fn candidates(
    texts: &[impl AsRef<str>],
    language: Language,
    options: &Options,
) -> Vec<Candidate> {
    let mut types: BTreeMap<&str, Option<Scalar>> = BTreeMap::new();
    for text in texts {
        let tokens = Tokens::of(text.as_ref(), language);
        let declared = tokens.declarations().into_iter().flat_map(|it| declared(it, language));
        for (name, scalar) in declared.chain(tokens.directives.iter().filter_map(|it| defined(it)))
        {
            let known = types.entry(name).or_insert(scalar);
            *known = known.filter(|_| *known == scalar);
        }
    }
    // What the source defines by such a name is only a default.
    for (name, value) in options.defines {
        if let Some(known) = types.get_mut(name) {
            *known = value.and_then(number).map(|(scalar, _)| scalar);
        }
    }
    let typed = types.into_iter().filter_map(|(name, scalar)| Some((name.to_owned(), scalar?)));
    typed.map(|(name, scalar)| Candidate { name, scalar }).collect()
}

/// The names in `const uint A = 1, B = f(2, 3);`.
fn declared<'t>(tokens: &[Token<'t>], language: Language) -> Vec<(&'t str, Option<Scalar>)> {
    let outer: Vec<_> = outermost(tokens).collect();
    let Some(value) = outer.iter().position(|it| it.1.text == "=") else { return Vec::new() };
    let has = |word: &str| outer[..value].iter().any(|it| it.1.text == word);
    let scalar = TYPES.iter().find(|(name, _)| has(name)).map(|&(_, scalar)| match scalar {
        Scalar::I32 if has("unsigned") => Scalar::U32,
        Scalar::I64 if has("unsigned") => Scalar::U64,
        _ => scalar,
    });
    // Without `static`, HLSL's `const` is a uniform.
    if !has("const") || has("static") == (language == Language::Glsl) {
        return Vec::new();
    }
    // A bracket between the name and the `=` makes it an array.
    let names =
        outer.array_windows().filter(|[(at, _), (next, sign)]| sign.text == "=" && at + 1 == *next);
    let follows_type_or_comma = |index: usize| {
        let before = index.checked_sub(1).map_or("", |index| tokens[index].text);
        before == "," || TYPES.iter().any(|(name, _)| *name == before)
    };
    names
        .map(|&[name, _]| name)
        .filter(|&(index, name)| name.is_word() && follows_type_or_comma(index))
        .map(|(_, name)| (name.text, scalar))
        .collect()
}

fn defined<'t>(line: &[Token<'t>]) -> Option<(&'t str, Option<Scalar>)> {
    let [Token { text: "define", .. }, name, value @ ..] = line else { return None };
    let value: String = value.iter().map(|token| token.text).collect();
    let bare = value.strip_circumfix('(', ')').unwrap_or(&value);
    name.is_word().then(|| (name.text, number(bare).map(|(scalar, _)| scalar)))
}

/// The type and the bits of a literal such as `8`, `-1`, `0xffu` or `0.5f`.
fn number(literal: &str) -> Option<(Scalar, u64)> {
    let literal = literal.to_ascii_lowercase();
    let (negative, digits) =
        literal.strip_prefix('-').map_or((false, &*literal), |rest| (true, rest));
    let whole = digits.trim_suffix('u');
    let magnitude = match whole.strip_prefix("0x") {
        Some(hex) => i64::from_str_radix(hex, 16),
        None => i64::from_str_radix(whole, if whole.starts_with('0') { 8 } else { 10 }),
    };
    let (scalar, value) = match magnitude {
        Ok(magnitude) if negative => (Scalar::I32, Value::Signed(magnitude.checked_neg()?)),
        Ok(magnitude) => (Scalar::U32, Value::Signed(magnitude)),
        Err(_) if digits.contains(['.', 'e']) && !digits.starts_with(char::is_alphabetic) => {
            (Scalar::F32, Value::Float(literal.trim_end_matches('f').parse().ok()?))
        }
        Err(_) => return None,
    };
    Some((scalar, scalar.encode(value)?))
}

/// Adds the numeric `defines` that the compiler did not tell, and sorts by name.
pub(super) fn add_defines(constants: &mut Vec<NamedConstant>, options: &Options) {
    constants.extend(options.defines.iter().rev().filter_map(|&(name, value)| {
        let (scalar, bits) = number(value?)?;
        Some(NamedConstant { name: name.to_owned(), scalar, bits })
    }));
    constants.sort_by(|a, b| a.name.cmp(&b.name));
    constants.dedup_by(|a, b| a.name == b.name);
}
