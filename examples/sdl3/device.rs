//! An SDL device without a window, and the plumbing that has nothing to do with a shader.

use std::cell::RefCell;
use std::ffi::CStr;
use std::ptr::null;

use sdl3_sys::error::SDL_GetError;
use sdl3_sys::gpu::*;
use sdl3_sys::hints::{SDL_HINT_VIDEO_DRIVER, SDL_SetHint};
use sdl3_sys::init::{SDL_INIT_VIDEO, SDL_Init, SDL_Quit};
use spirv_reflect_examples::{Picture, Result};

/// Every texture is a square of this side and format.
pub const SIDE: u32 = 256;
pub const FORMAT: SDL_GPUTextureFormat = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;

/// What it creates lives as long as it does.
pub struct Device {
    raw: *mut SDL_GPUDevice,
    releases: RefCell<Vec<Box<dyn FnOnce()>>>,
}

fn check(succeeded: bool) -> Result {
    if succeeded {
        return Ok(());
    }
    // SAFETY: SDL's message is a C string, and never null.
    Err(unsafe { CStr::from_ptr(SDL_GetError()) }.to_string_lossy().into())
}

fn non_null<T>(pointer: *mut T) -> Result<*mut T> {
    check(!pointer.is_null()).map(|()| pointer)
}

impl Device {
    /// In debug mode, which turns on Vulkan's validation layers.
    pub fn open(shader_format: u32) -> Result<Self> {
        // SAFETY: this is the main thread, and the strings are C strings.
        let raw = unsafe {
            SDL_SetHint(SDL_HINT_VIDEO_DRIVER, c"offscreen".as_ptr());
            check(SDL_Init(SDL_INIT_VIDEO))?;
            SDL_CreateGPUDevice(SDL_GPUShaderFormat(shader_format), true, null())
        };
        Ok(Self { raw: non_null(raw)?, releases: RefCell::default() })
    }

    /// # Safety
    /// `info` must be valid for `create`, and `release` must be its counterpart.
    pub unsafe fn create<Info, T: 'static>(
        &self,
        create: unsafe extern "C" fn(*mut SDL_GPUDevice, *const Info) -> *mut T,
        info: &Info,
        release: unsafe extern "C" fn(*mut SDL_GPUDevice, *mut T),
    ) -> Result<*mut T> {
        let device = self.raw;
        // SAFETY: by the caller's promise.
        let object = non_null(unsafe { create(device, info) })?;
        // SAFETY: this runs once, before the device is destroyed.
        self.releases.borrow_mut().push(Box::new(move || unsafe { release(device, object) }));
        Ok(object)
    }

    /// Records commands, runs them, and waits.
    pub fn submit(&self, record: impl FnOnce(*mut SDL_GPUCommandBuffer)) -> Result {
        // SAFETY: the device is live, and the command buffer is submitted once.
        unsafe {
            let commands = non_null(SDL_AcquireGPUCommandBuffer(self.raw))?;
            record(commands);
            check(SDL_SubmitGPUCommandBuffer(commands) && SDL_WaitForGPUIdle(self.raw))
        }
    }

    pub fn texture(&self, usage: SDL_GPUTextureUsageFlags) -> Result<*mut SDL_GPUTexture> {
        let info = SDL_GPUTextureCreateInfo {
            format: FORMAT,
            usage,
            width: SIDE,
            height: SIDE,
            layer_count_or_depth: 1,
            num_levels: 1,
            ..Default::default()
        };
        // SAFETY: `info` holds no pointer.
        unsafe { self.create(SDL_CreateGPUTexture, &info, SDL_ReleaseGPUTexture) }
    }

    /// It picks the nearest texel.
    pub fn sampler(&self) -> Result<*mut SDL_GPUSampler> {
        // SAFETY: the default holds no pointer.
        unsafe { self.create(SDL_CreateGPUSampler, &Default::default(), SDL_ReleaseGPUSampler) }
    }

    /// A buffer that holds `bytes`.
    pub fn buffer(
        &self,
        usage: SDL_GPUBufferUsageFlags,
        bytes: &[u8],
    ) -> Result<*mut SDL_GPUBuffer> {
        let size = bytes.len() as u32;
        let info = SDL_GPUBufferCreateInfo { usage, size, ..Default::default() };
        let transfer_buffer = self.transfer_buffer(SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, size)?;
        // SAFETY: both buffers are this device's, and have `size` bytes.
        unsafe {
            let buffer = self.create(SDL_CreateGPUBuffer, &info, SDL_ReleaseGPUBuffer)?;
            let mapped = non_null(SDL_MapGPUTransferBuffer(self.raw, transfer_buffer, false))?;
            mapped.cast::<u8>().copy_from(bytes.as_ptr(), bytes.len());
            SDL_UnmapGPUTransferBuffer(self.raw, transfer_buffer);
            self.submit(|commands| {
                let pass = SDL_BeginGPUCopyPass(commands);
                let from = SDL_GPUTransferBufferLocation { transfer_buffer, offset: 0 };
                let to = SDL_GPUBufferRegion { buffer, offset: 0, size };
                SDL_UploadToGPUBuffer(pass, &from, &to, false);
                SDL_EndGPUCopyPass(pass);
            })?;
            Ok(buffer)
        }
    }

    /// # Safety
    /// `texture` must come from this device's [`Self::texture`].
    pub unsafe fn download(&self, texture: *mut SDL_GPUTexture) -> Result<Picture> {
        let size = Picture::size(SIDE, SIDE) as u32;
        let transfer_buffer = self.transfer_buffer(SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, size)?;
        let from = SDL_GPUTextureRegion { texture, w: SIDE, h: SIDE, d: 1, ..Default::default() };
        let to = SDL_GPUTextureTransferInfo { transfer_buffer, ..Default::default() };
        // SAFETY: the texture fills the buffer's `size` bytes before they are read.
        unsafe {
            self.submit(|commands| {
                let pass = SDL_BeginGPUCopyPass(commands);
                SDL_DownloadFromGPUTexture(pass, &from, &to);
                SDL_EndGPUCopyPass(pass);
            })?;
            let mapped = non_null(SDL_MapGPUTransferBuffer(self.raw, transfer_buffer, false))?;
            let bytes = std::slice::from_raw_parts(mapped.cast(), size as usize);
            let picture = Picture::from_bytes(SIDE, SIDE, bytes);
            SDL_UnmapGPUTransferBuffer(self.raw, transfer_buffer);
            picture
        }
    }

    fn transfer_buffer(
        &self,
        usage: SDL_GPUTransferBufferUsage,
        size: u32,
    ) -> Result<*mut SDL_GPUTransferBuffer> {
        let info = SDL_GPUTransferBufferCreateInfo { usage, size, ..Default::default() };
        // SAFETY: `info` holds no pointer.
        unsafe { self.create(SDL_CreateGPUTransferBuffer, &info, SDL_ReleaseGPUTransferBuffer) }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.releases.take().into_iter().rev().for_each(|release| release());
        // SAFETY: all of its objects are released, and nothing uses SDL afterwards.
        unsafe {
            SDL_DestroyGPUDevice(self.raw);
            SDL_Quit();
        }
    }
}
