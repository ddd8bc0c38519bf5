//! The fuzz target for the arguments: any text gives either well-formed Rust or clear errors.

use std::path::Path;

use proc_macro2::TokenStream;
use spirv_reflect_core::model::Module;
use spirv_reflect_fuzz::targets::assert_inert;

use super::plan::{assert_well_formed, file};
use crate::args::{Arguments, Branches};
use crate::request::{MemberRequest, ShaderFile};
use crate::{emit, host};

/// The fixtures that a path can name. No other file is read.
const SHADERS: [&str; 4] = ["mesh.vert", "mesh.frag", "cull.comp", "open-step"];

thread_local!(static MODULES: [Module; 4] = SHADERS.map(|name| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/macro");
    Module::from_path(folder.join(format!("{name}.spv"))).unwrap()
}));

pub fn parse(text: &str) -> bool {
    let Ok(mut tokens) = format!("facade {text}").parse() else { return false };
    // Each call settles a condition, so that the calls come to an end.
    while let Some(branches) = Branches::of(&tokens) {
        assert!(
            branches.when_true.to_string().matches("cfg").count()
                < tokens.to_string().matches("cfg").count()
        );
        branches.when_false.map(expand);
        tokens = branches.when_true;
    }
    expand(tokens)
}

fn expand(tokens: TokenStream) -> bool {
    let Arguments { mut request, syntax, mut errors } = match syn::parse2(tokens) {
        Ok(arguments) => arguments,
        Err(error) => {
            assert_inert(&error.to_string());
            return false;
        }
    };
    request.has_sets = true;
    let files: Option<Vec<_>> = request.members.iter().map(files).collect();
    let is_parsed = errors.is_empty();
    match files.filter(|_| is_parsed).map(|files| {
        host::plan(&request, &files, &Default::default()).map(|plan| emit::module(&plan, &syntax))
    }) {
        Some(Ok(module)) => {
            // Constant expressions are handed on unread.
            let is_expression =
                |value: &TokenStream| syn::parse2::<syn::Expr>(value.clone()).is_ok();
            if syntax.user_values.iter().all(|(_, value)| is_expression(value)) {
                assert_well_formed(&module.to_string());
            }
        }
        Some(Err(problems)) => errors
            .extend(problems.iter().map(|it| syn::Error::new(syntax.span(it.site), &it.message))),
        None => {}
    }
    errors.iter().for_each(|error| assert_inert(&error.to_string()));
    syn::parse2::<syn::ItemMod>(emit::failure(&errors, &syntax)).unwrap();
    is_parsed
}

fn files(member: &MemberRequest) -> Option<Vec<ShaderFile>> {
    let files = member.paths.iter().map(|path| {
        let index = SHADERS.iter().position(|name| *name == path.value.to_string())?;
        Some(file(path, MODULES.with(|modules| modules[index].clone())))
    });
    files.collect()
}
