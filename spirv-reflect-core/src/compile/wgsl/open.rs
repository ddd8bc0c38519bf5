//! Turns overrides into private variables, because naga writes no specialization constants.
//!
//! `patch` then gives each variable a specialization constant as its first value.

use std::collections::HashSet;

use naga::valid::{ModuleInfo, ValidationFlags};
use naga::{Module, Span, Statement};

use super::overrides::{Default, Override};
use super::text::{declarations, edited, type_name};
use super::{parse, validate};
use crate::compile::error::CompileErrorKind;
use crate::compile::tokens::Tokens;
use crate::vocabulary::Language;

/// The function that computes the derived overrides, at the start of each entry point.
const DERIVE: &str = "spirv_reflect_derive_overrides";

/// The variable that stands for an override. A fixed one is a `const` under its own name, and its
/// variable is never read.
pub(super) fn variable_name(found: &Override) -> String {
    if found.is_fixed { format!("spirv_reflect_fixed_{}", found.name) } else { found.name.clone() }
}

pub(super) fn without_overrides(
    text: &str,
    path: &str,
    overrides: &[Override],
) -> Result<(Module, ModuleInfo), CompileErrorKind> {
    let declarations = declarations(text);
    let (mut edits, mut assignments) = (Vec::new(), String::new());
    for found @ Override { name, scalar, default, is_fixed, .. } in overrides {
        let Some(declaration) = declarations.get(&**name) else {
            continue;
        };
        let (ty, value) = (type_name(*scalar), declaration.value.unwrap_or_default());
        let variable = format!("var<private> {}: {ty};", variable_name(found));
        let replacement = match (is_fixed, default) {
            (true, Default::None) => {
                return Err(CompileErrorKind::OverrideWithoutValue(name.clone()));
            }
            (true, _) => format!("const {name}: {ty} = {value}; {variable}"),
            (false, Default::Derived) => {
                assignments += &format!("{name} = {value};\n");
                variable
            }
            (false, _) => variable,
        };
        edits.push((declaration.whole.clone(), replacement));
    }
    // A variable cannot size a workgroup. `patch` puts the constant in the place of the 1.
    let open: HashSet<_> = overrides.iter().filter(|it| it.is_open()).map(|it| &*it.name).collect();
    let code = Tokens::of(text, Language::Wgsl).code;
    for (index, _) in code
        .array_windows()
        .enumerate()
        .filter(|(_, [at, word])| (at.text, word.text) == ("@", "workgroup_size"))
    {
        let mut depth = 0;
        let arguments = code[index + 2..].iter().take_while(|token| {
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            // naga lets the bracket stay open after three arguments.
            depth > 0 && !matches!(token.text, "fn" | "@" | ";")
        });
        let names = arguments.filter(|token| open.contains(token.text));
        edits.extend(names.map(|token| (token.span(), "1".to_owned())));
    }
    // naga lets a text end in attributes, which the semicolon keeps from the function.
    let text = format!("{}\n;fn {DERIVE}() {{\n{assignments}}}\n", edited(text, edits));

    let mut module = parse(&text, path)?;
    let derive = module.functions.iter().find(|(_, it)| it.name.as_deref() == Some(DERIVE));
    if let Some((function, _)) = derive.filter(|_| !assignments.is_empty()) {
        for entry in &mut module.entry_points {
            let mut start = naga::Block::new();
            start.push(
                Statement::Call { function, arguments: Vec::new(), result: None },
                Span::UNDEFINED,
            );
            entry.function.body.splice(..0, start);
        }
    }
    // The variables are uniform, as the overrides were, but naga cannot know that.
    let info = validate(
        &module,
        &text,
        path,
        ValidationFlags::all() - ValidationFlags::CONTROL_FLOW_UNIFORMITY,
    )?;
    Ok((module, info))
}
