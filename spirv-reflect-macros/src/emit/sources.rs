//! Writes what only a member with sources has: `constants`, `SOURCES`, `WGSL` and `rebuild`.

use proc_macro2::TokenStream;
use quote::quote;
use spirv_reflect_core::compile::NamedConstant;
use spirv_reflect_core::vocabulary::{Scalar, ScalarClass, Value};

use super::tokens::{doc, ident};
use super::values::ToExpr;
use super::{bindings, code};
use crate::host::{MemberPlan, Plan, docs};
use crate::request::ShaderFile;

pub fn items(member: &MemberPlan<'_>) -> Option<TokenStream> {
    let sources = member.sources.as_ref()?;
    let constants = sources.constants.iter().map(|(name, constant)| self::constant(name, constant));
    let constants =
        bindings::submodule("constants", "The source's named constants.", constants.collect());
    let (list, wgsl, rebuild) = (list(&sources.files), wgsl(member), rebuild(member));
    Some(quote!(#constants #list #wgsl #rebuild))
}

/// The `SOURCES` of a group, if it has any.
pub fn of_group(plan: &Plan<'_>) -> Option<TokenStream> {
    let files = Vec::from_iter(plan.source_files());
    (!files.is_empty()).then(|| list(&files))
}

fn list(files: &[&str]) -> TokenStream {
    quote! {
        #[doc = " Every file that was read, includes and imports too, by its path on the build machine."]
        pub const SOURCES: &[&str] = &[#(#files),*];
    }
}

fn constant(
    name: &str,
    NamedConstant { name: source_name, scalar, bits }: &NamedConstant,
) -> TokenStream {
    let ty = match scalar.class() {
        ScalarClass::Bool => "bool".to_owned(),
        ScalarClass::Signed => format!("i{}", scalar.size() * 8),
        ScalarClass::Unsigned => format!("u{}", scalar.size() * 8),
        ScalarClass::Float => format!("f{}", scalar.size() * 8),
    };
    let value = match scalar.decode(*bits) {
        Value::Bool(truth) => truth.expr(),
        Value::Signed(number) => number.expr(),
        Value::Unsigned(number) => number.expr(),
        Value::Float(number) if *scalar == Scalar::F32 => (number as f32).expr(),
        Value::Float(number) => number.expr(),
    };
    let (doc, name, ty) =
        (doc(&format!("The source's {}.", docs::code(source_name))), ident(name), ident(&ty));
    quote!(#doc pub const #name: #ty = #value;)
}

#[cfg(feature = "wgsl")]
fn wgsl(member: &MemberPlan<'_>) -> Option<TokenStream> {
    let [file] = member.files else { return None };
    let text = spirv_reflect_core::compile::wgsl::text_of(file.module.words())?;
    Some(quote! {
        #[doc = " The source's text, with what `defines` and `specialize` add."]
        pub const WGSL: &str = #text;
    })
}

#[cfg(not(feature = "wgsl"))]
fn wgsl(_: &MemberPlan<'_>) -> Option<TokenStream> {
    None
}

/// What `rebuild` and `PIPELINE` start from. `root` leads to the outermost module.
pub fn origins(member: &MemberPlan<'_>, index: usize, root: &TokenStream) -> TokenStream {
    let (index, files) = (index.expr(), member.files.iter().map(origin));
    let sources = if member.sources.is_some() { quote!(SOURCES) } else { quote!(&[]) };
    // A float is there to be tuned, whereas the host may count on a size, a code or a flag.
    let held = (member.sources.iter().flat_map(|it| &it.constants))
        .map(|it| it.1)
        .filter(|it| it.scalar.class() != ScalarClass::Float);
    let held = Vec::from_iter(held.map(|it| (it.name.as_str(), it.scalar.decode(it.bits)))).expr();
    quote! {
        const __ORIGINS: __::Origins =
            __::Origins { build: #root __build, member: #index, files: &[#(#files),*], held: #held, sources: #sources };
    }
}

fn rebuild(member: &MemberPlan<'_>) -> TokenStream {
    let (unit, count) = (code::unit(member), member.files.len().expr());
    quote! {
        #[doc = " Compiles the sources again with the same settings, and then acts as [`reload`]."]
        #[inline]
        pub fn rebuild() -> __::Result<[__::Vec<#unit>; #count], __::RebuildError> {
            __ORIGINS.rebuild(&__::Leeway::NONE).map(__::Reloaded::into_array)
        }
    }
}

fn origin(file: &ShaderFile) -> TokenStream {
    match &file.built {
        Some(built) => {
            let recipe = built.recipe.borrowed(&built.recipe.lists()).expr();
            quote!(__::Origin::Source(#recipe))
        }
        None => {
            let path = &file.paths[0];
            quote!(__::Origin::Compiled(#path))
        }
    }
}
