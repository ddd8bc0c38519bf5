//! Writes the shaders' code.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use spirv_reflect_core::model::Format;

use super::values::ToExpr;
use crate::host::{MemberPlan, Plan};

/// A constant for each file.
pub fn files(plan: &Plan<'_>) -> TokenStream {
    let mut items = TokenStream::new();
    for (index, member) in plan.members.iter().enumerate() {
        for (source, file) in member.files.iter().enumerate() {
            let (name, path) = (self::file(index, source), &file.paths[0]);
            let bytes = match &file.built {
                Some(built) => Literal::byte_string(&built.code).into_token_stream(),
                None => quote!(::core::include_bytes!(#path)),
            };
            items.extend(quote!(const #name: &[u8] = #bytes;));
        }
    }
    items
}

/// The constant in the outermost module that holds a file as it is.
pub fn file(member: usize, source: usize) -> Ident {
    format_ident!("__FILE{member}_{source}")
}

/// The constant in the member's module that holds a file's code.
pub fn constant(member: &MemberPlan<'_>, source: usize) -> Ident {
    match member.files {
        [_] if is_dxil(member) => format_ident!("DXIL"),
        [_] => format_ident!("SPIRV"),
        _ => format_ident!("__CODE{source}"),
    }
}

/// What the code is a slice of.
pub fn unit(member: &MemberPlan<'_>) -> TokenStream {
    if is_dxil(member) { quote!(u8) } else { quote!(u32) }
}

fn is_dxil(member: &MemberPlan<'_>) -> bool {
    member.files[0].module.format() == Format::Dxil
}

/// `root` leads from the member's module to the outermost one.
pub fn constants(plan: &Plan<'_>, index: usize, root: &TokenStream) -> TokenStream {
    let member = &plan.members[index];
    let public = (member.files.len() == 1).then(|| quote!(#[doc = " The shader's code."] pub));
    let constants = member.files.iter().enumerate().map(|(source, file)| {
        let (name, unit, included) =
            (constant(member, source), unit(member), self::file(index, source));
        let changed = member.program.rewritten[source]
            .as_deref()
            .or(file.big_endian.then(|| file.module.words()));
        let value = match changed {
            _ if is_dxil(member) => quote!(#root #included),
            Some(changed) => words(changed.len(), byte_string(changed)),
            None => words(file.module.words().len(), quote!(#root #included)),
        };
        quote!(#public const #name: &[#unit] = #value;)
    });
    constants.collect()
}

fn words(len: usize, bytes: TokenStream) -> TokenStream {
    let len = len.expr();
    quote!(&__::words::<#len>(#bytes))
}

/// One token, however long the code is.
fn byte_string(words: &[u32]) -> TokenStream {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let literal = Literal::byte_string(&bytes);
    quote!(#literal)
}
