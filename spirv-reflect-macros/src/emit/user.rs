//! Makes the types that the user names at the call known inside the module.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use crate::args::Syntax;
use crate::host::UserType;

/// The user's type, from the outermost module.
pub fn path(ty: UserType) -> TokenStream {
    let alias = alias(ty);
    quote!(__user::#alias)
}

/// The underscores keep it from hiding a type that the user means.
fn alias(ty: UserType) -> Ident {
    format_ident!("__T{}", ty.0)
}

/// A module that sees the names of the caller, and none of the generated ones.
pub fn aliases(syntax: &Syntax) -> Option<TokenStream> {
    let aliases = (0..syntax.user_types.len()).map(UserType).map(alias);
    let types = syntax.user_types.iter().map(|ty| as_at_call(ty.to_token_stream()));
    (!syntax.user_types.is_empty()).then(|| {
        quote! {
            // The import would make rustc call the `crate::` of `crate::Light` needless.
            #[allow(unused_imports, unused_qualifications)]
            mod __user {
                use super::super::*;
                #(pub type #aliases = #types;)*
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
