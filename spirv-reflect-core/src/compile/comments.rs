//! Finds what a source's author wrote beside the members of its structs and blocks.

use std::collections::HashMap;
use std::ops::Range;

use super::tokens::{Token, Tokens, outermost};
use crate::vocabulary::Language;

/// The comments on members: those on the lines right above one, and those after it on its line.
#[derive(Debug, Default)]
pub struct MemberComments {
    /// The declarations of each struct, by its name.
    structs: HashMap<String, Vec<Members>>,
}

/// The comment on each member, by its name. It is empty where there is none.
type Members = HashMap<String, String>;

/// The namesakes that are kept of one struct, so that a lookup takes a bounded time.
const NAMESAKES: usize = 256;

/// Braces that are open.
#[derive(Default)]
struct Scope<'t> {
    /// `None` for anything but a struct or a block.
    name: Option<&'t str>,
    members: Members,
}

impl MemberComments {
    /// Adds the declarations in a source.
    pub fn add_source(&mut self, text: &str, language: Language) {
        let Tokens { code, comments, .. } = Tokens::of(text, language);
        let source = Source { text, code: &code, comments: &comments };
        let (mut scopes, mut start, mut brackets) = (Vec::<Scope<'_>>::new(), 0, 0_usize);
        for (index, token) in code.iter().enumerate() {
            match token.text {
                "(" | "[" | "<" => brackets += 1,
                ")" | "]" | ">" => brackets = brackets.saturating_sub(1),
                _ => {}
            }
            let is_separator = token.text == ";" || token.text == "," && brackets == 0;
            if !is_separator && !matches!(token.text, "{" | "}") {
                continue;
            }
            let declaration = &code[start..index];
            if token.text == "{" {
                scopes.push(Scope { name: struct_name(declaration), ..Scope::default() });
            } else if let Some(scope) = scopes.last_mut().filter(|scope| scope.name.is_some())
                && let Some(member) = declared_name(declaration)
            {
                let comment = source.comment(start..index + usize::from(is_separator));
                scope.members.entry(member.to_owned()).or_insert(comment);
            }
            if token.text == "}"
                && let Some(Scope { name: Some(name), members }) = scopes.pop()
            {
                let known = self.structs.entry(name.to_owned()).or_default();
                if known.len() < NAMESAKES && !known.contains(&members) {
                    known.push(members);
                }
            }
            (start, brackets) = (index + 1, 0);
        }
    }

    /// The comment on each of a struct's `fields`. Of several declarations of its name, those count
    /// that are most like it, and a member on which they disagree has none.
    pub fn of(&self, name: &str, fields: &[&str]) -> Vec<Option<&str>> {
        let namesakes = self.structs.get(name).map_or_default(Vec::as_slice);
        let likeness = |members: &Members| {
            let shared = fields.iter().filter(|&&field| members.contains_key(field)).count();
            (shared, shared == members.len())
        };
        let best = namesakes.iter().map(likeness).max();
        let alike: Vec<_> = namesakes.iter().filter(|it| Some(likeness(it)) == best).collect();
        let comments = fields.iter().map(|&field| {
            let comments = alike.iter().copied().filter_map(|members| members.get(field));
            let mut comments = comments.filter(|comment| !comment.is_empty());
            let first = comments.next()?;
            comments.all(|other| other == first).then_some(first.as_str())
        });
        comments.collect()
    }
}

/// The name that a struct or a block gets from what stands before its braces.
fn struct_name<'t>(header: &[Token<'t>]) -> Option<&'t str> {
    const KEYWORDS: [&str; 6] = ["struct", "class", "cbuffer", "tbuffer", "uniform", "buffer"];
    outermost(header).find(|(_, token)| KEYWORDS.contains(&token.text))?;
    declared_name(header)
}

/// The last word outside all brackets, and before any `: type`, `: semantic` or `= value`.
fn declared_name<'t>(declaration: &[Token<'t>]) -> Option<&'t str> {
    let is_colon = |index: usize| declaration.get(index).is_some_and(|token| token.text == ":");
    let (mut name, mut angles) = (None, 0_usize);
    for (index, token) in outermost(declaration) {
        match token.text {
            "<" => angles += 1,
            ">" => angles = angles.saturating_sub(1),
            ":" if is_colon(index + 1) || index.checked_sub(1).is_some_and(is_colon) => {}
            ":" | "=" if angles == 0 => break,
            _ if angles == 0 && token.is_word() => name = Some(token.text),
            _ => {}
        }
    }
    name
}

struct Source<'a> {
    text: &'a str,
    code: &'a [Token<'a>],
    comments: &'a [Token<'a>],
}

impl<'a> Source<'a> {
    /// The words of the comments on the member that has these tokens, which lie within braces.
    fn comment(&self, member: Range<usize>) -> String {
        let (first, last) = (self.code[member.start], self.code[member.end - 1]);
        let previous = self.code[member.start - 1];
        let before = self.comments_after(previous, first.offset);
        let before = &before[self.on_line_of(previous, before)..];
        let (mut above, mut end) = (before.len(), first.offset);
        while above > 0 && self.is_blank(before[above - 1].span().end..end, 1) {
            above -= 1;
            end = before[above].offset;
        }
        let next = self.code.get(member.end).map_or(self.text.len(), |token| token.offset);
        let after = self.comments_after(last, next);
        let comments = before[above..].iter().chain(&after[..self.on_line_of(last, after)]);
        comments.flat_map(|comment| words(comment.text)).collect::<Vec<_>>().join(" ")
    }

    fn comments_after(&self, token: Token<'a>, end: usize) -> &'a [Token<'a>] {
        let index = |offset: usize| self.comments.partition_point(|it| it.offset < offset);
        &self.comments[index(token.offset)..index(end)]
    }

    /// How many of the `comments` after `token` start on its line.
    fn on_line_of(&self, token: Token<'a>, comments: &[Token<'a>]) -> usize {
        let ends = std::iter::once(&token).chain(comments).map(|it| it.span().end);
        ends.zip(comments).take_while(|&(end, next)| self.is_blank(end..next.offset, 0)).count()
    }

    fn is_blank(&self, gap: Range<usize>, line_breaks: usize) -> bool {
        let gap = &self.text[gap];
        gap.trim().is_empty() && gap.matches('\n').count() <= line_breaks
    }
}

/// A comment without its markers, those of documentation comments included.
fn words(comment: &str) -> impl Iterator<Item = &str> {
    let is_block = comment.starts_with("/*");
    let text = &comment[2..];
    let text = text.strip_suffix("*/").filter(|_| is_block).unwrap_or(text);
    let marker = if is_block { '*' } else { '/' };
    let text = match text.trim_start_matches([marker, '!']) {
        rest if rest.len() < text.len() => rest.trim_prefix('<'),
        rest => rest,
    };
    text.lines().flat_map(move |line| line.trim().trim_start_matches(marker).split_whitespace())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn comments(text: &str, language: Language, name: &str, members: &[&str]) -> Vec<String> {
        let mut comments = MemberComments::default();
        comments.add_source(text, language);
        comments.of(name, members).iter().map(|comment| comment.unwrap_or("").to_owned()).collect()
    }

    #[test]
    fn glsl() {
        let text = "layout(set = 0, binding = 1) buffer readonly Fog { // of the block\r
            // Two\r
            // lines.\r
            vec3 tint; // and more\r
            float near, // first
                far[N + 1]; ///< second
            // A heading

            float bare;
            #if A // of the directive
            layout(offset = 64) float guarded;
            #endif
            /** Starred,
             * at length. */
            float last;
        } fog; // of the variable";
        let members = ["tint", "near", "far", "bare", "guarded", "last"];
        let expected = ["Two lines. and more", "first", "second", "", "", "Starred, at length."];
        assert_eq!(comments(text, Language::Glsl, "Fog", &members), expected);
    }

    #[test]
    fn hlsl_and_slang() {
        let text = "[[vk::binding(0, 1)]] cbuffer Frame : register(b0, space1) {
            vector<float, 3> sun : packoffset(c0); // direction
            sky::Cloud cloud; // weather
        }
        struct Pair<T> : IPair {
            T sum(uniform T a) { T first = a; /* local */ return first; }
            /// Left.
            T first = T(1, 2);
        };";
        let frame = comments(text, Language::Slang, "Frame", &["sun", "cloud"]);
        assert_eq!(frame, ["direction", "weather"]);
        assert_eq!(comments(text, Language::Slang, "Pair", &["first"]), ["Left."]);
    }

    #[test]
    fn wgsl() {
        let text = "struct Grid {
            // Cells.
            @align(16) cells: array<vec4<f32>, 4>,
            count: u32 /* a /* nested */ one */
        }";
        let found = comments(text, Language::Wgsl, "Grid", &["cells", "count"]);
        assert_eq!(found, ["Cells.", "a /* nested */ one"]);
    }

    #[test]
    fn namesakes_lend_no_comments() {
        let text = "struct A { int x; /* one */ int y; }; struct A { int x; int z; /* two */ };
            struct A { int x; int z; /* three */ };";
        assert_eq!(comments(text, Language::Glsl, "A", &["x", "y"]), ["one", ""]);
        assert_eq!(comments(text, Language::Glsl, "A", &["x", "z"]), ["", ""]);
    }

    #[test]
    fn any_part_of_a_source_can_be_read() {
        let text = "} ; struct { , } struct é { a; // é\n int b /**/ } uniform X { : c; /*/ ";
        for (end, _) in text.char_indices() {
            for part in [&text[..end], &text[end..]] {
                assert_eq!(comments(part, Language::Wgsl, "Y", &["a"]), [""]);
            }
        }
    }
}
