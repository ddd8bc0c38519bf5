//! Writes `bindings::`, `push_constants::` and layouts.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;
use spirv_reflect_core::vocabulary::{LayoutBinding, OwnedLayout, Slot};

use super::tokens::{doc, ident, inner_doc};
use super::values::ToExpr;
use super::{given, impls, types};
use crate::host::{BindingClass, BindingPlan, Constants, Given, HostStruct, PushPlan, docs};

/// A table of the constants, for a module's documentation.
pub fn overview(constants: &Constants) -> Option<TokenStream> {
    let bindings = constants.bindings.iter().map(|BindingPlan { name, descriptor, .. }| {
        let (what, stages) = (docs::descriptor(descriptor), descriptor.stages.to_string());
        format!("| `bindings::{name}` | {} | {what} | {stages} |\n", descriptor.slot())
    });
    let push_blocks = constants.push_blocks.iter().map(|PushPlan { name, range, .. }| {
        let (offset, size, stages) = (range.offset, range.size, range.stages.to_string());
        format!("| `push_constants::{name}` | offset {offset} | {size} bytes | {stages} |\n")
    });
    let rows: String = bindings.chain(push_blocks).collect();
    let heading = "| Constant | Where | What | Stages |\n| --- | --- | --- | --- |";
    (!rows.is_empty()).then(|| inner_doc(&format!("\n{heading}\n{rows}")))
}

/// `root` leads from the enclosing module to the one that holds `structs`.
pub fn modules(constants: &Constants, structs: &[HostStruct], root: &TokenStream) -> TokenStream {
    let path = quote!(super::#root);
    let bindings =
        constants.bindings.iter().map(|it| binding(it, &constants.given, structs, &path));
    let push_blocks =
        constants.push_blocks.iter().map(|it| push_block(it, &constants.given, structs, &path));
    let bindings = submodule("bindings", "The descriptors.", bindings.collect());
    let push_constants = submodule("push_constants", "The push constants.", push_blocks.collect());
    quote!(#bindings #push_constants)
}

/// A public module, unless it would be empty.
pub fn submodule(name: &str, summary: &str, items: TokenStream) -> Option<TokenStream> {
    let (doc, name) = (doc(summary), ident(name));
    (!items.is_empty()).then(|| quote!(#doc pub mod #name { use super::__; #items }))
}

fn binding(
    binding: &BindingPlan,
    given: &Given,
    structs: &[HostStruct],
    path: &TokenStream,
) -> TokenStream {
    let (doc, name) = (doc(&binding.doc), ident(&binding.name));
    let (class, ty) = (class(binding), constant_type(binding, structs, path));
    let mut descriptor = descriptor(&binding.name, &binding.descriptor);
    descriptor.extend(given::descriptor(given, binding.descriptor.slot(), path));
    let sizes =
        binding.block.iter().map(|it| impls::block_sizes(it.header_size, it.elements.as_ref()));
    let usage = binding.usage.expr();
    quote!(#doc pub const #name: #ty = #class::new(#descriptor #(, #sizes)*).used_as(#usage);)
}

/// The type of a binding's constant. `path` leads to the module that holds `structs`.
pub fn constant_type(
    binding: &BindingPlan,
    structs: &[HostStruct],
    path: &TokenStream,
) -> TokenStream {
    let class = class(binding);
    let Some(block) = &binding.block else { return class };
    let types = block.types().map(|ty| types::rust(ty, structs, path));
    quote!(#class<#(#types),*>)
}

fn class(binding: &BindingPlan) -> TokenStream {
    match binding.class {
        BindingClass::UniformBuffer => quote!(__::UniformBuffer),
        BindingClass::StorageBuffer => quote!(__::StorageBuffer),
        BindingClass::Sampler => quote!(__::Sampler),
        BindingClass::AccelerationStructure => quote!(__::AccelerationStructure),
        BindingClass::CombinedImageSampler => quote!(__::CombinedImageSampler),
        BindingClass::TexelBuffer => quote!(__::TexelBuffer),
        BindingClass::Image => quote!(__::Image),
        BindingClass::OtherDescriptor => quote!(__::OtherDescriptor),
    }
}

fn push_block(
    block: &PushPlan,
    given: &Given,
    structs: &[HostStruct],
    path: &TokenStream,
) -> TokenStream {
    let (doc, name, ty) =
        (doc(&block.doc), ident(&block.name), types::rust(&block.ty, structs, path));
    let (mut range, root_parameter) = (block.range.expr(), block.root_parameter.expr());
    range.extend(given::under(given, path));
    quote! {
        #doc
        pub const #name: __::PushConstants<#ty> = __::PushConstants::new(#range, #root_parameter);
    }
}

/// A `LayoutBinding`. Its rarer facts are spelled out only where they differ from the default.
pub fn descriptor(name: &str, descriptor: &LayoutBinding) -> TokenStream {
    macro_rules! fields {
        ($($always:ident),*; $($rare:ident),*) => {{
            let LayoutBinding { name: _, $($always,)* $($rare,)* } = *descriptor;
            $(let $always = $always.expr();)*
            $(let $rare = ($rare != LayoutBinding::DEFAULT.$rare).then(|| {
                let value = $rare.expr();
                quote!($rare: #value,)
            });)*
            quote!($($always: #$always,)* $(#$rare)*)
        }};
    }
    let fields = fields! {
        set, binding, kind, stages;
        class, count, array, access, image, comparison, filterable, only_fetched, atomic,
        length_is_read, min_size, mutable_kinds, flags, contents
    };
    quote!(__::LayoutBinding { name: #name, #fields ..__::LayoutBinding::DEFAULT })
}

/// Writes layouts, with each entry named after the first constant in its slot.
pub struct Layouts<'a> {
    by_slot: HashMap<Slot, Vec<Constant<'a>>>,
    given: &'a Given,
    /// Leads from the member's module to the outermost one.
    root: &'a TokenStream,
}

struct Constant<'a> {
    binding: &'a BindingPlan,
    is_shared: bool,
}

impl<'a> Layouts<'a> {
    /// A shared slot has the group's constant, so that its entry is the same in every member.
    pub fn new(own: &'a Constants, shared: &'a Constants, root: &'a TokenStream) -> Self {
        let mut by_slot: HashMap<_, Vec<_>> = HashMap::new();
        for (constants, is_shared) in [(shared, true), (own, false)] {
            for binding in &constants.bindings {
                by_slot
                    .entry(binding.descriptor.slot())
                    .or_default()
                    .push(Constant { binding, is_shared });
            }
        }
        Self { by_slot, given: &own.given, root }
    }

    /// `path` leads to the member's module.
    pub fn expr(&self, layout: &OwnedLayout, path: &TokenStream) -> TokenStream {
        let sets = layout.sets.iter().map(|set| {
            let entries = set.iter().map(|entry| self.entry(entry, path));
            quote!(&[#(#entries),*])
        });
        let ranges = layout.push_constant_ranges.expr();
        quote!(__::Layout { sets: &[#(#sets),*], push_constant_ranges: #ranges })
    }

    fn entry(&self, entry: &LayoutBinding, path: &TokenStream) -> TokenStream {
        let there = self.by_slot.get(&entry.slot()).map_or_default(Vec::as_slice);
        // In Direct3D, each stage may have its own entry for a register.
        let for_its_stages = |it: &&Constant<'_>| it.binding.descriptor.stages == entry.stages;
        match entry.class.and_then(|_| there.iter().find(for_its_stages)).or(there.first()) {
            Some(Constant { binding, is_shared }) if binding.descriptor == *entry => {
                let (group, name) = (is_shared.then(|| quote!(super::)), ident(&binding.name));
                quote!(#path #group bindings::#name.descriptor())
            }
            found => {
                let (found, root) = (found.map(|found| found.binding), self.root);
                let contents = found.map(|it| it.descriptor.contents).unwrap_or_default();
                let name = found.map_or("", |it| &it.name);
                let mut tokens = descriptor(name, &LayoutBinding { contents, ..*entry });
                tokens.extend(given::descriptor(self.given, entry.slot(), &quote!(#path #root)));
                tokens
            }
        }
    }
}
