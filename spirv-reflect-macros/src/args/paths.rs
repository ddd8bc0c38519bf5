//! Parses the paths of shaders.

use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Error, Ident, LitStr, Macro, Result, Token, bracketed, token};

use super::parser::{Parser, Separator, expected, next_span};
use crate::request::{At, PathPart, ShaderPath};

impl Parser {
    /// A path, or a list of paths.
    pub fn paths(&mut self, input: ParseStream) -> Result<Vec<At<ShaderPath>>> {
        if !input.peek(token::Bracket) {
            return Ok(vec![self.path(input)?]);
        }
        let list;
        let brackets = bracketed!(list in input);
        if list.is_empty() {
            return Err(Error::new(brackets.span.join(), "the list names no shader"));
        }
        Ok(self.list(&list, Separator::Comma, |parser, input| {
            if input.peek(Ident) && (input.peek2(Token![=]) || input.peek2(token::Paren)) {
                return Err(expected(input, "a path; options follow the list's `]`"));
            }
            parser.path(input)
        }))
    }

    pub fn path(&mut self, input: ParseStream) -> Result<At<ShaderPath>> {
        let span = next_span(input);
        let mut parts = parts(input)?;
        if let Some(PathPart::Text(text)) = parts.first()
            && let Some((name, rest)) = leading_variable(text)
        {
            let first = [PathPart::Variable(name.to_owned()), PathPart::Text(rest.to_owned())];
            parts.splice(..1, first);
        }
        Ok(self.at(span, ShaderPath(parts)))
    }
}

/// A string, or `concat!` and `env!` of strings.
fn parts(input: ParseStream) -> Result<Vec<PathPart>> {
    if input.peek(LitStr) {
        return Ok(vec![PathPart::Text(input.parse::<LitStr>()?.value())]);
    }
    let message = if input.peek(token::Paren) {
        "several shaders go in square brackets: `[\"a.vert\", \"a.frag\"]`"
    } else {
        "expected the path of a shader: a string, or `concat!` and `env!` of strings; \
         a macro cannot read a `const`"
    };
    let error = Error::new(next_span(input), message);
    let Ok(call) = input.parse::<Macro>() else { return Err(error) };
    let is = |name: &str| call.path.segments.last().is_some_and(|last| last.ident == name);
    if is("concat") {
        let all = call.parse_body_with(|body: ParseStream| body.parse_terminated(parts, Token![,]));
        Ok(all?.into_iter().flatten().collect())
    } else if is("env") {
        // A second string is the message for a missing variable.
        let strings = call.parse_body_with(Punctuated::<LitStr, Token![,]>::parse_terminated)?;
        Ok(vec![PathPart::Variable(strings.first().ok_or(error)?.value())])
    } else {
        Err(error)
    }
}

/// The name in a leading `${NAME}`, or in a `$NAME` that is a whole part of the path, and the rest.
fn leading_variable(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('$')?;
    if let Some(braced) = text.strip_prefix('{') {
        return braced.split_once('}');
    }
    match text.find(['/', '\\']) {
        Some(end) => Some(text.split_at(end)),
        // `$a.spv` is a file's name.
        None => (!text.is_empty() && !text.contains('.')).then_some((text, "")),
    }
}
