//! The struct that holds a program's open specialization constants.

use spirv_reflect_core::link::{LinkedConstant, Program};
use spirv_reflect_core::model::Axis;
use spirv_reflect_core::vocabulary::Scalar;

use super::docs;
use super::structs::{HostField, HostStruct, HostType, Role};
use super::types::name_fields;

pub struct SpecializationPlan {
    pub host: HostStruct,
    /// One for each field.
    pub constants: Vec<LinkedConstant>,
    pub workgroups: Vec<WorkgroupPlan>,
}

/// A method that gives an entry point's workgroup size.
pub struct WorkgroupPlan {
    pub method: String,
    pub entry: String,
    /// `None` if the shader computes some axis from its constants.
    pub axes: Option<Vec<AxisPlan>>,
}

pub enum AxisPlan {
    Fixed(u32),
    Field(usize),
}

pub fn plan(program: &Program, entry_names: &[String]) -> Option<SpecializationPlan> {
    // The widest first, so that there are no gaps.
    let of_size = |size: u32| {
        program.open_constants.iter().filter(move |constant| constant.scalar.size() == size)
    };
    let constants: Vec<LinkedConstant> =
        [8, 4, 2, 1].into_iter().flat_map(of_size).cloned().collect();
    let alignment = u64::from(constants.first()?.scalar.size());

    let mut host = HostStruct {
        name: "Specialization".to_owned(),
        doc:
            "The specialization constants that are still open. `Default` gives the shader's values."
                .to_owned(),
        role: Role::Specialization,
        ..HostStruct::default()
    };
    for constant in &constants {
        let size = u64::from(constant.scalar.size());
        let declaration = docs::code(&format!("{} {}", constant.scalar, constant.name));
        let values = if constant.scalar == Scalar::Bool { ": 0 or 1" } else { "" };
        host.fields.push(HostField {
            name: String::new(),
            source_name: constant.name.clone(),
            doc: format!("{declaration}, with id {}{values}.", constant.id),
            offset: host.size,
            size,
            ty: HostType::Scalar(constant.scalar),
        });
        host.size += size;
    }
    host.size = host.size.next_multiple_of(alignment);
    name_fields(&mut host);

    let sized = program
        .entries
        .iter()
        .zip(entry_names)
        .filter_map(|(entry, name)| Some((entry.workgroup_size?, name)));
    let several = sized.clone().count() > 1;
    let workgroups = sized.map(|(workgroup, name)| {
        let axes = workgroup.axes.iter().zip(workgroup.size).map(|(axis, size)| match *axis {
            Axis::Fixed => Some(AxisPlan::Fixed(size)),
            Axis::Constant(id) => {
                constants.iter().position(|constant| constant.id == id).map(AxisPlan::Field)
            }
            Axis::Computed => None,
        });
        let method = if several {
            format!("workgroup_size_{}", name.to_lowercase())
        } else {
            "workgroup_size".to_owned()
        };
        WorkgroupPlan { method, entry: name.clone(), axes: axes.collect() }
    });
    let workgroups = workgroups.collect();
    Some(SpecializationPlan { host, constants, workgroups })
}
