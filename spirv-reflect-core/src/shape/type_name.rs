//! Spells shapes for messages.

use super::{MatrixOrder, Shape, ShapeId, Shapes};

impl Shapes {
    /// The shape in GLSL's words, with the strides that the type does not imply, as in
    /// `float[3] with stride 16`. Struct names are the shader's: show the result as `Inert`.
    pub fn type_name(&self, mut id: ShapeId) -> String {
        let (mut suffix, mut strides) = (String::new(), String::new());
        let mut note_stride = |what: &str, stride: u32, tight: u64| {
            if u64::from(stride) != tight {
                let joint = if strides.is_empty() { "with" } else { "and" };
                strides += &format!(" {joint} {what} {stride}");
            }
        };
        // Once an address has been passed: its star, and the lengths of the arrays around it.
        let mut outer = String::new();
        let base = loop {
            match self[id] {
                Shape::Array { element, len, stride } => {
                    suffix += &format!("[{len}]");
                    note_stride("stride", stride, self.size(element));
                    id = element;
                }
                Shape::RuntimeArray { element, stride } => {
                    suffix += "[]";
                    note_stride("stride", stride, self.size(element));
                    id = element;
                }
                Shape::Address { pointee: Some(pointee), stride } if outer.is_empty() => {
                    outer = format!("*{}", std::mem::take(&mut suffix));
                    if let Some(stride) = stride {
                        note_stride("pointer stride", stride, self.size(pointee));
                    }
                    id = pointee;
                }
                Shape::Address { .. } => break "address".to_owned(),
                Shape::Scalar(scalar) => break scalar.glsl_vector(1),
                Shape::Vector { scalar, len } => break scalar.glsl_vector(len),
                Shape::Matrix { scalar, vectors, len, stride, order } => {
                    let tight = u64::from(scalar.size()) * u64::from(len);
                    note_stride("matrix stride", stride, tight);
                    let (qualifier, columns, rows) = match order {
                        MatrixOrder::Columns | MatrixOrder::Unknown { row_major: false } => {
                            ("", vectors, len)
                        }
                        MatrixOrder::Rows => ("row_major ", len, vectors),
                        MatrixOrder::Unknown { .. } => ("RowMajor ", len, vectors),
                    };
                    break format!("{qualifier}{}", scalar.glsl_matrix(columns, rows));
                }
                Shape::Struct(ref block) => break block.name.clone(),
                Shape::Bytes(size) => break format!("{size} bytes"),
            }
        };
        base + &suffix + &outer + &strides
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vocabulary::Scalar;

    #[test]
    fn an_address_of_an_array_differs_from_an_array_of_addresses() {
        let mut shapes = Shapes::default();
        let address = |pointee| Shape::Address { pointee: Some(pointee), stride: None };
        let float = shapes.push(Shape::Scalar(Scalar::F32));
        let floats = shapes.push(Shape::Array { element: float, len: 3, stride: 4 });
        let (to_float, to_floats) = (shapes.push(address(float)), shapes.push(address(floats)));
        let addresses = shapes.push(Shape::Array { element: to_float, len: 3, stride: 8 });
        assert_eq!(shapes.type_name(addresses), "float*[3]");
        assert_eq!(shapes.type_name(to_floats), "float[3]*");
    }
}
