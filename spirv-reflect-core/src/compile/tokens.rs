//! Splits a source into tokens, to find declarations. The compiler alone judges the syntax.

use std::ops::Range;

use crate::vocabulary::Language;

/// A word, a number, a string with its quotes, or any other one character.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'t> {
    pub text: &'t str,
    pub offset: usize,
}

impl Token<'_> {
    pub fn span(self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }

    pub fn is_word(self) -> bool {
        self.text.starts_with(|c: char| is_word_part(c) && !c.is_ascii_digit())
    }
}

/// A source, taken apart.
#[derive(Debug, Default)]
pub(super) struct Tokens<'t> {
    /// Everything outside the preprocessor's lines.
    pub code: Vec<Token<'t>>,
    /// Each of the preprocessor's lines, after its `#`.
    pub directives: Vec<Vec<Token<'t>>>,
    /// Each comment outside those lines, whole.
    pub comments: Vec<Token<'t>>,
}

impl<'t> Tokens<'t> {
    pub fn of(text: &'t str, language: Language) -> Self {
        let (mut tokens, mut in_directive) = (Self::default(), false);
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let (len, is_token) = match first {
                '/' if rest.starts_with("//") => {
                    (rest.find(|c| ends_line(c, language)).unwrap_or(rest.len()), false)
                }
                '/' if rest.starts_with("/*") => (comment_len(rest, language), false),
                '\\' if rest.starts_with("\\\n") => (2, false),
                '\\' if rest.starts_with("\\\r\n") => (3, false),
                '\n' | '\r' => {
                    in_directive = false;
                    (1, false)
                }
                '#' if !in_directive => {
                    in_directive = true;
                    tokens.directives.push(Vec::new());
                    (1, false)
                }
                '"' => (rest[1..].find(['"', '\n']).map_or(rest.len(), |end| end + 2), true),
                _ if is_blank(first) => (first.len_utf8(), false),
                _ if starts_number(rest) => (number_len(rest), true),
                _ if is_word_part(first) => {
                    (rest.find(|c| !is_word_part(c)).unwrap_or(rest.len()), true)
                }
                _ => (first.len_utf8(), true),
            };
            let token = Token { text: &rest[..len], offset: text.len() - rest.len() };
            if is_token {
                match tokens.directives.last_mut() {
                    Some(directive) if in_directive => directive.push(token),
                    _ => tokens.code.push(token),
                }
            } else if first == '/' && !in_directive {
                tokens.comments.push(token);
            }
            rest = &rest[len..];
        }
        tokens
    }

    /// The code outside all braces, cut after each `;` and before each `{`.
    pub fn declarations(&self) -> Vec<&[Token<'t>]> {
        let (mut declarations, mut start, mut depth) = (Vec::new(), 0, 0_usize);
        let mut directives = self.directives.iter().filter_map(|line| line.first()).peekable();
        let mut depths_at_ifs = Vec::new();
        for (index, token) in self.code.iter().enumerate() {
            // Each branch of an `#if` may open the same brace.
            while let Some(directive) = directives.next_if(|it| it.offset < token.offset) {
                match directive.text {
                    "if" | "ifdef" | "ifndef" => depths_at_ifs.push(depth),
                    "elif" | "else" => depth = depths_at_ifs.last().copied().unwrap_or(depth),
                    "endif" => _ = depths_at_ifs.pop(),
                    _ => {}
                }
            }
            match token.text {
                ";" if depth == 0 => declarations.push(&self.code[start..=index]),
                "{" if depth == 0 => declarations.push(&self.code[start..index]),
                ";" | "{" | "}" => {}
                _ => continue,
            }
            depth = (depth + usize::from(token.text == "{"))
                .saturating_sub(usize::from(token.text == "}"));
            start = index + 1;
        }
        declarations
    }
}

/// The tokens that no bracket encloses, each with its index. The brackets themselves are left out.
pub(super) fn outermost<'a, 't>(
    tokens: &'a [Token<'t>],
) -> impl Iterator<Item = (usize, Token<'t>)> + 'a {
    let mut depth = 0_usize;
    tokens.iter().copied().enumerate().filter(move |(_, token)| {
        match token.text {
            "(" | "[" => depth += 1,
            ")" | "]" => depth = depth.saturating_sub(1),
            _ => return depth == 0,
        }
        false
    })
}

/// WGSL has more line breaks than the other languages.
fn ends_line(c: char, language: Language) -> bool {
    matches!(c, '\n' | '\r')
        || language == Language::Wgsl
            && matches!(c, '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The byte-order mark, and the marks of direction that WGSL allows, count as space.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200e}' | '\u{200f}')
}

/// No operator lies outside ASCII, but a name may hold more than letters, such as accents.
fn is_word_part(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphanumeric() || c == '_' } else { !is_blank(c) }
}

fn starts_number(text: &str) -> bool {
    text.trim_prefix('.').starts_with(|c: char| c.is_ascii_digit())
}

/// A sign after an exponent's letter belongs to the number.
fn number_len(text: &str) -> usize {
    let is_hex = text.starts_with("0x") || text.starts_with("0X");
    let (exponent, mut previous) = (if is_hex { 'p' } else { 'e' }, ' ');
    let end = text.find(|c: char| {
        let signed_exponent = previous.eq_ignore_ascii_case(&exponent) && matches!(c, '+' | '-');
        previous = c;
        !(c.is_ascii_alphanumeric() || c == '.' || signed_exponent)
    });
    end.unwrap_or(text.len())
}

/// Only WGSL's comments nest.
fn comment_len(text: &str, language: Language) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        match text.as_bytes()[at..] {
            [] => break,
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            [b'/', b'*', ..] if language == Language::Wgsl => (depth, at) = (depth + 1, at + 2),
            _ => at += 1,
        }
    }
    at
}
