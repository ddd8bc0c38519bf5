//! The `wgpu` feature, judged by wgpu's validation and by what the device computes.

mod constants;
mod images;
mod layouts;
mod reload;
mod sets;
mod sizes;

use spirv_reflect::Module;
use spirv_reflect::vocabulary::{AnyLayout, OwnedLayout};
use spirv_reflect::wgpu::{create_bind_group_layouts, create_pipeline_layout};
use spirv_reflect_examples::webgpu;
use spirv_reflect_tests::tools;
use wgpu::util::DeviceExt;

const PRELUDE: &str = "#version 460
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_nonuniform_qualifier : require
#define AT(n) layout(set = 2, binding = n)
";

fn compile(stage: &str, source: &str) -> (Module, OwnedLayout) {
    let code = tools::glslang(stage, &format!("{PRELUDE}{source}"), &["--target-env", "vulkan1.1"]);
    let module = Module::from_bytes(&code).unwrap();
    let layout = module.layout().unwrap();
    (module, layout)
}

/// A compute shader that stores a `float` at set 0, binding 0.
fn kernel(declarations: &str, value: &str) -> (Module, OwnedLayout) {
    let main = "layout(binding = 0) buffer Sink { float sink; }; void main()";
    compile("comp", &format!("{declarations}\n{main} {{ sink = float({value}); }}"))
}

struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

/// One run of a compute shader.
#[derive(Default)]
struct Job<'a> {
    constants: &'a [(&'a str, f64)],
    /// The entries of each set.
    sets: &'a [&'a [wgpu::BindGroupEntry<'a>]],
    immediates: &'a [u8],
}

impl Gpu {
    fn new() -> Self {
        let (device, queue) = webgpu::open_fully().unwrap();
        Self { device, queue }
    }

    /// Gives the first complaint of wgpu's validation about `work`, or else its result.
    fn validated<T>(&self, work: impl FnOnce() -> T) -> Result<T, String> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let result = work();
        pollster::block_on(scope.pop()).map_or(Ok(result), |error| Err(error.to_string()))
    }

    fn buffer(&self, contents: &[u8]) -> wgpu::Buffer {
        use wgpu::BufferUsages as Usage;
        let usage = Usage::UNIFORM | Usage::STORAGE | Usage::COPY_SRC;
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    }

    /// A texture of one texel.
    fn texture(&self, format: wgpu::TextureFormat, usage: wgpu::TextureUsages) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: Default::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    fn read(&self, buffer: &wgpu::Buffer) -> Vec<u8> {
        webgpu::read(&self.device, &self.queue, buffer).unwrap()
    }

    fn pipeline(
        &self,
        shader: wgpu::ShaderModuleDescriptor<'_>,
        layout: &impl AnyLayout,
        constants: &[(&str, f64)],
    ) -> Result<wgpu::ComputePipeline, String> {
        let device = &self.device;
        let module =
            self.validated(|| device.create_shader_module(shader.clone())).map_err(|_| {
                // The error itself does not say what is wrong with the code.
                let _scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
                let info = device.create_shader_module(shader).get_compilation_info();
                format!("{:?}", pollster::block_on(info).messages)
            })?;
        self.validated(|| {
            let groups = create_bind_group_layouts(device, layout).unwrap();
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&create_pipeline_layout(device, layout, &groups)),
                module: &module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants,
                    ..Default::default()
                },
                cache: None,
            })
        })
    }

    fn run(
        &self,
        shader: wgpu::ShaderModuleDescriptor<'_>,
        layout: &impl AnyLayout,
        job: Job<'_>,
    ) -> Result<(), String> {
        let pipeline = self.pipeline(shader, layout, job.constants)?;
        self.validated(|| {
            webgpu::dispatch(&self.device, &self.queue, |pass| {
                pass.set_pipeline(&pipeline);
                for (set, entries) in (0..).zip(job.sets) {
                    let layout = &pipeline.get_bind_group_layout(set);
                    let group = wgpu::BindGroupDescriptor { label: None, layout, entries };
                    pass.set_bind_group(set, &self.device.create_bind_group(&group), &[]);
                }
                pass.set_immediates(0, job.immediates);
            });
        })
    }
}

/// The code as it is, for tests that show what wgpu makes of it without our help.
fn untouched(code: &[u32]) -> wgpu::ShaderModuleDescriptor<'_> {
    wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::SpirV(code.into()) }
}

fn whole(binding: u32, buffer: &wgpu::Buffer) -> wgpu::BindGroupEntry<'_> {
    wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() }
}
