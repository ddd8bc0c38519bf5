//! Writes `Sdl3` and `sdl3_slots::`.

use proc_macro2::TokenStream;
use quote::quote;

use super::bindings;
use super::tokens::{doc, ident};
use super::values::ToExpr;
use crate::host::MemberPlan;
use crate::host::sdl::{SdlCreate, SdlEntry, SdlKind, SdlVertexInput};

pub fn items(member: &MemberPlan<'_>) -> Option<TokenStream> {
    let entries = || member.sdl.iter().zip(&member.entry_names);
    let slots = entries().filter_map(|(entry, name)| Some(slots(entry.as_ref().ok()?, name)));
    let slots = bindings::submodule("sdl3_slots", "The types of `Sdl3`'s slots.", slots.collect());
    let constants = entries().map(|(entry, name)| match entry {
        Ok(entry) => constant(entry, name),
        Err(refusal) => refused(refusal, name),
    });
    (!member.sdl.is_empty()).then(|| {
        quote! {
            #[doc = " The entry points, for SDL3's GPU API."]
            #[derive(Clone, Copy, __::Debug)]
            pub enum Sdl3 {}
            impl Sdl3 { #(#constants)* }
            #slots
        }
    })
}

fn slots(entry: &SdlEntry, name: &str) -> TokenStream {
    let fields = entry.slots.iter().map(|slot| {
        let (doc, field) = (doc(&slot.doc), ident(&slot.field));
        quote!(#doc pub #field: u32,)
    });
    let (doc, ty) =
        (doc(&format!("The slot of each binding of `{name}`.")), ident(&entry.type_name));
    quote! {
        #doc
        #[derive(Clone, Copy, __::Debug)]
        pub struct #ty { #(#fields)* }
    }
}

/// Fails only where it is used, since the module may be meant for another API. Its type stops
/// `cargo check`, and the note tells why. Rust evaluates an associated constant only for a use.
/// `diagnostic::on_unimplemented` would not compile in a crate with `no_implicit_prelude`.
fn refused(refusal: &str, name: &str) -> TokenStream {
    let (doc, name) = (doc("SDL cannot run this shader."), ident(name));
    quote! {
        #doc
        #[deprecated(note = #refusal)]
        pub const #name: __::sdl3::BreaksSdlRules = ::core::panic!("{}", #refusal);
    }
}

fn constant(entry: &SdlEntry, name: &str) -> TokenStream {
    let (name, slots, (ty, specific)) = (ident(name), ident(&entry.type_name), create_info(entry));
    let (doc, format) = (doc("What SDL must be told about this shader."), entry.format.expr());
    let (fields, numbers): (Vec<_>, Vec<_>) =
        entry.slots.iter().map(|slot| (ident(&slot.field), slot.slot.expr())).unzip();
    let [samplers, uniforms] =
        [SdlKind::SampledTexture, SdlKind::UniformBuffer].map(|it| entry.order.count(it).expr());
    quote! {
        #doc
        pub const #name: __::sdl3::#ty<sdl3_slots::#slots> = __::sdl3::#ty {
            code: __::sdl3::code_bytes(entry_points::#name.code),
            entrypoint: entry_points::#name.c_name,
            format: #format,
            num_samplers: #samplers,
            num_uniform_buffers: #uniforms,
            #specific
            slots: sdl3_slots::#slots { #(#fields: #numbers),* },
        };
    }
}

/// The facade's type, and the fields that only it has.
fn create_info(entry: &SdlEntry) -> (TokenStream, TokenStream) {
    use SdlKind::{ReadWriteBuffer, ReadWriteTexture, StorageBuffer, StorageTexture};
    let [textures, buffers, read_write_textures, read_write_buffers] =
        [StorageTexture, StorageBuffer, ReadWriteTexture, ReadWriteBuffer]
            .map(|kind| entry.order.count(kind).expr());
    match &entry.create {
        SdlCreate::Shader { stage, vertex_input } => {
            let (stage, vertex_input) = (stage.expr(), vertex_fields(vertex_input));
            let fields = quote! {
                stage: #stage,
                num_storage_textures: #textures,
                num_storage_buffers: #buffers,
                #vertex_input
            };
            (quote!(Shader), fields)
        }
        SdlCreate::ComputePipeline { threads } => {
            let [x, y, z] = threads.map(|count| count.expr());
            let fields = quote! {
                num_readonly_storage_textures: #textures,
                num_readonly_storage_buffers: #buffers,
                num_readwrite_storage_textures: #read_write_textures,
                num_readwrite_storage_buffers: #read_write_buffers,
                threadcount_x: #x,
                threadcount_y: #y,
                threadcount_z: #z,
            };
            (quote!(ComputePipeline), fields)
        }
    }
}

fn vertex_fields(input: &SdlVertexInput) -> TokenStream {
    let (mut descriptions, mut attributes) = (Vec::new(), Vec::new());
    for buffer in &input.buffers {
        let (constant, slot, rate) =
            (ident(&buffer.constant), buffer.slot.expr(), buffer.input_rate.expr());
        descriptions.push(quote! {
            __::sdl3::VertexBufferDescription {
                slot: #slot,
                pitch: vertex::#constant.stride,
                input_rate: #rate,
                instance_step_rate: 0,
            }
        });
        attributes.extend(buffer.attributes.iter().enumerate().map(|(index, attribute)| {
            let (index, location, format) =
                (index.expr(), attribute.location.expr(), attribute.format.expr());
            quote! {
                __::sdl3::VertexAttribute {
                    location: #location,
                    buffer_slot: #slot,
                    format: #format,
                    offset: vertex::#constant.attributes[#index].offset,
                }
            }
        }));
    }
    quote! {
        vertex_buffer_descriptions: &[#(#descriptions),*],
        vertex_attributes: &[#(#attributes),*],
    }
}
