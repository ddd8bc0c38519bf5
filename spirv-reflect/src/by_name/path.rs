//! Splits a path into its steps.

use super::PathErrorKind;

pub(super) enum Step<'a> {
    Member(&'a str),
    Index(u64),
}

/// The step that `text` starts with, and the rest. A path's first name has no dot before it.
pub(super) fn split(text: &str, is_first: bool) -> Result<(Step<'_>, &str), PathErrorKind> {
    if let Some(text) = text.strip_prefix('[') {
        let (digits, rest) = text.split_once(']').ok_or(PathErrorKind::Syntax)?;
        // In a shader, `010` is octal.
        let is_octal = digits.len() > 1 && digits.starts_with('0');
        if digits.is_empty() || is_octal || !digits.bytes().all(|it| it.is_ascii_digit()) {
            return Err(PathErrorKind::Syntax);
        }
        return Ok((Step::Index(digits.parse().map_err(|_| PathErrorKind::TooFar)?), rest));
    }
    let text = if is_first { text } else { text.strip_prefix('.').ok_or(PathErrorKind::Syntax)? };
    match text.split_at(text.find(['.', '[', ']']).unwrap_or(text.len())) {
        ("", _) => Err(PathErrorKind::Syntax),
        (name, rest) => Ok((Step::Member(name), rest)),
    }
}
