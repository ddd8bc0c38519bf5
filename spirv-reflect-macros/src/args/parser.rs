//! Parsing that goes on after an error, so that one build reports them all.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::{Error, Path, Result, Token, Type};

use super::ValueType;
use crate::request::{At, Site, UserType, UserValue};

/// What parsing gathers besides the request.
#[derive(Default)]
pub struct Parser {
    pub spans: Vec<Span>,
    pub user_types: Vec<Type>,
    pub derives: Vec<Path>,
    pub user_values: Vec<(ValueType, TokenStream)>,
    pub errors: Vec<Error>,
}

/// What ends a part of the arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    Comma,
    Semicolon,
    /// A member's paths and options end at the next option, or at the end of the member.
    Either,
}

impl Separator {
    /// Whether the part is over.
    pub fn is_next(self, input: ParseStream) -> bool {
        input.is_empty()
            || self != Self::Semicolon && input.peek(Token![,])
            || self != Self::Comma && input.peek(Token![;])
    }

    fn expected(self) -> &'static str {
        match self {
            Self::Comma => "`,`",
            Self::Semicolon => "`;` after the member",
            Self::Either => "`,` and an option, or `;` after a group's member",
        }
    }
}

impl Parser {
    /// Lets later steps point an error about `value` at `span`.
    pub fn at<T>(&mut self, span: Span, value: T) -> At<T> {
        self.spans.push(span);
        At { site: Site(self.spans.len() - 1), value }
    }

    pub fn user_type(&mut self, input: ParseStream) -> Result<UserType> {
        if Separator::Comma.is_next(input) {
            return Err(expected(input, "a type"));
        }
        self.user_types.push(input.parse()?);
        Ok(UserType(self.user_types.len() - 1))
    }

    /// A constant expression, which is for rustc to read.
    pub fn user_value(&mut self, input: ParseStream, ty: ValueType) -> Result<UserValue> {
        let mut tokens = TokenStream::new();
        while !Separator::Either.is_next(input) {
            tokens.extend([input.parse::<TokenTree>()?]);
        }
        if tokens.is_empty() {
            return Err(expected(input, "a constant"));
        }
        self.user_values.push((ty, tokens));
        Ok(UserValue(self.user_values.len() - 1))
    }

    /// Parses all up to the next `separator`. If that fails, notes the error and skips there.
    pub fn recover<T>(
        &mut self,
        input: ParseStream,
        separator: Separator,
        parse: impl FnOnce(&mut Self, ParseStream) -> Result<T>,
    ) -> Option<T> {
        let ahead = input.fork();
        match parse(self, &ahead) {
            Ok(value) if separator.is_next(&ahead) => {
                input.advance_to(&ahead);
                return Some(value);
            }
            Ok(_) => self.errors.push(expected(&ahead, separator.expected())),
            Err(error) => self.errors.push(error),
        }
        while !separator.is_next(input) && input.parse::<TokenTree>().is_ok() {}
        None
    }

    /// Those items of a list that parse.
    pub fn list<T>(
        &mut self,
        input: ParseStream,
        separator: Separator,
        mut item: impl FnMut(&mut Self, ParseStream) -> Result<T>,
    ) -> Vec<T> {
        let mut items = Vec::new();
        while !input.is_empty() {
            items.extend(self.recover(input, separator, &mut item));
            // The separator, which the last item may lack.
            let _ = input.parse::<TokenTree>();
        }
        items
    }
}

/// The span of the next token, inside the invisible groups in which `macro_rules!` hands it on.
pub fn next_span(input: ParseStream) -> Span {
    let mut cursor = input.cursor();
    while let Some((inside, ..)) = cursor.group(Delimiter::None) {
        cursor = inside;
    }
    if cursor.eof() { input.span() } else { cursor.span() }
}

pub fn expected(input: ParseStream, what: &str) -> Error {
    Error::new(next_span(input), format!("expected {what}"))
}
