//! Records commands, runs them, and waits.

use std::sync::PoisonError;

use ash::vk;

use crate::{Gpu, Result};

impl Gpu {
    /// Runs the commands that `record` records. They see all earlier work, and the host sees theirs.
    ///
    /// # Safety
    /// The commands must be valid, and must write to no buffer whose bytes are borrowed.
    pub unsafe fn run(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result {
        let device = &self.device;
        // SAFETY: the pool is private to this call and outlives the wait, the lock guards the
        // queue, and the caller vouches for the commands.
        unsafe {
            let pool = vk::CommandPoolCreateInfo::default().queue_family_index(self.queue_family);
            let pool = self.own(device.create_command_pool(&pool, None)?);
            let info = vk::CommandBufferAllocateInfo::default().command_pool(*pool);
            let commands = device.allocate_command_buffers(&info.command_buffer_count(1))?;
            device.begin_command_buffer(commands[0], &vk::CommandBufferBeginInfo::default())?;
            record(commands[0]);
            self.barrier(commands[0]);
            device.end_command_buffer(commands[0])?;

            let queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
            let submit = vk::SubmitInfo::default().command_buffers(&commands);
            device.queue_submit(*queue, &[submit], vk::Fence::null())?;
            Ok(device.queue_wait_idle(*queue)?)
        }
    }

    /// Makes every earlier write visible to every later command, and to the host.
    ///
    /// # Safety
    /// `commands` must be recording, outside a render pass.
    pub unsafe fn barrier(&self, commands: vk::CommandBuffer) {
        use vk::{AccessFlags2 as Access, PipelineStageFlags2 as Stage};
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(Stage::ALL_COMMANDS)
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_stage_mask(Stage::ALL_COMMANDS | Stage::HOST)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE | Access::HOST_READ)];
        let dependency = vk::DependencyInfo::default().memory_barriers(&barriers);
        // SAFETY: the caller vouches for `commands`.
        unsafe { self.device.cmd_pipeline_barrier2(commands, &dependency) }
    }
}
