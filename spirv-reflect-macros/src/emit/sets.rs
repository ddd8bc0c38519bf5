//! Writes `sets::`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::bindings::{constant_type, submodule};
use super::impls;
use super::tokens::{doc, ident};
use crate::host::{BindingClass, BindingPlan, HostStruct, Plan, SetField, SetPlan, SetsPlan};

const SUMMARY: &str = "A struct for each descriptor set, with a field for each binding.";

/// The sets that the members of a group share.
pub fn shared(plan: &Plan<'_>) -> Option<TokenStream> {
    let (module, root) = (quote!(super::), quote!(super::));
    let writer = Writer { bindings: &plan.shared.bindings, structs: &plan.structs, module, root };
    submodule("sets", SUMMARY, writer.sets(&plan.shared_sets))
}

/// `root` leads from the member's module to the outermost one.
pub fn member(plan: &Plan<'_>, index: usize, root: &TokenStream) -> Option<TokenStream> {
    let member = &plan.members[index];
    let items = member.sets.iter().map(|sets| {
        let module = if sets.entry.is_some() { quote!(super::super::) } else { quote!(super::) };
        let root = quote!(#module #root);
        let shared = (!plan.shared_sets.own.is_empty()).then(|| quote!(pub use #root sets::*;));
        let bindings = &member.constants.bindings;
        let own = Writer { bindings, structs: &plan.structs, module, root }.sets(sets);
        let items = quote!(#shared #own);
        match &sets.entry {
            Some(entry) => submodule(entry, "The sets of this entry point's layout.", items),
            None => Some(items),
        }
    });
    submodule("sets", SUMMARY, items.flatten().collect())
}

struct Writer<'a> {
    bindings: &'a [BindingPlan],
    structs: &'a [HostStruct],
    /// The path to the module that holds `bindings::`.
    module: TokenStream,
    /// The path to the module that holds `structs`.
    root: TokenStream,
}

impl Writer<'_> {
    fn sets(&self, sets: &SetsPlan) -> TokenStream {
        sets.own.iter().map(|set| self.set(set)).collect()
    }

    fn set(&self, set: &SetPlan) -> TokenStream {
        let (name, number) = (ident(&set.name()), set.number);
        let doc = doc(&format!(
            "Descriptor set {number}, for `VkSet`'s `vk_update` and `vk_push`, and `WgpuSet`'s \
             `wgpu_group`."
        ));
        let fields = set.fields.iter().map(|field| self.field(field));
        let choices = set.fields.iter().map(|field| self.choice(field));
        let (scratch, entries): (Vec<_>, Vec<_>) =
            set.fields.iter().map(|field| self.entry(field)).unzip();
        let whole = set.is_whole.then(|| quote!(impl<A: __::Api> __::WholeSet for #name<A> {}));
        quote! {
            #doc
            #[derive(Clone, Copy, Debug)]
            pub struct #name<A: __::Api> { #(#fields,)* }
            impl<A: __::Api> __::TypedSet<A> for #name<A> {
                const NUMBER: u32 = #number;
                #[inline]
                fn with_entries<R>(&self, then: impl __::FnOnce(&mut [A::Entry<'_>]) -> R) -> R {
                    #(#scratch)*
                    then(&mut [#(#entries),*])
                }
            }
            #whole
            #(#choices)*
        }
    }

    fn field(&self, field: &SetField) -> TokenStream {
        let (name, first) = (ident(&field.name), &self.bindings[field.aliases[0]]);
        let (doc, resource) = (doc(&first.doc), self.resource(first));
        match (&field.choice, field.len.map(|len| len as usize)) {
            (Some(choice), _) => {
                let choice = ident(&choice.name);
                quote!(#doc pub #name: #choice<A>)
            }
            (None, Some(len)) => quote!(#doc pub #name: [#resource; #len]),
            (None, None) => quote!(#doc pub #name: #resource),
        }
    }

    fn choice(&self, field: &SetField) -> Option<TokenStream> {
        let choice = field.choice.as_ref()?;
        let variants = choice.variants.iter().zip(&field.aliases).map(|(name, &alias)| {
            let binding = &self.bindings[alias];
            let (doc, name, resource) = (doc(&binding.doc), ident(name), self.resource(binding));
            quote!(#doc #name(#resource))
        });
        let name = ident(&choice.name);
        Some(quote! {
            #[doc = " A buffer for one of the blocks that share a binding."]
            #[derive(Clone, Copy, Debug)]
            pub enum #name<A: __::Api> { #(#variants,)* }
        })
    }

    fn resource(&self, binding: &BindingPlan) -> TokenStream {
        match binding.class {
            BindingClass::UniformBuffer | BindingClass::StorageBuffer => {
                let constant = constant_type(binding, self.structs, &self.root);
                quote!(A::Buffer<#constant>)
            }
            BindingClass::Sampler => quote!(A::Sampler),
            BindingClass::AccelerationStructure => quote!(A::AccelerationStructure),
            BindingClass::CombinedImageSampler => quote!(A::CombinedImageSampler),
            BindingClass::TexelBuffer => quote!(A::TexelBuffer),
            BindingClass::Image => quote!(A::Image),
            BindingClass::OtherDescriptor => unreachable!("the plan gives it no field"),
        }
    }

    /// The statements that a field's entry needs, and the entry.
    fn entry(&self, field: &SetField) -> (TokenStream, TokenStream) {
        let name = ident(&field.name);
        let Some(choice) = &field.choice else {
            let values = match field.len {
                Some(_) => quote!(&self.#name),
                None => quote!(__::from_ref(&self.#name)),
            };
            return (TokenStream::new(), self.bind(field.aliases[0], values, quote!(__::None)));
        };
        // A temporary would not outlive its arm.
        let scratch = Vec::from_iter(field.aliases.iter().map(|it| format_ident!("scratch_{it}")));
        let variants = choice.variants.iter().map(|variant| ident(variant));
        let entries = (field.aliases.iter().zip(&scratch))
            .map(|(&alias, scratch)| self.bind(alias, quote!(__::from_ref(it)), quote!(#scratch)));
        let choice = ident(&choice.name);
        (
            quote!(#(let mut #scratch = __::None;)*),
            quote!(match &self.#name { #(#choice::#variants(it) => #entries,)* }),
        )
    }

    fn bind(&self, index: usize, values: TokenStream, scratch: TokenStream) -> TokenStream {
        let (binding, module) = (&self.bindings[index], &self.module);
        let name = ident(&binding.name);
        let descriptor = quote!(#module bindings::#name.descriptor());
        let target = match &binding.block {
            Some(block) => {
                let sizes = impls::block_sizes(block.header_size, block.elements.as_ref());
                quote!(__::SetTarget::buffer(#descriptor, #sizes))
            }
            None => quote!(__::SetTarget::new(#descriptor)),
        };
        quote!(__::Bindable::<A>::entry(#values, const { &#target }, &mut #scratch))
    }
}
