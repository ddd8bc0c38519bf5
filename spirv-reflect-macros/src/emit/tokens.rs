//! Names, documentation and assertions as tokens.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;

/// A name from the plan, which has made it legal, and raw where it is a keyword.
pub fn ident(name: &str) -> Ident {
    match name.strip_prefix("r#") {
        Some(keyword) => Ident::new_raw(keyword, Span::call_site()),
        None => Ident::new(name, Span::call_site()),
    }
}

/// `/// text`
pub fn doc(text: &str) -> TokenStream {
    let line = format!(" {text}");
    quote!(#[doc = #line])
}

/// `//! text`, for each line.
pub fn inner_doc(text: &str) -> TokenStream {
    let lines = text.lines().map(|line| format!(" {line}"));
    quote!(#(#![doc = #lines])*)
}

/// A statement for a constant, which fails the build with `message`.
pub fn assertion(condition: TokenStream, message: &str) -> TokenStream {
    let message = message.replace('{', "{{").replace('}', "}}");
    quote!(::core::assert!(#condition, #message);)
}

/// Makes rustc's errors in `tokens` point at `span`. They stay the macro's tokens for the edition
/// and for lints, so they may hold `unsafe` in a crate that forbids it.
pub fn located_at(tokens: TokenStream, span: Span) -> TokenStream {
    let relocate = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), located_at(group.stream(), span)).into();
        }
        token.set_span(Span::call_site().located_at(span));
        token
    };
    tokens.into_iter().map(relocate).collect()
}
