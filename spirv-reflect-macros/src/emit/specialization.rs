//! Prints `Specialization`.

use spirv_reflect_core::{LinkedConstant, Scalar, ScalarClass};

use super::{list, structs, types};
use crate::host::{AxisPlan, SpecializationPlan, StructId};

pub fn items(out: &mut String, plan: &SpecializationPlan) {
    structs::table(out, std::slice::from_ref(&plan.host), &[StructId(0)], "2");
    let fields: Vec<_> = plan.host.fields.iter().zip(&plan.constants).collect();
    let defaults =
        list(&fields, &|(field, constant)| format!("{}: {}", field.name, value(constant)));
    let entries = list(&fields, &|(field, constant)| {
        format!(
            "__::MapEntry {{ id: {}, offset: {}, size: {} }}",
            constant.id, field.offset, field.size
        )
    });
    line!(
        out,
        "impl __::SpecializationData for Specialization {{ const MAP_ENTRIES: &'static [__::MapEntry] = Self::MAP_ENTRIES; }}
impl Specialization {{
    /// The shader's own values.
    pub const DEFAULT: Self = Self {{ {defaults}, ..Self::ZERO }};
    /// Where each constant lies in `bytes`.
    pub const MAP_ENTRIES: &'static [__::MapEntry] = &[{entries}];
    /// The data for `VkSpecializationInfo`.
    #[must_use]
    pub fn bytes(&self) -> &[u8] {{ __::bytes_of(self) }}"
    );
    for workgroup in &plan.workgroups {
        let (method, entry) = (&workgroup.method, &workgroup.entry);
        line!(
            out,
            "    /// The workgroup size of `entry_points::{entry}` under these values.\n    #[must_use]"
        );
        match &workgroup.axes {
            Some(axes) => {
                let axes = list(axes, &|axis| match *axis {
                    AxisPlan::Fixed(size) => size.to_string(),
                    AxisPlan::Field(index) => {
                        format!("self.{} as u32", plan.host.fields[index].name)
                    }
                });
                line!(out, "    pub const fn {method}(&self) -> [u32; 3] {{ [{axes}] }}");
            }
            None => line!(
                out,
                "    pub fn {method}(&self) -> [u32; 3] {{ __::workgroup_size(&entry_points::{entry}, self) }}"
            ),
        }
    }
    line!(out, "}}");
}

fn value(constant: &LinkedConstant) -> String {
    let LinkedConstant { scalar, bits, .. } = *constant;
    let unused = 64 - scalar.size() * 8;
    match scalar {
        Scalar::F32 if f32::from_bits(bits as u32).is_finite() => {
            format!("{:?}", f32::from_bits(bits as u32))
        }
        _ => match scalar.class() {
            ScalarClass::Float => format!("{}::from_bits({bits:#x})", types::scalar(scalar)),
            ScalarClass::Signed => ((bits << unused).cast_signed() >> unused).to_string(),
            ScalarClass::Bool | ScalarClass::Unsigned => bits.to_string(),
        },
    }
}
