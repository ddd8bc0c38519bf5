//! Gives back the source's matrices and arrays, where a compiler stores them as structs.

use super::habits::{Role, without_number};
use super::{Draft, Field, MatrixOrder, Shape, ShapeId};

impl Draft {
    /// The source's type, if a compiler made up the struct of these `fields` to hold it.
    pub(super) fn stands_for(&mut self, role: Role, fields: &[Field]) -> Option<ShapeId> {
        match (role, fields) {
            (Role::Wrapper, &[Field { offset: 0, shape, .. }]) => Some(shape),
            (Role::Matrix(order), &[Field { offset: 0, shape, .. }]) => {
                let shapes = &self.shapes;
                if let Shape::Array { element, len: vectors, stride } = shapes[shape]
                    && let Shape::Vector { scalar, len } = shapes[element]
                {
                    return Some(self.add(Shape::Matrix { scalar, vectors, len, stride, order }));
                }
                Some(shape)
            }
            (Role::Columns, [Field { offset: 0, .. }, ..]) => self.matrix_of(fields),
            _ => None,
        }
    }

    /// Turns each run of `m_col0`, `m_col1` and so on into the matrix `m`.
    pub(super) fn join_columns(&mut self, fields: &[Field]) -> Vec<Field> {
        fn matrix_name(field: &Field) -> Option<&str> {
            without_number(&field.name, "_col")
        }
        let mut joined = Vec::with_capacity(fields.len());
        for run in
            fields.chunk_by(|a, b| matrix_name(a).is_some() && matrix_name(a) == matrix_name(b))
        {
            match matrix_name(&run[0]).and_then(|name| Some((name, self.matrix_of(run)?))) {
                Some((name, shape)) => {
                    joined.push(Field { name: name.to_owned(), shape, ..run[0] })
                }
                None => joined.extend_from_slice(run),
            }
        }
        joined
    }

    /// The two-row matrix whose columns are the fields, if they lie as a matrix's do.
    fn matrix_of(&mut self, columns: &[Field]) -> Option<ShapeId> {
        let first = columns.first()?;
        let Shape::Vector { scalar, len: len @ 2 } = self.shapes[first.shape] else {
            return None;
        };
        let (vectors, stride) = (columns.len() as u32, scalar.size() * len);
        let is_column = |(field, index): (&Field, u32)| {
            field.shape == first.shape
                && field.offset.checked_sub(first.offset) == Some(index * stride)
        };
        let is_matrix = (2..=4).contains(&vectors) && columns.iter().zip(0..).all(is_column);
        let order = MatrixOrder::Columns;
        is_matrix.then(|| self.add(Shape::Matrix { scalar, vectors, len, stride, order }))
    }
}
