//! What wgpu's layouts must know about the use of an image, and the uses that it cannot read.

use std::panic::{AssertUnwindSafe, catch_unwind};

use spirv_reflect::wgpu::{layout_entries, shader_module, try_shader_module};
use spirv_reflect::{Module, Program, Source};
use spirv_reflect_examples::webgpu;
use spirv_reflect_tests::tools;
use wgpu::{TextureFormat, TextureUsages};

use super::{Gpu, Job, compile, kernel, untouched, whole};

/// Declarations of `x` at binding 5, a value that uses them, and the cause of the refusal.
const REFUSED: &[(&str, &str, &str)] = &[
    (
        "layout(r32ui) AT(5) uniform uimage2D x;",
        "imageAtomicAdd(x, ivec2(0), 1)",
        "an atomic operation on an image",
    ),
    (
        "layout(r32f) AT(5) readonly uniform image2D x[2];",
        "imageLoad(x[1], ivec2(0)).x",
        "an array of storage images",
    ),
    (
        "layout(rgba8) AT(5) writeonly uniform image2D x[2]; \
         int f() { imageStore(x[1], ivec2(0), vec4(1)); return 0; }",
        "f()",
        "an array of storage images",
    ),
    (
        "AT(5) uniform texture2D x[2]; AT(6) uniform samplerShadow s;",
        "textureLod(sampler2DShadow(x[1], s), vec3(0), 0)",
        "a depth comparison with an array",
    ),
    (
        "AT(4) uniform texture2D t; AT(5) uniform samplerShadow x[2];",
        "textureLod(sampler2DShadow(t, x[1]), vec3(0), 0)",
        "a depth comparison with an array",
    ),
    (
        "AT(3) uniform texture2D a; AT(4) uniform texture2D b; AT(5) uniform sampler x;",
        "textureLod(sampler2DShadow(a, x), vec3(0), 0) + textureLod(sampler2D(b, x), vec2(0), 0).x",
        "both with and without a depth comparison",
    ),
];

const FETCH: &str = "texelFetch(t, ivec2(0), 0).x";
const SAMPLE: &str = "textureLod(sampler2D(t, s), vec2(0), 0).x";
const TEXTURE: &str = "AT(0) uniform texture2D t; AT(1) uniform sampler s;";

fn is_filterable(set: &[spirv_reflect::LayoutBinding]) -> bool {
    match layout_entries(set).unwrap()[0].ty {
        wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable },
            ..
        } => filterable,
        other => panic!("{other:?}"),
    }
}

#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn what_naga_cannot_read_is_refused_by_name() {
    for (declarations, value, cause) in REFUSED {
        let (module, layout) = kernel(declarations, value);
        let refusal = try_shader_module(module.words()).expect_err(declarations).to_string();
        assert!(
            refusal.starts_with("`x` (set 2, binding 5): ") && refusal.contains(cause),
            "{refusal}"
        );

        let gpu = Gpu::new();
        let complaint = gpu.pipeline(shader_module(module.words()), &layout, &[]).unwrap_err();
        assert!(complaint.contains(cause), "{complaint}");
        let unaided = catch_unwind(AssertUnwindSafe(|| {
            gpu.pipeline(untouched(module.words()), &layout, &[])
        }));
        assert!(!matches!(unaided, Ok(Ok(_))), "wgpu now takes {declarations}");
    }
}

#[test]
#[ignore = "needs DXC and Slang"]
fn the_same_is_refused_from_hlsl_and_slang() {
    let cases = [
        (
            "[[vk::image_format(\"r32ui\")]] RWTexture2D<uint> x;",
            "InterlockedAdd(x[uint2(0, 0)], 1);",
            "atomic",
        ),
        (
            "Texture2D<float> x[2]; SamplerComparisonState s; RWStructuredBuffer<float> sink;",
            "sink[0] = x[1].SampleCmpLevelZero(s, float2(0, 0), 0);",
            "comparison",
        ),
    ];
    for (declarations, body, cause) in cases {
        let source = format!(
            "{declarations} [shader(\"compute\")] [numthreads(1, 1, 1)] void main() {{ {body} }}"
        );
        for code in
            [tools::dxc("cs_6_0", &source, &["-spirv"]), tools::slangc("spirv", &source, &[])]
        {
            let module = Module::from_bytes(&code).unwrap();
            let refusal = try_shader_module(module.words()).expect_err(body).to_string();
            assert!(refusal.starts_with("`x` (") && refusal.contains(cause), "{refusal}");
        }
    }
}

/// wgpu does read image atomics from WGSL, and then wants its own kind of access.
#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn the_layout_of_an_atomic_image_serves_wgsl() {
    let (_, layout) = kernel(REFUSED[0].0, REFUSED[0].1);
    let source = "@group(2) @binding(5) var x: texture_storage_2d<r32uint, atomic>;
        @compute @workgroup_size(1) fn main() { textureAtomicAdd(x, vec2(0), 1u); }";
    let shader = wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    };
    Gpu::new().pipeline(shader, &layout, &[]).unwrap();
}

#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn a_texture_that_is_only_fetched_from_takes_a_format_that_cannot_be_filtered() {
    let gpu = Gpu::new();
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
    let view = gpu.texture(TextureFormat::Depth32Float, usage).create_view(&Default::default());
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    drop(encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &view,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.25),
                ..Default::default()
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    }));
    gpu.queue.submit([encoder.finish()]);

    let (sink, sampler) = (gpu.buffer(&[0; 4]), gpu.device.create_sampler(&Default::default()));
    let entries = [
        wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
        wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
    ];
    let run = |value| {
        let (module, layout) = kernel(TEXTURE, value);
        let job = Job { sets: &[&[whole(0, &sink)], &[], &entries], ..Job::default() };
        gpu.run(shader_module(module.words()), &layout, job)
    };
    assert_eq!(run(FETCH), Ok(()));
    assert_eq!(gpu.read(&sink), 0.25_f32.to_ne_bytes());
    assert!(run(SAMPLE).is_err());
}

#[test]
#[ignore = "needs glslang"]
fn one_use_with_a_sampler_anywhere_makes_a_texture_filterable() {
    let helper = format!("{TEXTURE} float look(texture2D t) {{ return {SAMPLE}; }}");
    for (value, filterable) in [
        (FETCH, false),
        ("textureSize(t, 0).x", false),
        ("texelFetch(sampler2D(t, s), ivec2(0), 0).x", false),
        (SAMPLE, true),
        ("textureGather(sampler2D(t, s), vec2(0)).x", true),
        ("look(t)", true),
        // Nothing is known, and a reloaded shader may sample it.
        ("0", true),
    ] {
        assert_eq!(is_filterable(&kernel(&helper, value).1.sets[2]), filterable, "{value}");
    }

    for (vertex, fragment, filterable) in
        [(FETCH, "0", false), ("0", FETCH, false), (FETCH, SAMPLE, true), (SAMPLE, FETCH, true)]
    {
        let vertex =
            compile("vert", &format!("{TEXTURE} void main() {{ gl_Position = vec4({vertex}); }}"))
                .0;
        let main = format!(
            "layout(location = 0) out vec4 color; void main() {{ color = vec4({fragment}); }}"
        );
        let fragment = compile("frag", &format!("{TEXTURE} {main}")).0;
        let sources = [&vertex, &fragment].map(|module| Source { name: "stage", module });
        let layout = Program::link(&sources, &[]).unwrap().layout.unwrap();
        assert_eq!(is_filterable(&layout.sets[2]), filterable);
    }
}

/// The flags that the error about WGSL source text advises, as naga's command maps them.
#[test]
#[ignore = "needs a Vulkan device"]
fn the_advised_naga_flags_keep_the_picture_upright_and_the_names() {
    use naga::back::spv::{Options, WriterFlags, write_vec};
    let source = "
        @vertex fn top_half(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
            return vec4f(array(vec2f(-9, 0), vec2f(9, 0), vec2f(0, 9))[index], 0, 1);
        }
        @fragment fn white() -> @location(0) vec4f { return vec4f(1); }
        @group(0) @binding(0) var<uniform> tint: vec4f;";
    let parsed = naga::front::wgsl::parse_str(source).unwrap();
    let info =
        naga::valid::Validator::new(Default::default(), Default::default()).validate(&parsed);
    let compile = |flags| {
        write_vec(&parsed, info.as_ref().unwrap(), &Options { flags, ..Default::default() }, None)
            .unwrap()
    };
    let (advised, plain) =
        (compile(WriterFlags::DEBUG), compile(WriterFlags::ADJUST_COORDINATE_SPACE));
    let is_named =
        |code| Module::from_words(code).unwrap().variables().any(|it| it.name() == Some("tint"));
    assert!(is_named(&advised) && !is_named(&plain));

    let Gpu { device, queue } = Gpu::new();
    let draw = |shader| {
        let module = &device.create_shader_module(shader);
        let compilation_options = wgpu::PipelineCompilationOptions::default;
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: compilation_options(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: compilation_options(),
                targets: &[Some(webgpu::FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let picture = webgpu::render(&device, &queue, 64, |pass| {
            pass.set_pipeline(&pipeline);
            pass.draw(0..3, 0..1);
        });
        picture.unwrap()
    };
    let wgsl = draw(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    assert_eq!(wgsl.pixel(32, 0), [255; 4]);
    assert!(draw(shader_module(&advised)) == wgsl && draw(shader_module(&plain)) != wgsl);
}
