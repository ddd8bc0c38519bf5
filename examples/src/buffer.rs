//! Buffers that the host can read and write.

use std::ptr::NonNull;

use ash::vk;

use crate::{Gpu, Owned, Result};

/// A mapped, coherent buffer that may be used for anything, and has a device address.
#[derive(Debug)]
pub struct Buffer<'g> {
    buffer: Owned<'g, vk::Buffer>,
    _memory: Owned<'g, vk::DeviceMemory>,
    mapped: NonNull<[u8]>,
    address: vk::DeviceAddress,
}

impl Buffer<'_> {
    /// The Vulkan object.
    pub fn handle(&self) -> vk::Buffer {
        *self.buffer
    }

    /// The device address of the first byte.
    pub fn address(&self) -> vk::DeviceAddress {
        self.address
    }

    /// The contents.
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the memory is mapped and initialised for as long as `self` lives, and
        // `Gpu::run` is promised that the device does not write to it meanwhile.
        unsafe { self.mapped.as_ref() }
    }

    /// The contents, for writing.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: as in `bytes`, and `self` is borrowed exclusively.
        unsafe { self.mapped.as_mut() }
    }
}

impl Gpu {
    /// A buffer of `size` zeros.
    pub fn buffer(&self, size: u64) -> Result<Buffer<'_>> {
        use vk::{BufferUsageFlags as Usage, MemoryPropertyFlags as Memory};
        let len = usize::try_from(size)?;
        let mut info = vk::BufferCreateInfo::default().size(size.max(1)).usage(
            Usage::UNIFORM_BUFFER
                | Usage::STORAGE_BUFFER
                | Usage::UNIFORM_TEXEL_BUFFER
                | Usage::STORAGE_TEXEL_BUFFER
                | Usage::VERTEX_BUFFER
                | Usage::INDEX_BUFFER
                | Usage::INDIRECT_BUFFER
                | Usage::TRANSFER_SRC
                | Usage::TRANSFER_DST
                | Usage::SHADER_DEVICE_ADDRESS,
        );
        if self.extensions.contains(&ash::khr::ray_tracing_pipeline::NAME) {
            info.usage |= Usage::ACCELERATION_STRUCTURE_STORAGE_KHR
                | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR
                | Usage::SHADER_BINDING_TABLE_KHR;
        }
        let device = &self.device;
        // SAFETY: the memory is made for this buffer and holds at least `len` bytes. Vulkan 1.3
        // guarantees device addresses.
        unsafe {
            let buffer = self.own(device.create_buffer(&info, None)?);
            let needs = device.get_buffer_memory_requirements(*buffer);
            let memory = self.allocate(needs, Memory::HOST_VISIBLE | Memory::HOST_COHERENT)?;
            device.bind_buffer_memory(*buffer, *memory, 0)?;
            let start = device.map_memory(*memory, 0, vk::WHOLE_SIZE, Default::default())?;
            let start = NonNull::new(start.cast::<u8>()).ok_or("the mapping is null")?;
            start.write_bytes(0, len);
            let address = vk::BufferDeviceAddressInfo::default().buffer(*buffer);
            let address = device.get_buffer_device_address(&address);
            let mapped = NonNull::slice_from_raw_parts(start, len);
            Ok(Buffer { buffer, _memory: memory, mapped, address })
        }
    }

    /// A buffer that holds a copy of `bytes`.
    pub fn buffer_with(&self, bytes: &[u8]) -> Result<Buffer<'_>> {
        let mut buffer = self.buffer(bytes.len() as u64)?;
        buffer.bytes_mut().copy_from_slice(bytes);
        Ok(buffer)
    }

    pub(crate) fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        properties: vk::MemoryPropertyFlags,
    ) -> Result<Owned<'_, vk::DeviceMemory>> {
        // SAFETY: `physical` belongs to the instance.
        let memory =
            unsafe { self.instance().get_physical_device_memory_properties(self.physical) };
        let (index, _) = (0..)
            .zip(memory.memory_types_as_slice())
            .find(|(index, it)| {
                needs.memory_type_bits >> index & 1 == 1 && it.property_flags.contains(properties)
            })
            .ok_or("the device has no suitable memory")?;
        let mut flags =
            vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(needs.size)
            .memory_type_index(index)
            .push_next(&mut flags);
        // SAFETY: the type is one of the device's, and the memory is new.
        Ok(unsafe { self.own(self.device.allocate_memory(&info, None)?) })
    }
}
