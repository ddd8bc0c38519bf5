//! Acceleration structures and ray-tracing pipelines.

use std::fmt;

use ash::khr::{acceleration_structure, ray_tracing_pipeline};
use ash::vk;
use spirv_reflect::ash::{ShaderTable, SpecializationInfo, TableRegions, create_shader_module};
use spirv_reflect::bytemuck;

use crate::{Buffer, Gpu, Owned, Result};

/// No device asks more of a scratch buffer's address.
const SCRATCH_ALIGNMENT: u64 = 256;

/// The ray-tracing extensions of a [`Gpu`].
pub struct Tracer<'g> {
    gpu: &'g Gpu,
    structures: acceleration_structure::Device,
    /// The commands of `VK_KHR_ray_tracing_pipeline`.
    pub device: ray_tracing_pipeline::Device,
    /// The sizes and alignments of a shader binding table.
    pub properties: vk::PhysicalDeviceRayTracingPipelinePropertiesKHR<'static>,
}

/// A copy of a scene's triangle.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// How far it is moved along x.
    pub x: f32,
    /// The index of its hit record.
    pub record: u32,
}

/// An acceleration structure, with its memory and the structure that it refers to.
#[derive(Debug)]
pub struct Structure<'t> {
    tracer: &'t Tracer<'t>,
    handle: vk::AccelerationStructureKHR,
    _memory: Buffer<'t>,
    _inner: Option<Box<Self>>,
}

impl Gpu {
    /// Fails if the device has no ray-tracing pipelines.
    pub fn tracer(&self) -> Result<Tracer<'_>> {
        if !self.extensions.contains(&ray_tracing_pipeline::NAME) {
            return Err("the device has no ray-tracing pipelines".into());
        }
        let mut properties = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default();
        let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut properties);
        // SAFETY: the device has the extension of the only struct in the chain.
        unsafe { self.instance().get_physical_device_properties2(self.physical, &mut all) };
        Ok(Tracer {
            gpu: self,
            structures: acceleration_structure::Device::new(self.instance(), &self.device),
            device: ray_tracing_pipeline::Device::new(self.instance(), &self.device),
            properties,
        })
    }
}

impl<'g> Tracer<'g> {
    /// A pipeline with the stages and groups of `table`. Only ray generation may trace rays.
    ///
    /// # Safety
    /// The arguments must be valid on this device, and fit each other.
    pub unsafe fn pipeline(
        &self,
        table: &ShaderTable,
        constants: &SpecializationInfo,
        layout: vk::PipelineLayout,
    ) -> Result<Owned<'g, vk::Pipeline>> {
        let (gpu, constants, groups) = (self.gpu, constants.info(), table.groups());
        // SAFETY: the modules live until the pipeline is made, and the caller vouches for the rest.
        unsafe {
            let (mut modules, mut stages) = (Vec::new(), Vec::new());
            for entry in table.entries() {
                let module = gpu.own(create_shader_module(&gpu.device, entry.code)?);
                stages.push(entry.vk_stage(*module).specialization_info(&constants));
                modules.push(module);
            }
            let info = vk::RayTracingPipelineCreateInfoKHR::default()
                .stages(&stages)
                .groups(&groups)
                .max_pipeline_ray_recursion_depth(1)
                .layout(layout);
            let (deferred, cache) = Default::default();
            let made = self.device.create_ray_tracing_pipelines(deferred, cache, &[info], None);
            Ok(gpu.own(made.map_err(|(_, error)| error)?[0]))
        }
    }

    /// Records one ray generation for each of `width` by `height` pixels.
    ///
    /// # Safety
    /// As for `vkCmdTraceRaysKHR`.
    pub unsafe fn trace(
        &self,
        commands: vk::CommandBuffer,
        TableRegions { ray_generation, miss, hit, callable }: &TableRegions,
        record: u32,
        [width, height]: [u32; 2],
    ) {
        let start = &ray_generation[record as usize];
        // SAFETY: the caller vouches for everything.
        unsafe {
            self.device.cmd_trace_rays(commands, start, miss, hit, callable, width, height, 1)
        }
    }

    /// A top-level structure with copies of one triangle.
    pub fn scene(&self, corners: [[f32; 3]; 3], copies: &[Placed]) -> Result<Structure<'_>> {
        use vk::{AccelerationStructureGeometryDataKHR as Data, GeometryTypeKHR as Geometry};
        let at = |it: &Buffer<'_>| vk::DeviceOrHostAddressConstKHR { device_address: it.address() };
        let vertices = self.gpu.buffer_with(bytemuck::bytes_of(&corners))?;
        let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(at(&vertices))
            .vertex_stride(size_of_val(&corners[0]) as u64)
            .max_vertex(2)
            .index_type(vk::IndexType::NONE_KHR);
        // SAFETY: each geometry describes a buffer that outlives its build. An instance is plain
        // data without padding.
        unsafe {
            let triangle = self.build(Geometry::TRIANGLES, Data { triangles }, 1)?;
            let info = vk::AccelerationStructureDeviceAddressInfoKHR::default()
                .acceleration_structure(triangle.handle);
            let address = self.structures.get_acceleration_structure_device_address(&info);
            let list = Vec::from_iter(copies.iter().map(|copy| copy.instance(address)));
            let bytes = std::slice::from_raw_parts(list.as_ptr().cast(), size_of_val(&list[..]));
            let buffer = self.gpu.buffer_with(bytes)?;
            let instances =
                vk::AccelerationStructureGeometryInstancesDataKHR::default().data(at(&buffer));
            let mut scene =
                self.build(Geometry::INSTANCES, Data { instances }, list.len() as u32)?;
            scene._inner = Some(Box::new(triangle));
            Ok(scene)
        }
    }

    /// # Safety
    /// `data` must describe `count` primitives of the type `ty` in live buffers.
    unsafe fn build(
        &self,
        ty: vk::GeometryTypeKHR,
        data: vk::AccelerationStructureGeometryDataKHR<'_>,
        count: u32,
    ) -> Result<Structure<'_>> {
        let level = match ty {
            vk::GeometryTypeKHR::INSTANCES => vk::AccelerationStructureTypeKHR::TOP_LEVEL,
            _ => vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL,
        };
        let geometries =
            [vk::AccelerationStructureGeometryKHR::default().geometry_type(ty).geometry(data)];
        let build = vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(level)
            .geometries(&geometries);
        let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
        let (device, place) = (&self.structures, vk::AccelerationStructureBuildTypeKHR::DEVICE);
        // SAFETY: the buffers have the sizes that the device asks for, and outlive the build.
        unsafe {
            device.get_acceleration_structure_build_sizes(place, &build, &[count], &mut sizes);
            let memory = self.gpu.buffer(sizes.acceleration_structure_size)?;
            let scratch = self.gpu.buffer(sizes.build_scratch_size + SCRATCH_ALIGNMENT)?;
            let info = vk::AccelerationStructureCreateInfoKHR::default()
                .buffer(memory.handle())
                .size(sizes.acceleration_structure_size)
                .ty(level);
            let handle = device.create_acceleration_structure(&info, None)?;
            let structure = Structure { tracer: self, handle, _memory: memory, _inner: None };
            let device_address = scratch.address().next_multiple_of(SCRATCH_ALIGNMENT);
            let build = build
                .dst_acceleration_structure(handle)
                .scratch_data(vk::DeviceOrHostAddressKHR { device_address });
            let range =
                vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
            self.gpu.run(|commands| {
                device.cmd_build_acceleration_structures(commands, &[build], &[&[range]]);
            })?;
            Ok(structure)
        }
    }
}

impl fmt::Debug for Tracer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tracer").field("properties", &self.properties).finish_non_exhaustive()
    }
}

impl Placed {
    fn instance(self, device_handle: vk::DeviceAddress) -> vk::AccelerationStructureInstanceKHR {
        let rows = [[1.0, 0.0, 0.0, self.x], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];
        vk::AccelerationStructureInstanceKHR {
            transform: vk::TransformMatrixKHR { matrix: bytemuck::cast::<[[f32; 4]; 3], _>(rows) },
            instance_custom_index_and_mask: vk::Packed24_8::new(0, 0xff),
            instance_shader_binding_table_record_offset_and_flags: vk::Packed24_8::new(
                self.record,
                0,
            ),
            acceleration_structure_reference: vk::AccelerationStructureReferenceKHR {
                device_handle,
            },
        }
    }
}

impl Structure<'_> {
    /// The Vulkan object.
    pub fn handle(&self) -> vk::AccelerationStructureKHR {
        self.handle
    }
}

impl Drop for Structure<'_> {
    fn drop(&mut self) {
        // SAFETY: it is this value's own, and `Gpu::run` leaves no work pending.
        unsafe { self.tracer.structures.destroy_acceleration_structure(self.handle, None) }
    }
}
