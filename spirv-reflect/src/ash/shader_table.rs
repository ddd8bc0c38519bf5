//! Shader groups and the shader binding table of a ray-tracing pipeline.

use std::{fmt, ptr};

use ash::khr::ray_tracing_pipeline;
use ash::prelude::VkResult;
use ash::vk;
use bytemuck::Pod;

use crate::constants::ShaderRecord;
use crate::{ShaderEntry, Stage, TooShort};

/// One record of a [`ShaderTable`]: the shaders of a group, and the data that they read.
///
/// The default is a hit group without shaders.
#[derive(Clone, Debug, Default)]
pub struct TableRecord {
    shaders: Vec<ShaderEntry>,
    data: Vec<u8>,
}

impl<T: Pod> ShaderRecord<T> {
    /// A record that runs this shader with `value`.
    pub fn vk_record(&self, value: &T) -> TableRecord {
        TableRecord { shaders: vec![self.entry], data: self.bytes(value).to_vec() }
    }
}

impl<H: Pod, E: Pod> ShaderRecord<H, E> {
    /// A record that runs this shader with `header`, and `elements` as its runtime array.
    pub fn vk_record(&self, header: &H, elements: &[E]) -> TableRecord {
        let data = [self.header_bytes(header), &*self.element_bytes(elements)].concat();
        TableRecord { shaders: vec![self.entry], data }
    }
}

impl TableRecord {
    /// One hit group with the shaders of both. They all read the same bytes.
    ///
    /// # Errors
    /// If the shaders make no hit group, or were given different data for the same bytes.
    pub fn and(mut self, other: Self) -> Result<Self, TableError> {
        if let Some(offset) = self.data.iter().zip(&other.data).position(|(a, b)| a != b) {
            return Err(TableError::TwoValues { offset });
        }
        for shader in other.shaders {
            let misfit = |stage| Kind::of(stage) != Kind::Hit;
            let clash = self
                .shaders
                .iter()
                .map(|it| it.stage)
                .find(|&stage| stage == shader.stage || misfit(stage) || misfit(shader.stage));
            if let Some(stage) = clash {
                return Err(TableError::NoHitGroup([stage, shader.stage]));
            }
            self.shaders.push(shader);
        }
        self.data.extend(other.data.iter().skip(self.data.len()));
        Ok(self)
    }
}

/// The regions of a table, in the order in which they lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    RayGeneration,
    Miss,
    Hit,
    Callable,
}

impl Kind {
    fn of(stage: Stage) -> Self {
        match stage {
            Stage::RayGeneration => Self::RayGeneration,
            Stage::Miss => Self::Miss,
            Stage::Callable => Self::Callable,
            _ => Self::Hit,
        }
    }
}

/// The shaders of a group, as indices into [`ShaderTable::entries`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Group {
    general: Option<u32>,
    closest_hit: Option<u32>,
    any_hit: Option<u32>,
    intersection: Option<u32>,
}

#[derive(Clone, Debug)]
struct Row {
    group: usize,
    data: Vec<u8>,
}

/// The records of a shader binding table, and the stages and groups of the pipeline that they need.
///
/// Both come from one list, so a record cannot get the handle of a shader that reads other data.
///
/// 1. [`add`](Self::add) the `vk_record` of a constant in `shader_records::` for each record.
/// 2. Create the pipeline from [`entries`](Self::entries) and [`groups`](Self::groups).
/// 3. Take the [`layout`](Self::layout), and [`write`](TableLayout::write) it into a mapped buffer.
///    That gives the regions for `vkCmdTraceRaysKHR`.
#[derive(Clone, Debug, Default)]
pub struct ShaderTable {
    entries: Vec<ShaderEntry>,
    groups: Vec<Group>,
    /// By [`Kind`].
    regions: [Vec<Row>; 4],
}

impl ShaderTable {
    /// Appends a record to its region, and gives its index there: the miss or callable index for a
    /// shader, the record offset for an instance, or the index into [`TableRegions::ray_generation`].
    pub fn add(&mut self, record: TableRecord) -> u32 {
        let kind = record.shaders.first().map_or(Kind::Hit, |shader| Kind::of(shader.stage));
        let mut group = Group::default();
        for shader in record.shaders {
            let place = match shader.stage {
                Stage::ClosestHit => &mut group.closest_hit,
                Stage::AnyHit => &mut group.any_hit,
                Stage::Intersection => &mut group.intersection,
                _ => &mut group.general,
            };
            *place = Some(index_in(&mut self.entries, shader, is_same_shader) as u32);
        }
        let rows = &mut self.regions[kind as usize];
        rows.push(Row { group: index_in(&mut self.groups, group, Group::eq), data: record.data });
        rows.len() as u32 - 1
    }

    /// The pipeline's stages, in the order that [`groups`](Self::groups) refers to.
    pub fn entries(&self) -> &[ShaderEntry] {
        &self.entries
    }

    /// The pipeline's groups. Records with the same shaders share one.
    pub fn groups(&self) -> Vec<vk::RayTracingShaderGroupCreateInfoKHR<'static>> {
        use vk::RayTracingShaderGroupTypeKHR as Type;
        let index = |shader: Option<u32>| shader.unwrap_or(vk::SHADER_UNUSED_KHR);
        let info = |group: &Group| {
            let ty = match (group.general, group.intersection) {
                (Some(_), _) => Type::GENERAL,
                (None, Some(_)) => Type::PROCEDURAL_HIT_GROUP,
                (None, None) => Type::TRIANGLES_HIT_GROUP,
            };
            vk::RayTracingShaderGroupCreateInfoKHR::default()
                .ty(ty)
                .general_shader(index(group.general))
                .closest_hit_shader(index(group.closest_hit))
                .any_hit_shader(index(group.any_hit))
                .intersection_shader(index(group.intersection))
        };
        self.groups.iter().map(info).collect()
    }

    /// Places the records by the device's sizes and alignments.
    ///
    /// # Errors
    /// If a record is too large for the device, or `device` was not filled in.
    pub fn layout(
        &self,
        device: &vk::PhysicalDeviceRayTracingPipelinePropertiesKHR<'_>,
    ) -> Result<TableLayout<'_>, TableError> {
        let handle_size = u64::from(device.shader_group_handle_size);
        let handle_alignment = u64::from(device.shader_group_handle_alignment);
        let base_alignment = u64::from(device.shader_group_base_alignment);
        if [handle_size, handle_alignment, base_alignment].contains(&0) {
            return Err(TableError::NoProperties);
        }
        let (mut places, mut end) = ([Place::default(); 4], 0_u64);
        for (kind, rows) in self.regions.iter().enumerate() {
            let Some(data) = rows.iter().map(|row| row.data.len() as u64).max() else { continue };
            let mut stride = (handle_size + data).next_multiple_of(handle_alignment);
            let limit = device.max_shader_group_stride;
            if kind == Kind::RayGeneration as usize {
                // Each of these is a region of its own.
                stride = stride.next_multiple_of(base_alignment);
            } else if stride > limit.into() {
                return Err(TableError::TooLarge { stride, limit });
            }
            let offset = end.next_multiple_of(base_alignment);
            end = offset + stride * rows.len() as u64;
            places[kind] = Place { offset, stride };
        }
        Ok(TableLayout {
            table: self,
            handle_size: handle_size as usize,
            base_alignment,
            places,
            end,
        })
    }
}

/// Appends `item` unless it is there.
fn index_in<T>(all: &mut Vec<T>, item: T, is_same: impl Fn(&T, &T) -> bool) -> usize {
    all.iter().position(|other| is_same(other, &item)).unwrap_or_else(|| {
        all.push(item);
        all.len() - 1
    })
}

fn is_same_shader(a: &ShaderEntry, b: &ShaderEntry) -> bool {
    (a.stage, a.name) == (b.stage, b.name) && (ptr::eq(a.code, b.code) || a.code == b.code)
}

#[derive(Clone, Copy, Debug, Default)]
struct Place {
    offset: u64,
    stride: u64,
}

/// Where the records of a [`ShaderTable`] lie on one device.
#[derive(Clone, Copy, Debug)]
pub struct TableLayout<'t> {
    table: &'t ShaderTable,
    handle_size: usize,
    base_alignment: u64,
    /// By [`Kind`].
    places: [Place; 4],
    end: u64,
}

impl TableLayout<'_> {
    /// The size of a buffer that holds the table, whatever the alignment of its address.
    pub fn size(&self) -> u64 {
        self.end + self.base_alignment - 1
    }

    /// The handles of the table's groups, for [`write`](Self::write).
    ///
    /// # Safety
    /// `pipeline` must belong to `device`, and its groups must begin with the table's.
    ///
    /// # Errors
    /// If the device fails.
    pub unsafe fn handles(
        &self,
        device: &ray_tracing_pipeline::Device,
        pipeline: vk::Pipeline,
    ) -> VkResult<Vec<u8>> {
        let count = self.table.groups.len();
        let size = count * self.handle_size;
        // SAFETY: the caller vouches for the pipeline and for its number of groups.
        unsafe { device.get_ray_tracing_shader_group_handles(pipeline, 0, count as u32, size) }
    }

    /// Writes the table into `dst`, whose first byte the device will find at `address`.
    ///
    /// # Errors
    /// If `dst` is too short, or `handles` lacks a group. Nothing is written then.
    pub fn write(
        &self,
        dst: &mut [u8],
        address: vk::DeviceAddress,
        handles: &[u8],
    ) -> Result<TableRegions, TableError> {
        let (groups, found) = (self.table.groups.len(), handles.len() / self.handle_size);
        if found < groups {
            return Err(TableError::MissingHandles { groups, found });
        }
        let base = address.next_multiple_of(self.base_alignment);
        let (needed, available) = (base - address + self.end, dst.len() as u64);
        if needed > available {
            return Err(TableError::TooShort(TooShort { needed, available }));
        }
        let dst = &mut dst[(base - address) as usize..needed as usize];
        dst.fill(0);
        for (rows, place) in self.table.regions.iter().zip(self.places) {
            for (index, row) in rows.iter().enumerate() {
                let record = &mut dst[place.offset as usize + index * place.stride as usize..];
                let (handle, data) = record.split_at_mut(self.handle_size);
                handle
                    .copy_from_slice(&handles[row.group * self.handle_size..][..self.handle_size]);
                data[..row.data.len()].copy_from_slice(&row.data);
            }
        }
        Ok(self.regions(base))
    }

    fn regions(&self, base: vk::DeviceAddress) -> TableRegions {
        let len = |kind: Kind| self.table.regions[kind as usize].len() as u64;
        let region = |kind: Kind, first: u64, count: u64| {
            let Place { offset, stride } = self.places[kind as usize];
            let device_address = if count == 0 { 0 } else { base + offset + first * stride };
            vk::StridedDeviceAddressRegionKHR { device_address, stride, size: count * stride }
        };
        let whole = |kind| region(kind, 0, len(kind));
        TableRegions {
            ray_generation: (0..len(Kind::RayGeneration))
                .map(|index| region(Kind::RayGeneration, index, 1))
                .collect(),
            miss: whole(Kind::Miss),
            hit: whole(Kind::Hit),
            callable: whole(Kind::Callable),
        }
    }
}

/// The arguments of `vkCmdTraceRaysKHR`. A region without records is all zeros.
#[derive(Clone, Debug)]
pub struct TableRegions {
    /// One for each ray generation record.
    pub ray_generation: Vec<vk::StridedDeviceAddressRegionKHR>,
    /// The miss records.
    pub miss: vk::StridedDeviceAddressRegionKHR,
    /// The hit groups' records.
    pub hit: vk::StridedDeviceAddressRegionKHR,
    /// The callable shaders' records.
    pub callable: vk::StridedDeviceAddressRegionKHR,
}

/// A shader binding table could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum TableError {
    /// Shaders of these stages cannot be in one group.
    NoHitGroup([Stage; 2]),
    /// Two shaders of a hit group were given different data, from this byte on.
    TwoValues { offset: usize },
    /// The device's sizes are zero.
    NoProperties,
    /// A record, with its handle, is past `maxShaderGroupStride`.
    TooLarge { stride: u64, limit: u32 },
    /// There are fewer handles than groups.
    MissingHandles { groups: usize, found: usize },
    /// The buffer is too short.
    TooShort(TooShort),
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoHitGroup([a, b]) => write!(
                f,
                "the stages {a} and {b} make no hit group, which has at most one closest-hit, one \
                 any-hit and one intersection shader; add them as two records"
            ),
            Self::TwoValues { offset } => write!(
                f,
                "the shaders of a hit group read one record, but their data differs at byte \
                 {offset}; declare the record alike in them, and give each the same value"
            ),
            Self::NoProperties => f.write_str(
                "the ray-tracing properties are zero; fill them in with \
                 `get_physical_device_properties2`, on a device with ray-tracing pipelines",
            ),
            Self::TooLarge { stride, limit } => write!(
                f,
                "a shader record takes {stride} bytes, but `maxShaderGroupStride` is {limit}; put \
                 its data behind a device address"
            ),
            Self::MissingHandles { groups, found } => write!(
                f,
                "the table has {groups} shader groups, but there are handles for {found}; create \
                 the pipeline from the table's `groups()`"
            ),
            Self::TooShort(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for TableError {}
