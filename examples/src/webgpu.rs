//! A headless wgpu device, and drawing and computing with it.

use crate::{Picture, Result};

/// The format that [`render`] draws in.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Prints what wgpu logs as a warning or an error, which includes Vulkan's validation messages.
struct Complaints;

impl log::Log for Complaints {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        eprintln!("{}: {}", record.level(), record.args());
    }

    fn flush(&self) {}
}

/// Opens the device that `describe` asks for, with validation on.
pub fn open(
    describe: impl FnOnce(&wgpu::Adapter) -> wgpu::DeviceDescriptor<'static>,
) -> Result<(wgpu::Device, wgpu::Queue)> {
    if log::set_logger(&Complaints).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        flags: wgpu::InstanceFlags::debugging(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    Ok(pollster::block_on(adapter.request_device(&describe(&adapter)))?)
}

/// Opens a device for a test, with every stable feature and the limits that the adapter has.
pub fn open_fully() -> Result<(wgpu::Device, wgpu::Queue)> {
    open(|adapter| wgpu::DeviceDescriptor {
        required_features: adapter.features()
            - wgpu::Features::all_experimental_mask()
            - wgpu::Features::MAPPABLE_PRIMARY_BUFFERS,
        required_limits: adapter.limits(),
        ..Default::default()
    })
}

/// Runs one workgroup, after `prepare` has set the pipeline and what it needs.
pub fn dispatch(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    prepare: impl FnOnce(&mut wgpu::ComputePass<'_>),
) {
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    prepare(&mut pass);
    pass.dispatch_workgroups(1, 1, 1);
    drop(pass);
    queue.submit([encoder.finish()]);
}

/// The contents of a buffer that may be copied from, after all work so far.
pub fn read(device: &wgpu::Device, queue: &wgpu::Queue, buffer: &wgpu::Buffer) -> Result<Vec<u8>> {
    read_back(device, queue, buffer.size(), |encoder, readback| {
        encoder.copy_buffer_to_buffer(buffer, 0, readback, 0, None);
    })
}

/// Runs the commands of `record`, and gives what they leave in a buffer of `size` bytes.
fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    size: u64,
    record: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
) -> Result<Vec<u8>> {
    let readback = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    record(&mut encoder, &readback);
    queue.submit([encoder.finish()]);

    // A failure to map shows in `get_mapped_range`.
    readback.map_async(wgpu::MapMode::Read, .., drop);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(readback.get_mapped_range(..)?.to_vec())
}

/// Draws over a black square, whose `side` must be a multiple of 64, and gives the result.
pub fn render(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    side: u32,
    draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
) -> Result<Picture> {
    let size = wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 };
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let attachment = wgpu::RenderPassColorAttachment {
        view: &target.create_view(&Default::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            ..Default::default()
        },
    };
    let bytes = read_back(device, queue, Picture::size(side, side), |encoder, buffer| {
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        }));
        let bytes_per_row = Some(Picture::size(side, 1) as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let copy = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(target.as_image_copy(), copy, size);
    })?;
    Picture::from_bytes(side, side, &bytes)
}
