//! Makes the types and constants that the user names at the call known inside the module.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use crate::args::{Syntax, ValueType};
use crate::request::{UserType, UserValue};

/// The user's type, from the outermost module.
pub fn path(ty: UserType) -> TokenStream {
    let alias = alias(ty);
    quote!(__user::#alias)
}

/// The user's constant, from the outermost module.
pub fn value(value: UserValue) -> TokenStream {
    let name = value_name(value);
    quote!(__user::#name)
}

fn value_name(value: UserValue) -> Ident {
    format_ident!("__V{}", value.0)
}

/// A constant that tells whether the user's type is `Pod`, from the outermost module. A field's type
/// may not hold the expression itself, which many derive macros cannot parse.
pub fn is_pod(ty: UserType) -> TokenStream {
    let constant = pod_constant(ty);
    quote!(__user::#constant)
}

fn pod_constant(ty: UserType) -> Ident {
    format_ident!("__T{}_IS_POD", ty.0)
}

/// An item of `derive(...)`, from the outermost module.
pub fn derive(index: usize) -> TokenStream {
    let alias = derive_alias(index);
    quote!(__user::#alias)
}

fn derive_alias(index: usize) -> Ident {
    format_ident!("__D{index}")
}

/// The underscores keep it from hiding a type that the user means.
fn alias(ty: UserType) -> Ident {
    format_ident!("__T{}", ty.0)
}

/// A module that sees the names of the caller, and none of the generated ones.
pub fn aliases(syntax: &Syntax) -> Option<TokenStream> {
    let aliases = (0..syntax.user_types.len()).map(UserType).map(alias);
    let types = syntax.user_types.iter().map(|ty| as_at_call(ty.to_token_stream()));
    let values = syntax.user_values.iter().enumerate().map(|(index, (ty, value))| {
        let (name, value) = (value_name(UserValue(index)), as_at_call(value.clone()));
        match ty {
            ValueType::Count => quote!(pub const #name: u32 = #value;),
            ValueType::Layout => quote!(pub const #name: super::__::Layout = #value;),
        }
    });
    let probes = (0..syntax.user_types.len()).map(UserType).map(|ty| {
        let (constant, alias) = (pod_constant(ty), alias(ty));
        quote! {
            pub const #constant: bool = {
                use super::__::NotPod as _;
                super::__::PodProbe::<#alias>::IS_POD
            };
        }
    });
    let derives = syntax.derives.iter().enumerate().map(|(index, path)| {
        let (path, alias) = (as_at_call(path.to_token_stream()), derive_alias(index));
        quote!(pub(super) use #path as #alias;)
    });
    let named = syntax.user_types.len() + syntax.user_values.len() + syntax.derives.len();
    (named > 0).then(|| {
        quote! {
            // The import would make rustc call the `crate::` of `crate::Light` needless.
            #[allow(dead_code, unused_imports, unused_qualifications)]
            mod __user {
                pub(super) use super::super::*;
                #(pub type #aliases = #types;)*
                #(#probes)*
                #(#derives)*
                #(#values)*
            }
        }
    })
}

/// Makes each path that starts with `self` or `super` start two modules further out.
fn as_at_call(tokens: TokenStream) -> TokenStream {
    let mut moved = TokenStream::new();
    let mut within_path = false;
    for token in tokens {
        let is_colon = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ':');
        match token {
            TokenTree::Ident(word) if word == "self" => moved.extend(quote!(super::super)),
            TokenTree::Ident(word) if word == "super" && !within_path => {
                moved.extend(quote!(super::super::#word));
            }
            TokenTree::Group(group) => {
                let mut inside =
                    proc_macro2::Group::new(group.delimiter(), as_at_call(group.stream()));
                inside.set_span(group.span());
                inside.to_tokens(&mut moved);
            }
            token => token.to_tokens(&mut moved),
        }
        within_path = is_colon;
    }
    moved
}
