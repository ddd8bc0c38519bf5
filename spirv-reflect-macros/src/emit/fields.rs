//! Writes the type that `types(Light.kind = Kind)` gives a field, and its checks.

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::{assertion, located_at};
use super::values::ToExpr;
use super::{types, user};
use crate::args::Syntax;
use crate::host::{HostStruct, HostType};
use crate::request::UserType;

/// The type of a field. `path` leads to the module of `structs`, and `root` to the outermost one.
pub fn ty(
    host: &HostStruct,
    index: usize,
    structs: &[HostStruct],
    path: &TokenStream,
    root: &TokenStream,
) -> TokenStream {
    let declared = &host.fields[index].ty;
    match host.own_type(index) {
        Some(ty) => own_type(ty, declared, root),
        None => types::rust(declared, structs, path),
    }
}

/// Only rustc knows whether the type is `Pod`, and so whether a scalar must be a `Checked` of it.
pub fn own_type(ty: UserType, declared: &HostType, root: &TokenStream) -> TokenStream {
    let path = user::path(ty);
    let HostType::Scalar(scalar) = *declared else { return quote!(#root #path) };
    let (bits, is_pod) = (types::scalar(scalar), user::is_pod(ty));
    quote!(__::fields::Field<#root #path, #bits, { #root #is_pod }>)
}

/// Statements that fail the build unless each such type keeps `host` `Pod` and in its layout.
pub fn assertions(host: &HostStruct, root: &TokenStream, syntax: &Syntax) -> TokenStream {
    let fields = host.fields.iter().enumerate().filter_map(|(index, field)| {
        let ty = host.own_type(index)?;
        let (path, name) = (user::path(ty), format!("{}.{}", host.name, field.label()));
        let path = quote!(#root #path);
        let (other_way, remedy) = match field.ty {
            HostType::Scalar(_) => {
                (quote!(CAN_BE_CHECKED), ", or for an enum `NoUninit` and `CheckedBitPattern`")
            }
            _ => (quote!(IS_NUMBERS), ""),
        };
        let pod = assertion(
            quote!(__::PodProbe::<#path>::IS_POD || __::fields::FieldProbe::<#path>::#other_way),
            &format!(
                "the type of `{name}` must be `Pod`; derive bytemuck's `Pod`{remedy}. \
                 Another crate's type may need that crate's `bytemuck` feature"
            ),
        );
        let size = field.size.expr();
        let sized = assertion(
            quote!(__::size_of::<#path>() == #size),
            &format!("the type of `{name}` must have {size} bytes, as in the shader"),
        );
        let aligned = host.max_alignment_at(field.offset).map(|alignment| {
            let alignment = alignment.expr();
            let message = format!(
                "the type of `{name}` may be aligned to at most {alignment} bytes, \
                 to lie where the shader has it"
            );
            assertion(quote!(::core::mem::align_of::<#path>() <= #alignment), &message)
        });
        let all = quote!({ use __::{NotPod as _, fields::Neither as _}; #pod #sized #aligned });
        Some(located_at(all, syntax.user_type_span(ty)))
    });
    fields.collect()
}
