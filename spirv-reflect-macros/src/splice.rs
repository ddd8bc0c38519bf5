//! Joins the generated source with the user's own tokens.
//!
//! The source goes to the compiler's lexer in one piece: that is far quicker than building tokens
//! one by one in a macro that runs unoptimised.

use proc_macro::{Delimiter, Group, Ident, Literal, Span, TokenStream, TokenTree};

use crate::args::{Arguments, Header};
use crate::emit::Output;
use crate::host::Problem;

pub fn module(arguments: &Arguments, output: &Output) -> TokenStream {
    let mut body = lex(&output.root);
    body.extend([lex("use"), arguments.facade.clone(), lex("::__private as __;")]);
    for (header, source) in arguments.members.iter().zip(&output.members) {
        body.extend([declare(header, lex(source))]);
    }
    if !arguments.kept.user_types.is_empty() {
        body.extend([lex("mod __user"), braced(user_types(&arguments.kept.user_types))]);
    }
    for check in &output.checks {
        body.extend([respan(
            lex(&check.value),
            Span::call_site().located_at(arguments.span(check.site)),
        )]);
    }
    declare(&arguments.root, body)
}

pub fn source(arguments: &Arguments, output: &Output) -> TokenStream {
    let mut source = output.root.clone();
    for (header, member) in arguments.members.iter().zip(&output.members) {
        source += &format!("pub mod {} {{\n{member}}}\n", header.name);
    }
    source.extend(output.checks.iter().map(|check| check.value.as_str()));
    TokenTree::from(Literal::string(&source)).into()
}

/// The errors stand inside the module, so that rustc does not go on about its missing items.
pub fn problems(arguments: &Arguments, problems: &[Problem]) -> TokenStream {
    let errors =
        problems.iter().map(|problem| error(arguments.span(problem.site), &problem.message));
    declare(&arguments.root, errors.collect())
}

pub fn error(span: Span, message: &str) -> TokenStream {
    respan(lex(&format!("::core::compile_error! {{ {message:?} }}")), span)
}

/// Aliases that resolve as the types would at the call, two modules further out.
fn user_types(types: &[Vec<TokenTree>]) -> TokenStream {
    // The import would make rustc call the `crate::` of `crate::Light` needless.
    let mut aliases = lex("#![allow(unused_imports, unused_qualifications)] use super::super::*;");
    for (index, tokens) in types.iter().enumerate() {
        aliases.extend([lex(&format!("pub type __T{index} ="))]);
        let mut tokens = tokens.clone();
        match tokens[0].to_string().as_str() {
            "self" => {
                aliases.extend([lex("super::")]);
                tokens[0] = Ident::new("super", tokens[0].span()).into();
            }
            "super" => aliases.extend([lex("super::super::")]),
            _ => {}
        }
        aliases.extend(tokens);
        aliases.extend([lex(";")]);
    }
    aliases
}

fn declare(header: &Header, body: TokenStream) -> TokenStream {
    let name = TokenTree::from(header.name.clone()).into();
    [header.attributes.clone(), header.visibility.clone(), lex("mod"), name, braced(body)]
        .into_iter()
        .collect()
}

fn braced(body: TokenStream) -> TokenStream {
    TokenTree::from(Group::new(Delimiter::Brace, body)).into()
}

fn lex(source: &str) -> TokenStream {
    source.parse().expect("generated source is made of valid tokens")
}

fn respan(tokens: TokenStream, span: Span) -> TokenStream {
    let tokens = tokens.into_iter().map(|mut token| {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), respan(group.stream(), span)).into();
        }
        token.set_span(span);
        token
    });
    tokens.collect()
}
