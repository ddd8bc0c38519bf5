//! Writes `vertex::`.

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::{assertion, doc, ident};
use super::values::ToExpr;
use super::{bindings, structs, user};
use crate::args::Syntax;
use crate::host::{AttributePlan, BufferPlan, HostStruct, Role, StructId, VertexPlan};

/// `root` leads from the enclosing module to the outermost one.
pub fn module(plan: &VertexPlan, root: &TokenStream, syntax: &Syntax) -> Option<TokenStream> {
    let ids = (0..plan.structs.len()).map(StructId);
    let generated: Vec<_> = ids.filter(|id| plan.structs[id.0].role == Role::Generated).collect();
    let structs = structs::table(&plan.structs, &generated, &quote!(super::#root), syntax);
    let buffers = plan.structs.iter().zip(&plan.buffers).map(|(host, it)| buffer(it, host, root));
    let lists = plan.lists.iter().enumerate().map(|(index, name)| {
        let listed = plan.buffers.iter().filter(|buffer| buffer.list == index);
        let (name, listed) = (ident(name), listed.map(|buffer| ident(&buffer.constant)));
        quote! {
            #[doc = " All buffers of the vertex shader."]
            pub const #name: &[__::VertexBuffer] = &[#(#listed),*];
        }
    });
    bindings::submodule("vertex", "The vertex buffers.", quote!(#structs #(#buffers)* #(#lists)*))
}

fn buffer(buffer: &BufferPlan, host: &HostStruct, root: &TokenStream) -> TokenStream {
    let (name, constant) = (ident(&host.name), ident(&buffer.constant));
    let user = match host.role {
        Role::Replaced { ty, .. } => Some(user::path(ty)).map(|path| quote!(super::#root #path)),
        _ => None,
    };
    let (wrapper, stride) = match &user {
        Some(user) => (wrapper(buffer, host, user), quote!(__::size_of::<#user>() as u32)),
        None => (TokenStream::new(), host.size.expr()),
    };
    let attributes = buffer.attributes.iter().map(|it| attribute(it, host, user.as_ref()));
    let doc = doc(&format!("The buffer that holds `{name}`."));
    let (binding, step) = (buffer.binding.expr(), buffer.step.expr());
    quote! {
        #wrapper
        impl #name {
            #[doc = " The location, offset and format of each attribute."]
            pub const ATTRIBUTES: &'static [__::VertexAttribute] = &[#(#attributes),*];
            #[doc = " The size of one element of the buffer."]
            pub const STRIDE: u32 = #stride;
        }
        #doc
        pub const #constant: __::VertexBuffer = __::VertexBuffer {
            binding: #binding,
            stride: #name::STRIDE,
            step: #step,
            attributes: #name::ATTRIBUTES,
        };
    }
}

/// Constants cannot be added to the user's own type, which may serve several shaders.
fn wrapper(buffer: &BufferPlan, host: &HostStruct, user: &TokenStream) -> TokenStream {
    let name = ident(&host.name);
    let aligned = buffer.attributes.iter().filter(|it| it.offset == 0).map(|attribute| {
        let (field, size) =
            (ident(&host.fields[attribute.field].name), attribute.format.storage().0.size());
        let message = format!("`{name}.{field}` must lie at a multiple of {size} bytes");
        let size = size.expr();
        assertion(quote!(__::offset_of!(#user, #field) % #size == 0), &message)
    });
    quote! {
        #[doc = " How the shader reads your own vertex type."]
        #[derive(Clone, Copy)]
        pub struct #name(pub #user);
        const _: () = { #(#aligned)* };
    }
}

fn attribute(
    attribute: &AttributePlan,
    host: &HostStruct,
    user: Option<&TokenStream>,
) -> TokenStream {
    let AttributePlan { location, format, ref semantic, field, offset } = *attribute;
    let field = &host.fields[field];
    let offset = match user {
        Some(user) => {
            let (field, within) =
                (ident(&field.name), (offset > 0).then(|| offset.expr()).into_iter());
            quote!(__::offset_of!(#user, #field) as u32 #(+ #within)*)
        }
        None => (field.offset + u64::from(offset)).expr(),
    };
    let (location, format, semantic) = (location.expr(), format.expr(), semantic.expr());
    quote! {
        __::VertexAttribute { location: #location, offset: #offset, format: #format, semantic: #semantic }
    }
}
