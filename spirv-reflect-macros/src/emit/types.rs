//! Writes types.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use spirv_reflect_core::shape::MatrixOrder;
use spirv_reflect_core::vocabulary::Scalar;

use super::tokens::ident;
use super::values::ToExpr;
use crate::host::{HostStruct, HostType, Storage};

pub fn scalar(scalar: Scalar) -> TokenStream {
    match scalar {
        Scalar::I8 => quote!(i8),
        Scalar::U8 => quote!(u8),
        Scalar::I16 => quote!(i16),
        Scalar::U16 => quote!(u16),
        Scalar::I32 => quote!(i32),
        Scalar::U32 | Scalar::Bool => quote!(u32),
        Scalar::I64 => quote!(i64),
        Scalar::U64 => quote!(u64),
        Scalar::F32 => quote!(f32),
        Scalar::F64 => quote!(f64),
        Scalar::F16 => quote!(__::F16),
        Scalar::BF16 => quote!(__::BF16),
        Scalar::F8E4M3 => quote!(__::F8E4M3),
        Scalar::F8E5M2 => quote!(__::F8E5M2),
    }
}

/// The Rust type. `path` leads to the module that holds `structs`, as in `super::`.
pub fn rust(ty: &HostType, structs: &[HostStruct], path: &TokenStream) -> TokenStream {
    match *ty {
        HostType::Unit => quote!(()),
        HostType::Scalar(kind) => scalar(kind),
        HostType::Vector { math: Some(ref name), .. }
        | HostType::Matrix { math: Some(ref name), .. } => math_type(name),
        HostType::Vector { scalar, len, .. } => vector(scalar, len),
        HostType::Matrix { scalar, vectors, len, stride, order, storage, .. } => {
            let stored = array(vector(scalar, len), vectors, stride, storage);
            if order == MatrixOrder::Rows { quote!(__::RowMajor<#stored>) } else { stored }
        }
        HostType::Array { ref element, len, stride, storage } => {
            array(rust(element, structs, path), len, stride, storage)
        }
        HostType::Address(ref pointee) => {
            let pointee = rust(pointee, structs, path);
            quote!(__::DeviceAddress<#pointee>)
        }
        HostType::Packed(format) => match format.storage() {
            (kind, 1, _) => scalar(kind),
            (kind, len, _) => vector(kind, len),
        },
        HostType::Struct(id) => {
            let name = ident(&structs[id.0].name);
            quote!(#path #name)
        }
    }
}

/// The Rust type as a person would write it, for messages.
pub fn spelled(ty: &HostType, structs: &[HostStruct]) -> String {
    let tokens = rust(ty, structs, &TokenStream::new()).to_string();
    let tight: String = tokens.split_whitespace().collect();
    tight.replace("__::", "").replace(';', "; ").replace(',', ", ")
}

pub fn math_type(path: &str) -> TokenStream {
    path.parse().expect("the plan names a math type by a path")
}

pub fn vector(kind: Scalar, len: u32) -> TokenStream {
    let (scalar, len) = (scalar(kind), len.expr());
    quote!([#scalar; #len])
}

fn array(element: TokenStream, len: u32, stride: u32, storage: Option<Storage>) -> TokenStream {
    let has_default_storage = |size: u64| stride == 16 && size == u64::from(len) * 16;
    let (len, stride) = (len.expr(), stride.expr());
    match storage {
        None => quote!([#element; #len]),
        Some(Storage { unit: 4, size }) if has_default_storage(size) => {
            quote!(__::Strided<#element, #len>)
        }
        Some(Storage { unit, size }) => {
            let (integer, count) = (format_ident!("u{}", unit * 8), (size / unit).expr());
            let unit = if unit == 16 { quote!(__::Aligned16) } else { quote!(#integer) };
            quote!(__::Strided<#element, #len, #stride, [#unit; #count]>)
        }
    }
}

/// The math crate's type inside `ty`, and the size that it must have.
pub fn math(ty: &HostType) -> Option<(&str, u32)> {
    match ty.innermost() {
        HostType::Vector { scalar, len, math } => Some((math.as_deref()?, len * scalar.size())),
        HostType::Matrix { vectors, stride, math, .. } => {
            Some((math.as_deref()?, vectors * stride))
        }
        HostType::Address(pointee) => math(pointee),
        _ => None,
    }
}
