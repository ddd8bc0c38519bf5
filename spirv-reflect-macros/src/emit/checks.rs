//! Writes the compile-time checks of the types in `types(...)`.
//!
//! Each part of a type becomes a variable that stands for its Rust type.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use spirv_reflect_core::shape::{MatrixOrder, Spelling};
use spirv_reflect_core::vocabulary::Scalar;

use super::tokens::{assertion, ident, located_at};
use super::values::ToExpr;
use super::{fields, structs, types, user};
use crate::args::Syntax;
use crate::host::{Demand, Fit, HostStruct, HostType, Part, Plan, Role, Route, TypeCheck};

pub fn all(plan: &Plan<'_>, syntax: &Syntax) -> TokenStream {
    let vertices = plan.members.iter().map(|it| (&it.vertex.checks, &it.vertex.structs));
    let tables = std::iter::once((&plan.checks, &plan.structs)).chain(vertices);
    let spelling =
        Spelling::of(plan.members.iter().flat_map(|it| it.files).map(|file| &file.module));
    tables
        .flat_map(|(checks, structs)| {
            checks.iter().map(move |it| check(it, structs, spelling, syntax))
        })
        .collect()
}

fn check(
    check: &TypeCheck,
    structs: &[HostStruct],
    spelling: Spelling,
    syntax: &Syntax,
) -> TokenStream {
    let parts = check.parts.iter().enumerate().map(|(index, part)| {
        let it = variable(index);
        let (found, demand) = (find(&it, part, structs), demand(&it, part, structs, spelling));
        quote!(#found #demand)
    });
    let size = size(&variable(0), &structs[check.replaced.0]);
    let constant = quote! {
        // The method that marks nalgebra's points is deprecated.
        #[allow(deprecated)]
        const _: () = {
            use __::fit::{Otherwise as _, OtherwiseFirst as _, Unmarked as _};
            #(#parts)*
            #size
        };
    };
    located_at(constant, syntax.span(check.site))
}

fn variable(part: usize) -> Ident {
    format_ident!("part_{part}")
}

/// Declares `it`, and asserts that the part is where the shader has it.
fn find(it: &Ident, Part { path, route, ty, .. }: &Part, structs: &[HostStruct]) -> TokenStream {
    match *route {
        Route::Whole(ty) => {
            let ty = user::path(ty);
            let message =
                format!("`{path}` must be `Pod` to be copied to a shader; derive `bytemuck::Pod`");
            let pod = structs::pod_assertion(&ty, &message);
            quote!(#pod let #it = __::fit::of::<#ty>();)
        }
        Route::Field { of, ref name, offset } => {
            let (owner, name) = (variable(of), ident(name));
            let placed = offset.map(|offset| {
                let message = format!("`{path}` must be at offset {offset}, as in the shader");
                let offset = offset.expr();
                assertion(quote!(offset == #offset), &message)
            });
            quote!(let (#it, offset) = unsafe { __::fits!(#owner.#name) }; #placed)
        }
        Route::Element { of, len, stride } => {
            let message = format!(
                "`{}` must be an array of {len}, with elements {stride} bytes apart, as in the shader",
                path.trim_suffix("[]")
            );
            let (elements, spaced) =
                (elements(&variable(of), len, stride), assertion(quote!(spaced), &message));
            quote!(let (#it, spaced) = #elements; #spaced)
        }
        Route::Pointee { of, must_step } => {
            let (address, generated) = (variable(of), types::rust(ty, structs, &quote!()));
            let message = format!(
                "`{path}` must have the size of `{}`, by which the shader steps",
                types::spelled(ty, structs)
            );
            let steps = must_step
                .then(|| assertion(quote!(#it.size() == __::size_of::<#generated>()), &message));
            quote! {
                let #it = #address.follow(|it| it.pointee()).and(__::fit::of::<#generated>());
                let #it = #it.follow(|pair| pair.or_second());
                #steps
            }
        }
    }
}

/// The element type of `array`, and whether it has this length and stride.
fn elements(array: &Ident, len: u32, stride: u32) -> TokenStream {
    let (len, stride) = (len.expr(), stride.expr());
    quote!(#array.follow(|it| it.if_array()).elements(#len, #stride))
}

fn demand(
    it: &Ident,
    Part { path, ty, demand, .. }: &Part,
    structs: &[HostStruct],
    spelling: Spelling,
) -> TokenStream {
    match demand {
        Demand::Inside => TokenStream::new(),
        Demand::Bytes => {
            let member = path.trim_matches(['*', '[', ']']);
            let message = format!(
                "the type of `{path}` is not shown to have the bytes of {}; use `{}`, \
                 or vouch for it with `types({member} = ...)`",
                wanted(ty, spelling),
                types::spelled(ty, structs),
            );
            assertion(has_bytes(it, ty), &message)
        }
        Demand::Repeat(places) => {
            let places = places.iter().map(|&place| variable(place));
            let is_emitted =
                matches!(ty, HostType::Struct(id) if structs[id.0].role != Role::Hidden);
            let generated = is_emitted.then(|| {
                let generated = types::rust(ty, structs, &quote!());
                quote!(|| __::fits!(#it is #generated))
            });
            let message = format!(
                "`{path}` must have the same type as another `{}` before it",
                types::spelled(ty, structs)
            );
            assertion(quote!(#(#it.and(#places).ask(|pair| pair.same()))||* #generated), &message)
        }
        Demand::Vouched { ty: named, size } => {
            let field = fields::own_type(*named, ty, &TokenStream::new());
            let (ty, size) = (user::path(*named), size.expr());
            let message = format!("`{path}` must have the type that `types(...)` names for it");
            let same =
                assertion(quote!(__::fits!(#it is #ty) || __::fits!(#it is #field)), &message);
            let message = format!("`{path}` must have {size} bytes, as in the shader");
            let sized = assertion(quote!(#it.size() == #size), &message);
            quote!(#same #sized)
        }
    }
}

/// What the shader has in a part that holds no others.
fn wanted(ty: &HostType, spelling: Spelling) -> String {
    let spelled = match *ty {
        HostType::Scalar(scalar) => scalar.to_string(),
        HostType::Vector { scalar, len, .. } => spelling.vector(scalar, len),
        HostType::Matrix { scalar, vectors, len, order, .. } => {
            let matrix = spelling.matrix(scalar, vectors, len, order);
            if let MatrixOrder::Unknown { .. } = order {
                return format!(
                    "the shader's `{matrix}`, whose majorness only `language` can tell"
                );
            }
            matrix
        }
        HostType::Packed(format) => return format!("the format `{format}`"),
        _ => return "a device address".to_owned(),
    };
    format!("the shader's `{spelled}`")
}

/// Whether the part `it`, which holds no others, is shown to have the bytes of `ty`.
fn has_bytes(it: &Ident, ty: &HostType) -> TokenStream {
    match *ty {
        HostType::Scalar(scalar) => has_vector(it, scalar, 1),
        HostType::Vector { scalar, len, .. } => has_vector(it, scalar, len),
        HostType::Packed(format) => has_vector(it, format.storage().0, format.storage().1),
        HostType::Matrix { scalar, vectors, len, stride, order, .. } => {
            let (stored, vector) = (format_ident!("stored"), format_ident!("vector"));
            let unwrapped = match order {
                MatrixOrder::Rows => quote!(#it.follow(|it| it.rows())),
                _ => quote!(#it),
            };
            let elements = elements(&stored, vectors, stride);
            // A vector may spell out its padding as further components.
            let (plain, padded) = (has_vector(&vector, scalar, len), stride / scalar.size());
            let padded = (padded > len).then(|| has_vector(&vector, scalar, padded)).into_iter();
            let math = (order == MatrixOrder::Columns).then(|| {
                let (column, vectors, stride) =
                    (types::vector(scalar, len), vectors.expr(), stride.expr());
                quote!(|| __::fits!(#it is a matrix of #vectors #column, #stride apart))
            });
            quote!({
                let #stored = #unwrapped;
                let (#vector, spaced) = #elements;
                spaced && (#plain #(|| #padded)*) #math
            })
        }
        _ => quote!(#it.ask(|it| it.points()) || __::fits!(#it has the bytes of u64)),
    }
}

fn has_vector(it: &Ident, scalar: Scalar, len: u32) -> TokenStream {
    let half = match scalar {
        Scalar::F16 => Some(quote!(__::fields::HalfF16)),
        Scalar::BF16 => Some(quote!(__::fields::HalfBF16)),
        _ => None,
    };
    if len == 1 {
        let scalars = std::iter::once(types::scalar(scalar)).chain(half);
        return quote!(#(__::fits!(#it has the bytes of #scalars))||*);
    }
    let count = len.expr();
    let half = half.map(|half| quote!(|| __::fits!(#it has the bytes of [#half; #count])));
    let vector = types::vector(scalar, len);
    let padded = (scalar, len) == (Scalar::F32, 3);
    let padded = padded.then(|| quote!(|| #it.size() == 16 && __::fits!(#it starts with #vector)));
    quote!(__::fits!(#it has the bytes of #vector) || __::fits!(#it is a point of #vector) #padded #half)
}

fn size(it: &Ident, host: &HostStruct) -> TokenStream {
    let (name, size) = (&host.name, host.size.expr());
    match host.fit {
        Fit::Exact { max_alignment } => {
            let alignment = max_alignment.expr();
            let message = format!("`{name}` must have {size} bytes, as in the shader");
            let sized = assertion(quote!(#it.size() == #size), &message);
            let message = format!(
                "`{name}` may be aligned to at most {alignment} bytes, to lie where the shader has it"
            );
            let aligned = assertion(quote!(#it.alignment() <= #alignment), &message);
            quote!(#sized #aligned)
        }
        Fit::Alone { uploaded } => {
            let uploaded = uploaded.expr();
            assertion(
                quote!(#it.size() == #size || #it.size() == usize::next_multiple_of(#uploaded, #it.alignment())),
                &format!(
                    "`{name}` must have {uploaded} bytes, as in the shader, rounded up to its own alignment"
                ),
            )
        }
        Fit::Vertex { alignment } => {
            let alignment = alignment.expr();
            assertion(
                quote!(#it.size() % #alignment == 0),
                &format!(
                    "the size of `{name}` must be a multiple of {alignment} bytes, or the attributes of later vertices are misaligned"
                ),
            )
        }
    }
}
