//! Writes the constants and the standard traits of a struct.

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::ident;
use super::values::ToExpr;
use super::{fields, types};
use crate::host::{Elements, HostField, HostStruct, HostType, Role};

/// Past this size, a value is neither copied to the stack nor taken from `ZERO`: rustc would
/// validate every element of that constant, and store all of its bytes in the object file.
const LARGE: u64 = 4096;

/// The most operands in a chain of `&&`, which rustc walks by recursion.
const CHAIN: usize = 128;

/// `ZERO`, `BLOCK`, `Default`, and what `init!` needs.
pub fn constants(host: &HostStruct, structs: &[HostStruct], root: &TokenStream) -> TokenStream {
    let name = ident(&host.name);
    let block = host.unbound_size.map(|size| {
        let element = host.elements.iter().map(|it| types::rust(&it.ty, structs, &quote!()));
        let sizes = block_sizes(size, host.elements.as_ref());
        quote! {
            #[doc = " Typed reads and writes of a buffer that holds this block."]
            pub const BLOCK: __::BlockLayout<Self #(, #element)*> = #sizes.layout();
        }
    });
    let default = match host.role {
        Role::Specialization => quote!(Self::DEFAULT),
        _ if host.size > LARGE => quote!(__::zeroed()),
        _ => quote!(Self::ZERO),
    };
    let warning = (host.role == Role::Specialization).then(|| {
        quote! {
            #[doc(hidden)]
            #[deprecated = "this drops the shader's own values; use `Specialization::DEFAULT`"]
        }
    });
    // Without padding, a struct is its own twin.
    let is_padded = host.fields.iter().map(|field| field.size).sum::<u64>() < host.size;
    let (padded, members) = if is_padded {
        (TokenStream::new(), twin(host, structs, root))
    } else {
        (
            quote!(
                #[doc(hidden)]
                #[inline]
                pub const fn __padded(self) -> Self {
                    self
                }
            ),
            quote!(#[doc(hidden)] impl __::Generated for #name { type Members = Self; }),
        )
    };
    quote! {
        impl #name {
            #[doc = " All zeros."]
            #warning
            pub const ZERO: Self = __::zeroed();
            #block
            #padded
        }
        impl __::Default for #name {
            #[inline]
            fn default() -> Self { #default }
        }
        #members
    }
}

pub fn block_sizes(header_size: u64, elements: Option<&Elements>) -> TokenStream {
    let (header, stride) = (header_size.expr(), elements.map_or(0, |it| it.stride).expr());
    quote!(__::BlockSizes { header: #header, element_stride: #stride })
}

/// Gives `init!` a struct without padding, so that rustc itself names a member that is left out.
/// It has the struct's name, for rustc's messages.
fn twin(host: &HostStruct, structs: &[HostStruct], root: &TokenStream) -> TokenStream {
    let name = ident(&host.name);
    let fields: Vec<_> = host.fields.iter().map(|field| ident(&field.name)).collect();
    let types =
        (0..fields.len()).map(|index| fields::ty(host, index, structs, &quote!(self::), root));
    quote! {
        const _: () = {
            pub struct #name { #(pub #fields: #types),* }
            impl #name {
                #[inline]
                pub const fn __padded(self) -> self::#name {
                    self::#name { #(#fields: self.#fields,)* ..__::zeroed() }
                }
            }
            #[doc(hidden)]
            impl __::Generated for self::#name { type Members = #name; }
        };
    }
}

/// The struct that a field holds, in any number of arrays.
pub fn held_struct<'a>(field: &HostField, structs: &'a [HostStruct]) -> Option<&'a HostStruct> {
    match field.ty.innermost() {
        HostType::Struct(id) => Some(&structs[id.0]),
        _ => None,
    }
}

/// `PartialEq` and `Debug`, which see members and not padding. A struct that `is_foreign` may have
/// neither, and is seen as the shader declares it. So is a field with a type of the user's, though it
/// is printed as that type if it can be.
pub fn comparisons(
    host: &HostStruct,
    structs: &[HostStruct],
    is_foreign: fn(&HostStruct) -> bool,
) -> TokenStream {
    let value = |owner: TokenStream, index: usize| {
        let field = &host.fields[index];
        let (name, offset) = (ident(&field.name), field.offset.expr());
        let view = |path: TokenStream| {
            let ty = types::rust(&field.ty, structs, &path);
            quote!(*__::view::<#ty, _>(#owner, #offset))
        };
        match host.packed {
            _ if held_struct(field, structs).is_some_and(is_foreign) => view(quote!(__declared::)),
            _ if host.own_type(index).is_some() => view(quote!()),
            // A field of a packed struct cannot be borrowed.
            Some(_) if field.size > LARGE => view(quote!()),
            Some(_) => quote!(({ #owner.#name })),
            None => quote!(#owner.#name),
        }
    };
    let ours: Vec<_> = (0..host.fields.len()).map(|index| value(quote!(self), index)).collect();
    let theirs = (0..host.fields.len()).map(|index| value(quote!(other), index));
    let equal =
        all(ours.iter().zip(theirs).map(|(ours, theirs)| quote!(#ours == #theirs)).collect());
    let shown = host.fields.iter().zip(&ours).enumerate().map(|(index, (field, declared))| {
        if host.own_type(index).is_none() {
            return quote!(&#declared);
        }
        let name = ident(&field.name);
        let own = if host.packed.is_some() { quote!({ self.#name }) } else { quote!(self.#name) };
        quote!(__::fields::Views(&#own, &#declared).shown())
    });
    let fallback = (!host.vouched.is_empty()).then(|| {
        quote!(
            use __::fields::ShownAsDeclared as _;
        )
    });
    let labels = host.fields.iter().map(|field| field.name.trim_start_matches("r#"));
    let (name, label) = (ident(&host.name), &host.name);
    quote! {
        impl __::PartialEq for #name {
            #[inline]
            fn eq(&self, other: &Self) -> bool { #equal }
        }
        impl __::Debug for #name {
            #[inline]
            fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
                #fallback
                let mut f = f.debug_struct(#label);
                #(f.field(#labels, #shown);)*
                f.finish()
            }
        }
    }
}

fn all(conditions: Vec<TokenStream>) -> TokenStream {
    match conditions.len() {
        0 => quote!(true),
        1..=CHAIN => quote!(#(#conditions)&&*),
        _ => all(conditions.chunks(CHAIN).map(|chain| quote!((#(#chain)&&*))).collect()),
    }
}
