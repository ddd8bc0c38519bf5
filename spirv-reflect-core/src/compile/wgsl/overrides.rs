//! Decides what each override of a WGSL module becomes in SPIR-V.

use std::collections::{HashMap, HashSet};

use naga::{ArraySize, Expression, Handle, Literal, Module, ScalarKind, TypeInner};

use super::text::declarations;
use crate::compile::tokens::Tokens;
use crate::vocabulary::{Language, Scalar, loose_letters};

#[derive(Debug)]
pub(super) struct Override {
    pub name: String,
    /// Its `@id`. Those without one are numbered after the highest, in the order of their names.
    pub id: u32,
    pub scalar: Scalar,
    pub default: Default,
    /// Whether the length of an array or another value of the module's scope depends on it. naga
    /// needs those at build time.
    pub is_fixed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Default {
    None,
    Bits(u64),
    /// It is computed from other overrides.
    Derived,
}

impl Override {
    /// Whether it becomes a specialization constant.
    pub fn is_open(&self) -> bool {
        !self.is_fixed && self.default != Default::Derived
    }
}

/// The named overrides, each after those that it depends on.
pub(super) fn of(module: &Module, text: &str) -> Vec<Override> {
    let named = || module.overrides.iter().filter_map(|(_, it)| Some((it.name.as_deref()?, it)));
    let first_free = named().filter_map(|(_, it)| it.id).max().map_or(0, |id| u32::from(id) + 1);
    let mut unnumbered: Vec<_> = named().filter(|it| it.1.id.is_none()).map(|it| it.0).collect();
    unnumbered.sort_unstable();
    let fixed = fixed_names(module, text);
    let overrides = named().filter_map(|(name, it)| {
        let rank = || first_free + unnumbered.partition_point(|other| *other < name) as u32;
        Some(Override {
            name: name.to_owned(),
            id: it.id.map_or_else(rank, u32::from),
            scalar: scalar(&module.types[it.ty].inner)?,
            default: it.init.map_or(Default::None, |it| {
                bits(module, it).map_or(Default::Derived, Default::Bits)
            }),
            is_fixed: fixed.contains(name),
        })
    });
    overrides.collect()
}

/// The overrides that `specialize` names, with their types and new defaults.
pub(super) fn given(
    overrides: &[Override],
    values: &[(&str, &str)],
) -> Vec<(String, Scalar, String)> {
    let loose = |name: &str| Vec::from_iter(loose_letters(name));
    let keys = overrides.iter().flat_map(|it| [(it.name.clone(), it), (it.id.to_string(), it)]);
    let exact: HashMap<_, _> = keys.collect();
    let alike: HashMap<_, _> = overrides.iter().rev().map(|it| (loose(&it.name), it)).collect();
    let given = values.iter().filter_map(|&(key, literal)| {
        let found = exact.get(key).or_else(|| alike.get(&loose(key)))?;
        Some((found.name.clone(), found.scalar, literal.to_owned()))
    });
    given.collect()
}

/// By the name of an entry point, the id of the open override that sets each axis of its workgroup.
pub(super) type WorkgroupSizes = HashMap<String, [Option<u32>; 3]>;

pub(super) fn workgroup_sizes(module: &Module, overrides: &[Override]) -> WorkgroupSizes {
    let open = overrides.iter().filter(|it| it.is_open());
    let ids: HashMap<_, _> = open.map(|it| (&it.name, it.id)).collect();
    let id = |axis: Option<Handle<Expression>>| {
        ids.get(plain_override(module, axis?)?.name.as_ref()?).copied()
    };
    let sizes = module
        .entry_points
        .iter()
        .filter_map(|entry| Some((entry.name.clone(), entry.workgroup_size_overrides?.map(id))));
    sizes.filter(|(_, axes)| *axes != [None; 3]).collect()
}

/// The override that an expression only names, if it depends on no other.
fn plain_override(module: &Module, expression: Handle<Expression>) -> Option<&naga::Override> {
    let Expression::Override(handle) = module.global_expressions[expression] else { return None };
    Some(&module.overrides[handle])
        .filter(|it| it.init.is_some_and(|init| bits(module, init).is_some()))
}

fn fixed_names<'t>(module: &'t Module, text: &'t str) -> HashSet<&'t str> {
    let text_of = |span: naga::Span| span.to_range().and_then(|range| text.get(range));
    let mut needed: Vec<&str> = Vec::new();
    for (_, ty) in module.types.iter() {
        if let TypeInner::Array { size: ArraySize::Pending(length), .. }
        | TypeInner::BindingArray { size: ArraySize::Pending(length), .. } = ty.inner
        {
            let name = module.overrides[length].name.as_deref();
            needed.extend(name.or_else(|| text_of(module.overrides.get_span(length))));
        }
    }
    let initialized = module.global_variables.iter().filter(|(_, it)| it.init.is_some());
    let variables = initialized.filter_map(|(it, _)| text_of(module.global_variables.get_span(it)));
    needed.extend(variables.filter_map(|variable| Some(variable.split_once('=')?.1)));
    let axes =
        module.entry_points.iter().filter_map(|it| it.workgroup_size_overrides).flatten().flatten();
    let computed = axes.filter(|&axis| plain_override(module, axis).is_none());
    needed.extend(computed.filter_map(|axis| text_of(module.global_expressions.get_span(axis))));

    let (declarations, mut fixed) = (declarations(text), HashSet::new());
    while let Some(expression) = needed.pop() {
        for token in Tokens::of(expression, Language::Wgsl).code {
            if let Some(found) = declarations.get(token.text)
                && fixed.insert(token.text)
            {
                needed.extend(found.value);
            }
        }
    }
    fixed
}

pub(super) fn scalar(ty: &TypeInner) -> Option<Scalar> {
    let TypeInner::Scalar(naga::Scalar { kind, width }) = *ty else { return None };
    Some(match (kind, width) {
        (ScalarKind::Bool, _) => Scalar::Bool,
        (ScalarKind::Sint, 2) => Scalar::I16,
        (ScalarKind::Uint, 2) => Scalar::U16,
        (ScalarKind::Float, 2) => Scalar::F16,
        (ScalarKind::Sint, 4) => Scalar::I32,
        (ScalarKind::Uint, 4) => Scalar::U32,
        (ScalarKind::Float, 4) => Scalar::F32,
        (ScalarKind::Sint, 8) => Scalar::I64,
        (ScalarKind::Uint, 8) => Scalar::U64,
        (ScalarKind::Float, 8) => Scalar::F64,
        _ => return None,
    })
}

/// The value of a scalar that naga has evaluated.
pub(super) fn bits(module: &Module, expression: Handle<Expression>) -> Option<u64> {
    Some(match module.global_expressions[expression] {
        Expression::Constant(constant) => bits(module, module.constants[constant].init)?,
        Expression::ZeroValue(_) => 0,
        Expression::Literal(literal) => match literal {
            Literal::Bool(value) => value.into(),
            Literal::I16(value) => value.cast_unsigned().into(),
            Literal::U16(value) => value.into(),
            Literal::F16(value) => value.to_bits().into(),
            Literal::I32(value) => value.cast_unsigned().into(),
            Literal::U32(value) => value.into(),
            Literal::F32(value) => value.to_bits().into(),
            Literal::I64(value) => value.cast_unsigned(),
            Literal::U64(value) => value,
            Literal::F64(value) => value.to_bits(),
            Literal::AbstractInt(_) | Literal::AbstractFloat(_) => return None,
        },
        _ => return None,
    })
}
