//! Writes the attributes that `derive(...)` adds to a struct and to its fields.

use proc_macro2::TokenStream;
use quote::quote;

use super::{types, user};
use crate::host::{HostStruct, HostType};

/// The longest array that serde itself can store.
const SERDE_ARRAY: u32 = 32;

/// `root` leads to the outermost module.
pub fn on_struct(host: &HostStruct, root: &TokenStream) -> Option<TokenStream> {
    let derives = host.derives.iter().map(|derive| user::derive(derive.index));
    (!host.derives.is_empty()).then(|| quote!(#[derive(#(#root #derives),*)]))
}

pub fn on_padding(host: &HostStruct) -> Option<TokenStream> {
    has_serde(host).then(|| quote!(#[serde(skip)]))
}

/// Stores a member as its plain value. A type of the user's stores itself.
pub fn on_member(host: &HostStruct, index: usize) -> Option<TokenStream> {
    if !has_serde(host) || host.own_type(index).is_some() {
        return None;
    }
    let way = way(&host.fields[index].ty)?;
    let with = quote!(__::stored::With::<#way>).to_string();
    Some(quote!(#[serde(with = #with)]))
}

fn has_serde(host: &HostStruct) -> bool {
    host.derives.iter().any(|derive| derive.is_serde)
}

/// `None` where the type's own way will do.
fn way(ty: &HostType) -> Option<TokenStream> {
    if let HostType::Array { element, len, .. } = ty {
        let own = (*len > SERDE_ARRAY).then(|| quote!(__::stored::Own));
        return way(element).or(own).map(|each| quote!(__::stored::Each<#each>));
    }
    // Whether a math crate's type fits depends on the layout, on which a file must not depend.
    let mut plain = ty.clone();
    let (HostType::Vector { math, .. } | HostType::Matrix { math, .. }) = &mut plain else {
        return None;
    };
    math.take()?;
    let plain = types::rust(&plain, &[], &TokenStream::new());
    Some(quote!(__::stored::As<#plain>))
}
