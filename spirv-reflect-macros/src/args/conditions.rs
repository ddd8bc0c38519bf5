//! Finds `#[cfg]` on the members of a group.
//!
//! A macro cannot evaluate a condition. So it calls itself twice, under the condition and under its
//! opposite, and rustc expands only one of the calls. A member that is off is then never read.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Meta};

/// The arguments, with one condition settled either way.
pub struct Branches {
    /// The `$crate` of the facade.
    pub facade: TokenTree,
    /// What stands in front of the group's braces.
    pub header: TokenStream,
    pub condition: TokenStream,
    pub when_true: TokenStream,
    /// `None` if no member is left.
    pub when_false: Option<TokenStream>,
}

struct Member {
    attributes: Vec<Attribute>,
    rest: TokenStream,
}

impl Branches {
    /// `None` if no member has a condition.
    pub fn of(arguments: &TokenStream) -> Option<Self> {
        let tokens = Vec::from_iter(arguments.clone());
        let (at, body) = tokens.iter().enumerate().find_map(|(at, token)| match token {
            TokenTree::Group(body) if body.delimiter() == Delimiter::Brace => Some((at, body)),
            _ => None,
        })?;
        let ((facade, header), options) = (tokens[..at].split_first()?, &tokens[at + 1..]);
        let members = members(body)?;
        let condition = members.iter().flat_map(|it| &it.attributes).find_map(condition_of)?;
        let text = condition.to_string();
        let is_settled = |it: &Attribute| condition_of(it).is_some_and(|it| it.to_string() == text);
        let with = |members: &[&Member]| {
            let members = members.iter().map(|Member { attributes, rest }| {
                let attributes = attributes.iter().filter(|it| !is_settled(it));
                quote!(#(#attributes)* #rest;)
            });
            quote!(#facade #(#header)* { #(#members)* } #(#options)*)
        };
        let others =
            Vec::from_iter(members.iter().filter(|it| !it.attributes.iter().any(is_settled)));
        Some(Self {
            facade: facade.clone(),
            header: quote!(#(#header)*),
            condition: condition.clone(),
            when_true: with(&Vec::from_iter(&members)),
            when_false: (!others.is_empty()).then(|| with(&others)),
        })
    }
}

fn members(body: &Group) -> Option<Vec<Member>> {
    let parse = |input: ParseStream| {
        Ok(Member { attributes: input.call(Attribute::parse_outer)?, rest: input.parse()? })
    };
    let tokens = Vec::from_iter(body.stream());
    let members = tokens.split(|it| matches!(it, TokenTree::Punct(it) if it.as_char() == ';'));
    members.filter(|it| !it.is_empty()).map(|it| parse.parse2(quote!(#(#it)*)).ok()).collect()
}

fn condition_of(attribute: &Attribute) -> Option<&TokenStream> {
    match &attribute.meta {
        Meta::List(list) if list.path.is_ident("cfg") => Some(&list.tokens),
        _ => None,
    }
}
