//! Images to sample from and to draw into.

use ash::vk;

use crate::{Gpu, Owned, Picture, Result};

/// A two-dimensional RGBA image that may be used for anything.
#[derive(Debug)]
pub struct Image<'g> {
    view: Owned<'g, vk::ImageView>,
    image: Owned<'g, vk::Image>,
    _memory: Owned<'g, vk::DeviceMemory>,
    extent: vk::Extent2D,
}

impl Image<'_> {
    /// The format of every image.
    pub const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
    /// The layout that every image stays in.
    pub const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

    /// A view of all of it.
    pub fn view(&self) -> vk::ImageView {
        *self.view
    }

    fn whole(&self) -> [vk::BufferImageCopy; 1] {
        let layers = vk::ImageSubresourceLayers::default()
            .aspect_mask(vk::ImageAspectFlags::COLOR)
            .layer_count(1);
        [vk::BufferImageCopy::default().image_subresource(layers).image_extent(self.extent.into())]
    }
}

impl Gpu {
    /// An image that holds a copy of `picture`.
    pub fn image(&self, picture: &Picture) -> Result<Image<'_>> {
        use vk::ImageUsageFlags as Usage;
        let extent = vk::Extent2D { width: picture.width(), height: picture.height() };
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(Image::FORMAT)
            .extent(extent.into())
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(
                Usage::SAMPLED
                    | Usage::STORAGE
                    | Usage::COLOR_ATTACHMENT
                    | Usage::TRANSFER_SRC
                    | Usage::TRANSFER_DST,
            );
        let range = vk::ImageSubresourceRange::default()
            .aspect_mask(vk::ImageAspectFlags::COLOR)
            .level_count(1)
            .layer_count(1);
        let (device, staging) = (&self.device, self.buffer_with(picture.bytes())?);
        // SAFETY: every device supports this format for these uses, the memory is made for this
        // image, and a picture has a texel for each of the image's.
        unsafe {
            let image = self.own(device.create_image(&info, None)?);
            let needs = device.get_image_memory_requirements(*image);
            let memory = self.allocate(needs, vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
            device.bind_image_memory(*image, *memory, 0)?;
            let view = vk::ImageViewCreateInfo::default()
                .image(*image)
                .view_type(vk::ImageViewType::TYPE_2D)
                .format(Image::FORMAT)
                .subresource_range(range);
            let view = self.own(device.create_image_view(&view, None)?);
            let transition = [vk::ImageMemoryBarrier2::default()
                .dst_stage_mask(vk::PipelineStageFlags2::COPY)
                .dst_access_mask(vk::AccessFlags2::TRANSFER_WRITE)
                .new_layout(Image::LAYOUT)
                .image(*image)
                .subresource_range(range)];
            let image = Image { view, image, _memory: memory, extent };
            self.run(|commands| {
                let dependency = vk::DependencyInfo::default().image_memory_barriers(&transition);
                device.cmd_pipeline_barrier2(commands, &dependency);
                let (from, to) = (staging.handle(), *image.image);
                device.cmd_copy_buffer_to_image(commands, from, to, Image::LAYOUT, &image.whole());
            })?;
            Ok(image)
        }
    }

    /// Copies an image of this device back to the host.
    pub fn read(&self, image: &Image<'_>) -> Result<Picture> {
        let vk::Extent2D { width, height } = image.extent;
        let staging = self.buffer(Picture::size(width, height))?;
        let (from, to, device) = (*image.image, staging.handle(), &self.device);
        // SAFETY: the buffer is as large as the image, and nothing borrows its bytes yet.
        unsafe {
            self.run(|commands| {
                device.cmd_copy_image_to_buffer(commands, from, Image::LAYOUT, to, &image.whole());
            })?;
        }
        Picture::from_bytes(width, height, staging.bytes())
    }

    /// Runs the drawing commands that `draw` records over `background`, and gives the result.
    ///
    /// # Safety
    /// As for [`run`](Self::run), inside a render pass with one [`Image::FORMAT`] attachment.
    pub unsafe fn render(
        &self,
        background: &Picture,
        draw: impl FnOnce(vk::CommandBuffer),
    ) -> Result<Picture> {
        let target = self.image(background)?;
        let attachments = [vk::RenderingAttachmentInfo::default()
            .image_view(target.view())
            .image_layout(Image::LAYOUT)
            .load_op(vk::AttachmentLoadOp::LOAD)
            .store_op(vk::AttachmentStoreOp::STORE)];
        let area = vk::Rect2D::from(target.extent);
        let rendering = vk::RenderingInfo::default()
            .render_area(area)
            .layer_count(1)
            .color_attachments(&attachments);
        let viewport = vk::Viewport::default()
            .width(target.extent.width as f32)
            .height(target.extent.height as f32)
            .max_depth(1.0);
        // SAFETY: the target outlives the run, and the caller vouches for `draw`.
        unsafe {
            self.run(|commands| {
                self.device.cmd_begin_rendering(commands, &rendering);
                self.device.cmd_set_viewport(commands, 0, &[viewport]);
                self.device.cmd_set_scissor(commands, 0, &[area]);
                draw(commands);
                self.device.cmd_end_rendering(commands);
            })?;
        }
        self.read(&target)
    }
}
