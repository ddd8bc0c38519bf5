//! Finds and changes the declarations of overrides in WGSL text.

use std::collections::HashMap;
use std::ops::Range;

use crate::compile::tokens::{Token, Tokens, outermost};
use crate::vocabulary::{Language, Scalar};

/// `@id(1) override name: f32 = value;`
pub(super) struct Declaration<'t> {
    pub name: Token<'t>,
    /// From its attribute to its semicolon.
    pub whole: Range<usize>,
    /// Its default.
    pub value: Option<&'t str>,
}

/// The declarations of overrides, by name.
pub(super) fn declarations(text: &str) -> HashMap<&str, Declaration<'_>> {
    let tokens = Tokens::of(text, Language::Wgsl);
    let declarations = tokens.declarations().into_iter().filter_map(|tokens| {
        let (keyword, _) = outermost(tokens).find(|it| it.1.text == "override")?;
        let end = tokens.last()?.span();
        let equals = tokens[keyword..].iter().find(|token| token.text == "=");
        Some(Declaration {
            name: *tokens.get(keyword + 1)?,
            whole: tokens[0].offset..end.end,
            value: equals.and_then(|equals| text.get(equals.span().end..end.start)),
        })
    });
    declarations.map(|it| (it.name.text, it)).collect()
}

/// WGSL's name for a scalar type.
pub(super) fn type_name(scalar: Scalar) -> String {
    format!("{scalar:?}").to_lowercase()
}

/// Replaces parts of a text. A part that lies within another goes with that one.
pub(super) fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut result, mut kept_from) = (String::with_capacity(text.len()), 0);
    for (range, new) in edits {
        if range.start < kept_from {
            continue;
        }
        result += &text[kept_from..range.start];
        result += &new;
        kept_from = range.end;
    }
    result + &text[kept_from..]
}

/// The text with new defaults for some overrides, each given by its name, its type and a literal.
pub(super) fn with_defaults(text: &str, defaults: &[(String, Scalar, String)]) -> String {
    let defaults: HashMap<_, _> = defaults.iter().map(|it| (&*it.0, it)).collect();
    let edits =
        declarations(text).into_values().filter_map(|Declaration { name, whole, .. }| {
            let (_, scalar, literal) = defaults.get(name.text)?;
            Some((name.span().end..whole.end, format!(": {} = {literal};", type_name(*scalar))))
        });
    edited(text, edits.collect())
}
