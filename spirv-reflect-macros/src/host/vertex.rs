//! Splits a vertex shader's inputs over buffers, with a struct for each.

use spirv_reflect_core::link::{LinkedEntry, Program};
use spirv_reflect_core::shape::{MatrixOrder, Shape, Spelling};
use spirv_reflect_core::vocabulary::{
    Inert, StepMode, VertexAttribute, VertexBuffer, VertexFormat, VertexInput,
};

use super::checks::TypeCheck;
use super::math::{NEEDS_LANGUAGE, math_type};
use super::sizes::alignment_of;
use super::structs::{Fit, HostField, HostStruct, HostType};
use super::{docs, step_mode};
use crate::names::{Case, not_among, unique};
use crate::request::{At, Bound, BufferRequest, Math, Problem, Site};

#[derive(Default)]
pub struct VertexPlan {
    /// One for each of `buffers`.
    pub structs: Vec<HostStruct>,
    pub buffers: Vec<BufferPlan>,
    /// The name of the constant that lists each vertex shader's buffers.
    pub lists: Vec<String>,
    pub checks: Vec<TypeCheck>,
}

pub struct BufferPlan {
    pub constant: String,
    /// The index of the list that it is in.
    pub list: usize,
    pub binding: u32,
    pub step: StepMode,
    pub attributes: Vec<AttributePlan>,
}

pub struct AttributePlan {
    pub location: u32,
    pub format: VertexFormat,
    pub semantic: Option<(String, u32)>,
    /// The index of the struct's field, and the offset within that field.
    pub field: usize,
    pub offset: u32,
}

pub struct VertexPlanner<'a> {
    pub buffers: &'a [At<BufferRequest>],
    pub formats: &'a [&'a At<(String, VertexFormat)>],
    pub math: Option<Math>,
    /// Where faults of the shader itself are reported.
    pub site: Site,
    pub problems: &'a mut Vec<Problem>,
}

/// An input with its Rust name and its format.
type Input<'a> = (&'a VertexInput, String, VertexFormat);

impl VertexPlanner<'_> {
    pub fn plan(&mut self, program: &Program, entry_names: &[String]) -> VertexPlan {
        let shaders: Vec<_> = program
            .entries
            .iter()
            .zip(entry_names)
            .filter(|(entry, _)| !entry.vertex_inputs.is_empty())
            .collect();
        let mut plan = VertexPlan::default();
        let mut names = Vec::new();
        let all = BufferRequest {
            name: "Vertex".to_owned(),
            step: Some(StepMode::Vertex),
            locations: Bound::Location(0)..Bound::Location(u64::MAX),
        };
        let all = [At { site: self.site, value: all }];
        let requests = if self.buffers.is_empty() { &all } else { self.buffers };
        for &(entry, entry_name) in &shaders {
            let prefix = if shaders.len() > 1 { format!("{entry_name}_") } else { String::new() };
            for (binding, (request, inputs)) in
                requests.iter().zip(self.split(entry, requests, program.spelling)).enumerate()
            {
                if !inputs.is_empty() {
                    names.push(format!("{prefix}{}", request.value.name));
                    let step = self.step(request);
                    self.add_buffer(&mut plan, binding as u32, step, &inputs, program.spelling);
                } else if shaders.len() == 1 && self.problems.is_empty() {
                    self.problem(
                        request.site,
                        format!("no vertex input is at the locations of `{}`", request.value.name),
                    );
                }
            }
            plan.lists.push(format!("{prefix}BUFFERS"));
        }
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        plan.structs
            .iter_mut()
            .zip(unique(Case::Type, &names, &[]))
            .for_each(|(host, name)| host.name = name);
        // The struct around a user's type is a value too, so `V` cannot also name the constant.
        let buffers = names.iter().zip(&plan.structs).map(|(name, host)| {
            let clashes = Case::Constant.of(name) == host.name;
            format!("{name}{}", if clashes { "_buffer" } else { "" })
        });
        let constants: Vec<String> = buffers.chain(plan.lists.iter().cloned()).collect();
        let constants: Vec<&str> = constants.iter().map(String::as_str).collect();
        let mut constants = unique(Case::Constant, &constants, &[]);
        plan.lists = constants.split_off(plan.buffers.len());
        plan.buffers.iter_mut().zip(constants).for_each(|(buffer, name)| buffer.constant = name);
        plan
    }

    fn step(&mut self, request: &At<BufferRequest>) -> StepMode {
        let BufferRequest { name, step, .. } = &request.value;
        step.or_else(|| step_mode::of_name(name)).unwrap_or_else(|| {
            self.problems.push(request.problem(format!(
                "the name `{name}` leaves in doubt when its buffer moves on; \
                 write `{name}(vertex)` or `{name}(instance)`"
            )));
            StepMode::Vertex
        })
    }

    /// The inputs of each requested buffer.
    fn split<'e>(
        &mut self,
        entry: &'e LinkedEntry,
        requests: &[At<BufferRequest>],
        spelling: Spelling,
    ) -> Vec<Vec<Input<'e>>> {
        let sources: Vec<&str> =
            entry.vertex_inputs.iter().map(|input| input.name.as_str()).collect();
        let mut buffers = vec![Vec::new(); requests.len()];
        let names = unique(Case::Field, &sources, &[]);
        let mut ranges = Vec::new();
        for request in requests {
            let locate = |bound| locate(bound, &entry.vertex_inputs, &names);
            match (locate(&request.value.locations.start), locate(&request.value.locations.end)) {
                (Ok(start), Ok(end)) => ranges.push(start..end),
                (Err(message), _) | (_, Err(message)) => self.problem(request.site, message),
            }
        }
        if ranges.len() < requests.len() {
            return buffers;
        }
        for (input, name) in entry.vertex_inputs.iter().zip(names) {
            let last = last_location(input);
            let holds = |home: usize, location: u32| ranges[home].contains(&location.into());
            let homes: Vec<_> = (0..requests.len())
                .filter(|&home| holds(home, input.location) || holds(home, last))
                .collect();
            let place = if last == input.location {
                format!("location {last}")
            } else {
                format!("locations {} to {last}", input.location)
            };
            match homes[..] {
                [home] if holds(home, input.location) && holds(home, last) => {
                    buffers[home].extend(self.format(input, &name, spelling).map(|format| (input, name, format)));
                }
                _ => self.problem(
                    requests[homes.last().copied().unwrap_or(0)].site,
                    format!("the input `{name}`, at {place}, must lie in exactly one of the ranges in `vertex(...)`"),
                ),
            }
        }
        buffers
    }

    fn format(
        &mut self,
        input: &VertexInput,
        name: &str,
        spelling: Spelling,
    ) -> Option<VertexFormat> {
        if matches!(input.matrix, Some(MatrixOrder::Unknown { .. })) && self.math.is_some() {
            self.problem(self.site, format!("the input `{}` {NEEDS_LANGUAGE}", Inert(&input.name)));
        }
        let ty = spelling.input(input);
        let Some(At { site, value: (_, format) }) =
            self.formats.iter().rfind(|format| format.value.0 == name.trim_start_matches("r#"))
        else {
            if input.format().is_none() {
                self.problem(
                    self.site,
                    format!(
                        "Vulkan has no vertex format for the input `{}`, a `{ty}`",
                        Inert(&input.name)
                    ),
                );
            }
            return input.format();
        };
        // Vulkan fills in missing components, but not those of 64-bit inputs.
        if !format.feeds(input.scalar) || input.scalar.size() == 8 && format.storage().1 < input.len
        {
            self.problem(
                *site,
                format!("`{format}` cannot feed `{name}`, which the shader reads as a `{ty}`"),
            );
        }
        Some(*format)
    }

    fn add_buffer(
        &self,
        plan: &mut VertexPlan,
        binding: u32,
        step: StepMode,
        inputs: &[Input<'_>],
        spelling: Spelling,
    ) {
        let formats: Vec<_> = inputs.iter().map(|&(input, _, format)| (input, format)).collect();
        let packed = VertexBuffer::pack(binding, step, &formats);
        let (mut fields, mut attributes) = (Vec::new(), Vec::new());
        for (input, name, format) in inputs {
            let own: &[VertexAttribute] =
                &packed.attributes[attributes.len()..][..input.locations().count()];
            let offset = own[0].offset;
            attributes.extend(own.iter().zip(0..).map(|(attribute, index)| AttributePlan {
                location: attribute.location,
                format: *format,
                semantic:
                    input.semantic.clone().map(|(name, first)| (name, first.saturating_add(index))),
                field: fields.len(),
                offset: attribute.offset - offset,
            }));
            let declaration = docs::code(&format!("{} {}", spelling.input(input), input.name));
            fields.push(HostField {
                name: name.clone(),
                source_name: input.name.clone(),
                doc: format!(
                    "{declaration} at location {}, stored as `{format}` at offset {offset}.{}",
                    input.location,
                    matrix_note(input.matrix)
                ),
                offset: offset.into(),
                size: own.len() as u64 * u64::from(format.size()),
                ty: self.field_type(input, *format, alignment_of((offset | packed.stride).into())),
            });
        }
        let each = if step == StepMode::Vertex { "vertex" } else { "instance" };
        let doc =
            format!("What vertex buffer {binding} holds for each {each}: {} bytes.", packed.stride);
        let alignment = formats.iter().map(|(_, format)| format.storage().0.size()).max();
        plan.structs.push(HostStruct {
            doc,
            size: packed.stride.into(),
            fields,
            fit: Fit::Vertex { alignment: alignment.unwrap_or(1).into() },
            ..HostStruct::default()
        });
        plan.buffers.push(BufferPlan {
            constant: String::new(),
            list: plan.lists.len(),
            binding,
            step,
            attributes,
        });
    }

    fn field_type(&self, input: &VertexInput, format: VertexFormat, alignment: u64) -> HostType {
        let ((scalar, len, _), mut stride) = (format.storage(), format.size());
        let is_packed = input.format() != Some(format);
        let math = |shape: Shape| {
            math_type(self.math, &shape)
                .filter(|math| math.alignment <= alignment)
                .map(|it| it.path)
        };
        let mut dims = input.dims.clone();
        // Packed vectors are a plain array, but rows must still say that they are rows.
        let matrix = input.matrix.filter(|&order| !is_packed || order == MatrixOrder::Rows);
        let mut ty = match (matrix, dims.last()) {
            (Some(order), Some(&vectors)) if input.len > 1 => {
                let math = math(Shape::Matrix { scalar, vectors, len, stride, order });
                let matrix =
                    HostType::Matrix { scalar, vectors, len, stride, order, storage: None, math };
                dims.pop();
                stride *= vectors;
                matrix
            }
            _ if is_packed => HostType::Packed(format),
            _ if len == 1 => HostType::Scalar(scalar),
            _ => HostType::Vector { scalar, len, math: math(Shape::Vector { scalar, len }) },
        };
        for &len in dims.iter().rev() {
            ty = HostType::Array { element: Box::new(ty), len, stride, storage: None };
            stride *= len;
        }
        ty
    }

    fn problem(&mut self, site: Site, message: String) {
        self.problems.push(Problem { site, message });
    }
}

fn matrix_note(order: Option<MatrixOrder>) -> &'static str {
    match order {
        None | Some(MatrixOrder::Columns) => "",
        Some(MatrixOrder::Rows) => " Each vector is a row.",
        Some(MatrixOrder::Unknown { .. }) => {
            " Each vector is a column if the source was GLSL, and a row if it was HLSL."
        }
    }
}

fn last_location(input: &VertexInput) -> u32 {
    input.locations().last().unwrap_or(input.location)
}

/// `names` has the Rust name of each of `inputs`.
fn locate(bound: &Bound, inputs: &[VertexInput], names: &[String]) -> Result<u64, String> {
    let mut names = names.iter().map(|name| name.trim_start_matches("r#"));
    let mut input = |name: &str| match names.clone().position(|known| known == name) {
        Some(index) => Ok(&inputs[index]),
        None => Err(not_among("vertex input", name, &mut names)),
    };
    Ok(match bound {
        Bound::Location(location) => *location,
        Bound::StartOf(name) => input(name)?.location.into(),
        Bound::EndOf(name) => u64::from(last_location(input(name)?)) + 1,
    })
}
