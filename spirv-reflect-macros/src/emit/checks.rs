//! Writes the compile-time checks of the types in `types(...)`.

use proc_macro2::TokenStream;
use quote::quote;
use spirv_reflect_core::shape::MatrixOrder;

use super::tokens::{assertion, ident, located_at};
use super::values::ToExpr;
use super::{structs, types, user};
use crate::args::Syntax;
use crate::host::{Fit, HostStruct, HostType, Plan, Role, docs};

pub fn all(plan: &Plan<'_>, syntax: &Syntax) -> TokenStream {
    let mut checks = TokenStream::new();
    let vertices = plan.members.iter().map(|member| &member.vertex.structs);
    for structs in std::iter::once(&plan.structs).chain(vertices) {
        for host in structs {
            let Role::Replaced { ty, site, fit } = host.role else { continue };
            let (ty, name) = (user::path(ty), &host.name);
            let message =
                format!("`{name}` must be `Pod` to be copied to a shader; derive `bytemuck::Pod`");
            let pod = structs::pod_assertion(&ty, &message);
            let fields = Check { structs, offsets: fit != Fit::Vertex }.fields(host, name);
            let size = size(host, fit);
            // Each pointer is a field or a first element within `value`, and none is read.
            let check = quote! {
                const _: () = {
                    #pod
                    use __::Otherwise as _;
                    let size = __::size_of::<#ty>();
                    let value = __::MaybeUninit::<#ty>::uninit();
                    let at = value.as_ptr();
                    #fields
                    #size
                };
            };
            checks.extend(located_at(check, syntax.span(site)));
        }
    }
    checks
}

fn size(host: &HostStruct, fit: Fit) -> TokenStream {
    let (name, size) = (&host.name, host.size.expr());
    match fit {
        Fit::Exact { max_alignment } => {
            let alignment = max_alignment.expr();
            let message = format!("`{name}` must have {size} bytes, as in the shader");
            let sized = assertion(quote!(size == #size), &message);
            let message = format!(
                "`{name}` may be aligned to at most {alignment} bytes, to lie where the shader has it"
            );
            let aligned = assertion(quote!(__::alignment(at) <= #alignment), &message);
            quote!(#sized #aligned)
        }
        Fit::Alone { uploaded } => {
            let uploaded = uploaded.expr();
            assertion(
                quote!(size == #size || size == usize::next_multiple_of(#uploaded, __::alignment(at))),
                &format!(
                    "`{name}` must have {uploaded} bytes, as in the shader, rounded up to its own alignment"
                ),
            )
        }
        Fit::Vertex => assertion(quote!(size > 0), &format!("`{name}` is empty")),
    }
}

/// Walks a type. In the written code, `at` always points at the part that is being checked.
struct Check<'a> {
    structs: &'a [HostStruct],
    /// A vertex may have its fields anywhere.
    offsets: bool,
}

impl Check<'_> {
    fn fields(&self, host: &HostStruct, path: &str) -> TokenStream {
        let fields = host.fields.iter().map(|field| {
            let path = format!("{path}.{}", field.name.trim_start_matches("r#"));
            let (name, offset) = (ident(&field.name), field.offset.expr());
            let placed = self.offsets.then(|| {
                assertion(
                    quote!(unsafe { at.byte_offset_from(_parent) } == #offset),
                    &format!("`{path}` must be at offset {offset}, as in the shader"),
                )
            });
            let value = self.value(&field.ty, &path);
            quote!({
                let (_parent, at) = (at, unsafe { &raw const (*at).#name });
                #placed
                #value
            })
        });
        fields.collect()
    }

    fn value(&self, ty: &HostType, path: &str) -> TokenStream {
        let mut wanted = format!("the shader's `{}`", docs::shader_type(ty, self.structs));
        let condition = match *ty {
            HostType::Unit => return TokenStream::new(),
            HostType::Struct(id) => return self.fields(&self.structs[id.0], path),
            HostType::Array { ref element, len, stride, .. } => {
                let (len, stride) = (len.expr(), stride.expr());
                let message = format!(
                    "`{path}` must be an array of {len}, with elements {stride} bytes apart, as in the shader"
                );
                let fits = assertion(quote!(fits), &message);
                let element = self.value(element, &format!("{path}[]"));
                return quote! {
                    let (at, fits) = __::fits!(array at, #len, #stride, false);
                    #fits
                    #element
                };
            }
            HostType::Scalar(scalar) => {
                let scalar = types::scalar(scalar);
                quote!(__::fits!(exactly at, #scalar))
            }
            HostType::Address(_) => quote!(__::fits!(exactly at, u64)),
            HostType::Vector { scalar, len, .. } => {
                let (scalar, len) = (types::scalar(scalar), len.expr());
                quote!(__::fits!(vector at, #scalar, #len))
            }
            HostType::Matrix { scalar, vectors, len, stride, order, .. } => {
                let (scalar, numbers) =
                    (types::scalar(scalar), [vectors, len, stride].map(|it| it.expr()));
                let shape = quote!(at, #scalar, #(#numbers),*);
                if order == MatrixOrder::Columns {
                    quote!(__::fits!(vectors #shape, false) || __::fits!(math #shape))
                } else {
                    quote!(__::fits!(vectors #shape, true))
                }
            }
            HostType::Packed(format) => {
                wanted = format!("the format `{format}`");
                let stored = types::rust(ty, self.structs, &TokenStream::new());
                let as_word = (format.size() == 4).then(|| quote!(|| __::fits!(exactly at, u32)));
                quote!(__::fits!(exactly at, #stored) #as_word)
            }
        };
        let example = types::spelled(ty, self.structs);
        assertion(
            condition,
            &format!("the type of `{path}` does not fit {wanted}; `{example}` would"),
        )
    }
}
