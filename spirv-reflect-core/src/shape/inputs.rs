//! The source's type for a vertex input that takes several locations.

use super::Dialect;
use super::habits::{self, Role, Subject};
use crate::model::{Type, TypeKind};
use crate::vocabulary::{Language, MatrixOrder};

/// Arrays and a matrix around the vectors of an input.
#[derive(Default)]
pub(crate) struct InputType {
    /// Array lengths and then the vectors of a matrix, outermost first.
    pub dims: Vec<u32>,
    pub matrix: Option<MatrixOrder>,
}

impl InputType {
    /// `None` if `ty` holds a struct of the source's.
    pub fn of(mut ty: Type, dialect: Dialect) -> Option<Self> {
        let mut input = Self::default();
        loop {
            match ty.kind() {
                TypeKind::Array { element, len, .. } => {
                    input.dims.push(len);
                    ty = ty.module.ty(element);
                }
                TypeKind::Matrix { columns, .. } => {
                    input.dims.push(columns);
                    input.matrix = Some(MatrixOrder::of(dialect.language, false));
                    return Some(input);
                }
                // Slang splits the source's structs, so what is left is a wrapper, named or not.
                TypeKind::Struct
                    if dialect.language == Some(Language::Slang) && ty.members().len() == 1 =>
                {
                    if let Some(Role::Matrix(order)) =
                        habits::read(Subject::Struct, ty.name(), dialect).role
                    {
                        input.matrix = Some(order);
                    }
                    ty = ty.members().next()?.ty();
                }
                TypeKind::Struct => return None,
                _ => return Some(input),
            }
        }
    }
}
