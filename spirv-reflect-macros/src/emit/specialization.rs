//! Writes `Specialization`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use spirv_reflect_core::link::LinkedConstant;
use spirv_reflect_core::vocabulary::{MapEntry, Scalar, Value};

use super::tokens::{doc, ident};
use super::values::ToExpr;
use super::{structs, types};
use crate::args::Syntax;
use crate::host::{AxisPlan, SpecializationPlan, StructId, WorkgroupPlan};

pub fn items(plan: &SpecializationPlan, root: &TokenStream, syntax: &Syntax) -> TokenStream {
    let definition = structs::table(std::slice::from_ref(&plan.host), &[StructId(0)], root, syntax);
    let names = plan.host.fields.iter().map(|field| ident(&field.name));
    let defaults = plan.constants.iter().map(default);
    let entries = plan.host.fields.iter().zip(&plan.constants).map(|(field, constant)| {
        MapEntry { id: constant.id, offset: field.offset as u32, size: field.size as u32 }.expr()
    });
    let workgroups = plan.workgroups.iter().map(|workgroup| workgroup_size(workgroup, plan));
    quote! {
        #definition
        impl Specialization {
            #[doc = " The shader's own values."]
            pub const DEFAULT: Self = Self { #(#names: #defaults,)* ..__::zeroed() };
            #[doc = " Where each constant lies in `bytes`."]
            pub const MAP_ENTRIES: &'static [__::MapEntry] = &[#(#entries),*];
            #[doc = " The data for `VkSpecializationInfo`."]
            #[must_use]
            pub fn bytes(&self) -> &[u8] { __::bytes_of(self) }
            #(#workgroups)*
        }
        impl __::SpecializationData for Specialization {
            const MAP_ENTRIES: &'static [__::MapEntry] = Self::MAP_ENTRIES;
        }
    }
}

fn workgroup_size(workgroup: &WorkgroupPlan, plan: &SpecializationPlan) -> TokenStream {
    let (method, entry) = (ident(&workgroup.method), ident(&workgroup.entry));
    let checked = format_ident!("try_{method}");
    let summary =
        doc(&format!("The workgroup size of `entry_points::{entry}` under these values."));
    let axis = |axis: &AxisPlan| match *axis {
        AxisPlan::Fixed(size) => size.expr(),
        AxisPlan::Field(index) => {
            let field = ident(&plan.host.fields[index].name);
            quote!(self.#field as u32)
        }
    };
    let plain = if let Some(axes) = &workgroup.axes {
        let axes = axes.iter().map(axis);
        quote!(pub const fn #method(&self) -> [u32; 3] { [#(#axes),*] })
    } else {
        let panics = doc(&format!("It panics where `{checked}` fails."));
        quote! {
            #panics
            #[track_caller]
            pub fn #method(&self) -> [u32; 3] { __::expect_workgroup_size(self.#checked()) }
        }
    };
    quote! {
        #summary
        #[must_use]
        #plain
        #summary
        #[doc = " It fails if an axis would be zero or undefined, as after a division by zero."]
        pub fn #checked(&self) -> __::Result<[u32; 3], __::SpecializeError> {
            __::workgroup_size(&entry_points::#entry, self)
        }
    }
}

fn default(&LinkedConstant { scalar, bits, .. }: &LinkedConstant) -> TokenStream {
    match (scalar, scalar.decode(bits)) {
        (Scalar::F32, _) => f32::from_bits(bits as u32).expr(),
        (Scalar::F64, _) => f64::from_bits(bits).expr(),
        (_, Value::Float(_)) => {
            let (ty, bits) = (types::scalar(scalar), bits.expr());
            quote!(#ty::from_bits(#bits))
        }
        (_, Value::Signed(number)) => number.expr(),
        (_, Value::Bool(_) | Value::Unsigned(_)) => bits.expr(),
    }
}
