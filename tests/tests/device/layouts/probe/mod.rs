//! Lets a device judge a generated layout. This module is also copied into scratch crates.
//!
//! The host and a shader visit the same scalars by name, in the same order. The shader
//! exchanges each with its entry of a flat array of `uint64_t` at set 0, binding 0; where a block
//! is read-only it only copies. It leaves the number of scalars in the entry after the last.
//! So neither side is told an offset, and one run checks both directions. Vertex inputs and
//! specialization constants are copied in the same way.

mod dispatch;
mod leaves;

use std::any::type_name;
use std::ops::IndexMut;
use std::panic::Location;

use spirv_reflect::ash::SpecializationInfo;
use spirv_reflect::bytemuck::{self, Pod};
use spirv_reflect::constants::{PushConstants, SpecializationData};
use spirv_reflect::{
    BlockLayout, DescriptorKind, DeviceAddress, LayoutBinding, ShaderEntry, VertexBuffer,
};
use spirv_reflect_examples::{Buffer, Gpu};

pub use dispatch::ELEMENTS;
use dispatch::{Bound, Inputs, Pushed};
pub use leaves::Leaf;
use leaves::Matrix;

/// Visits the members of a `T`.
pub type Walk<T> = fn(&mut Probe<'_>, &mut T);

/// How the shader finds a buffer.
pub enum Reach<'a, Header> {
    Binding(LayoutBinding),
    Address(&'a mut DeviceAddress<Header>),
}

#[derive(Debug, Default)]
pub struct Verdict {
    /// The scalars that went from the host to the shader.
    pub uploaded: usize,
    /// Those that also came back.
    pub downloaded: usize,
    /// The vectors and matrices that had a type of glam or nalgebra.
    pub math_members: usize,
    /// Each with the line of the walk that visits it.
    pub faults: Vec<String>,
}

struct Exchange {
    uploaded: u64,
    /// What the shader is to store in its place.
    replacement: u64,
    place: &'static Location<'static>,
}

pub struct Probe<'g> {
    gpu: &'g Gpu,
    exchanges: Vec<Exchange>,
    /// In the order in which the walk meets them.
    buffers: Vec<Buffer<'g>>,
    inputs: Inputs,
    /// Whether the shader has run.
    downloading: bool,
    /// Whether the shader writes to the block that is being visited.
    writable: bool,
    next_exchange: usize,
    next_buffer: usize,
    verdict: Verdict,
}

/// Calls `walk` to fill the blocks, runs the shader, and calls `walk` again to read them.
pub fn judge(gpu: &Gpu, entry: &ShaderEntry, walk: fn(&mut Probe<'_>)) -> Verdict {
    let mut probe = Probe {
        gpu,
        exchanges: Vec::new(),
        buffers: Vec::new(),
        inputs: Inputs::default(),
        downloading: false,
        writable: false,
        next_exchange: 0,
        next_buffer: 0,
        verdict: Verdict::default(),
    };
    walk(&mut probe);
    probe.verdict.uploaded = probe.exchanges.len();
    probe.expect(probe.exchanges.len() as u64);

    let given: Vec<u64> = probe.exchanges.iter().map(|it| it.replacement).collect();
    let seen = dispatch::run(gpu, entry, &probe.inputs, &given).unwrap();
    for (Exchange { uploaded, place, .. }, seen) in probe.exchanges.iter().zip(seen) {
        if seen != *uploaded {
            let fault = format!("{place}: the host wrote {uploaded:#x}, the shader read {seen:#x}");
            probe.verdict.faults.push(fault);
        }
    }

    (probe.downloading, probe.next_exchange, probe.next_buffer) = (true, 0, 0);
    walk(&mut probe);
    probe.verdict
}

impl Probe<'_> {
    #[track_caller]
    pub fn scalar<S: Leaf>(&mut self, member: &mut S) {
        self.scalar_with(member, 0);
    }

    /// A scalar whose values all have the bits of `ones` set.
    #[track_caller]
    pub fn scalar_with<S: Leaf>(&mut self, member: &mut S, ones: u64) {
        let (index, place) = (self.next_exchange, Location::caller());
        self.next_exchange += 1;
        if !self.downloading {
            let [uploaded, replacement] =
                [2 * index, 2 * index + 1].map(|index| S::sample(noise(index)) | ones);
            self.exchanges.push(Exchange { uploaded, replacement, place });
            *member = S::from_u64(uploaded);
        } else if self.writable {
            self.verdict.downloaded += 1;
            let (written, read) = (self.exchanges[index].replacement, member.to_u64());
            if read != written {
                let fault =
                    format!("{place}: the shader wrote {written:#x}, the host read {read:#x}");
                self.verdict.faults.push(fault);
            }
        }
    }

    #[track_caller]
    pub fn vector<S: Leaf>(&mut self, member: &mut impl IndexMut<usize, Output = S>, len: usize) {
        self.count_math(member);
        for index in 0..len {
            self.scalar(&mut member[index]);
        }
    }

    /// Column by column.
    #[track_caller]
    pub fn matrix<S: Leaf>(&mut self, member: &mut impl Matrix<S>, rows: usize, columns: usize) {
        self.count_math(member);
        for index in 0..rows * columns {
            self.scalar(member.at(index % rows, index / rows));
        }
    }

    pub fn push<T: Pod>(&mut self, constants: &PushConstants<T>, walk: Walk<T>) {
        let mut value = T::zeroed();
        self.writable = false;
        walk(self, &mut value);
        let PushConstants { stages, offset, .. } = *constants;
        let bytes = constants.bytes(&value).to_vec();
        self.inputs.pushed = Some(Pushed { stages, offset, bytes });
    }

    /// A vertex buffer with [`ELEMENTS`] vertices or instances.
    pub fn vertices<T: Pod>(&mut self, layout: &VertexBuffer, walk: Walk<T>) {
        let mut elements = [T::zeroed(); ELEMENTS as usize];
        self.writable = false;
        for element in &mut elements {
            walk(self, element);
        }
        let index = self.next_buffer(size_of_val(&elements) as u64);
        let buffer = &mut self.buffers[index];
        buffer.bytes_mut().copy_from_slice(bytemuck::cast_slice(&elements));
        self.inputs.vertex_bindings.insert(layout.binding, buffer.handle());
    }

    /// All the buffers of the vertex shader.
    pub fn vertex_input(&mut self, layouts: &'static [VertexBuffer]) {
        self.inputs.vertex_layouts = layouts;
    }

    /// The specialization constants, starting from the shader's own values.
    pub fn specialize<S: SpecializationData + Default>(&mut self, walk: Walk<S>) {
        let mut values = S::default();
        self.writable = false;
        walk(self, &mut values);
        self.inputs.constants = SpecializationInfo::new(&values);
    }

    /// A block without a runtime array.
    pub fn sized<T: Pod>(&mut self, reach: Reach<'_, T>, layout: &BlockLayout<T>, walk: Walk<T>) {
        let (buffer, outer) = self.enter(reach, layout.size());
        let mut value = bytemuck::zeroed_box();
        layout.read_into(self.buffers[buffer].bytes(), &mut value).unwrap();
        walk(self, &mut value);
        layout.write(self.buffers[buffer].bytes_mut(), &value).unwrap();
        self.writable = outer;
    }

    /// A header and `count` elements. The shader of a binding first reports the array's length.
    #[track_caller]
    pub fn with_array<H: Pod, E: Pod>(
        &mut self,
        reach: Reach<'_, H>,
        layout: &BlockLayout<H, E>,
        count: usize,
        walk_header: Walk<H>,
        walk_element: Walk<E>,
    ) {
        if matches!(reach, Reach::Binding(_)) {
            self.expect(count as u64);
        }
        let (buffer, outer) = self.enter(reach, layout.size_for(count));
        let mut header = bytemuck::zeroed_box();
        layout.read_header_into(self.buffers[buffer].bytes(), &mut header).unwrap();
        let mut elements = layout.read_elements(self.buffers[buffer].bytes(), count).unwrap();
        walk_header(self, &mut header);
        for element in &mut elements {
            walk_element(self, element);
        }

        // Backwards, so that a write that goes too far spoils what follows; and in both ways.
        let bytes = self.buffers[buffer].bytes_mut();
        let (first, rest) = elements.split_at(count / 2);
        layout.write_elements(bytes, first.len(), rest).unwrap();
        let first = layout.element_bytes(first);
        bytes[layout.offset_of(0) as usize..][..first.len()].copy_from_slice(&first);
        layout.write_header(bytes, &header).unwrap();
        self.writable = outer;
    }

    /// `count` values that the shader steps through by pointer arithmetic.
    pub fn slice<T: Pod>(&mut self, address: &mut DeviceAddress<T>, count: usize, walk: Walk<T>) {
        // With room to spare, so that a shader that steps too far is a fault and no crash.
        let size = count * size_of::<T>();
        let (buffer, outer) = self.enter(Reach::Address(address), size as u64 + 4096);
        let mut values: Vec<T> =
            bytemuck::pod_collect_to_vec(&self.buffers[buffer].bytes()[..size]);
        for value in &mut values {
            walk(self, value);
        }
        self.buffers[buffer].bytes_mut()[..size].copy_from_slice(bytemuck::cast_slice(&values));
        self.writable = outer;
    }

    /// Gives the block's buffer, and whether the block around it is writable.
    fn enter<H>(&mut self, reach: Reach<'_, H>, size: u64) -> (usize, bool) {
        let index = self.next_buffer(size);
        let buffer = &self.buffers[index];
        let writable = match reach {
            Reach::Binding(binding) => {
                if !self.downloading {
                    self.inputs.bound.push(Bound { binding, buffer: buffer.handle(), size });
                }
                binding.kind == DescriptorKind::StorageBuffer
            }
            Reach::Address(address) => {
                *address = DeviceAddress::new(buffer.address());
                true
            }
        };
        (index, std::mem::replace(&mut self.writable, writable))
    }

    /// The index of a new buffer, or on the second walk of the same one again.
    fn next_buffer(&mut self, size: u64) -> usize {
        if !self.downloading {
            self.buffers.push(self.gpu.buffer(size).unwrap());
        }
        self.next_buffer += 1;
        self.next_buffer - 1
    }

    /// A value that the shader must arrive at by itself.
    #[track_caller]
    pub fn expect(&mut self, value: impl Leaf) {
        self.next_exchange += 1;
        if !self.downloading {
            let place = Location::caller();
            self.exchanges.push(Exchange {
                uploaded: value.to_u64(),
                replacement: u64::MAX,
                place,
            });
        }
    }

    fn count_math<T>(&mut self, _: &T) {
        let from_math = ["glam", "nalgebra"].iter().any(|name| type_name::<T>().starts_with(name));
        self.verdict.math_members += usize::from(from_math && !self.downloading);
    }
}

/// Bits that look unrelated for neighbouring indices.
fn noise(index: usize) -> u64 {
    (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
