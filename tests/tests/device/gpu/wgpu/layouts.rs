//! wgpu's own validation judges the converted layouts: it compares them with its reading of the shader.

use spirv_reflect::vocabulary::{Access, AnyLayout, OwnedLayout, VertexAttribute};
use spirv_reflect::wgpu::{
    VertexLayouts, create_bind_group_layouts, layout_entries, shader_module,
};
use spirv_reflect::{Module, StepMode, VertexBuffer, VertexFormat};

use super::{Gpu, compile, kernel};

/// Declarations, and a `float` expression that uses them.
const ACCEPTED: &[(&str, &str)] = &[
    ("AT(0) uniform U { vec3 a; vec3 b; float c[3]; } u;", "u.c[2]"),
    ("AT(0) readonly buffer B { vec4 a; float b; } b;", "b.b"),
    ("AT(0) buffer B { vec4 a; float rest[]; } b;", "b.rest[0]"),
    ("AT(0) buffer B { readonly vec3 all[]; } b;", "b.all[0].x"),
    ("AT(0) buffer B { readonly float a; float b; } b;", "b.a"),
    ("AT(0) buffer B { float a; mat3 all[]; } b;", "b.all[0][0].x"),
    ("layout(push_constant) uniform P { vec4 a; float b; } p;", "p.b"),
    ("layout(push_constant) uniform P { layout(offset = 32) vec2 a; } p;", "p.a.y"),
    ("AT(0) uniform texture1D t;", "texelFetch(t, 0, 0).x"),
    ("AT(0) uniform itexture2D t;", "texelFetch(t, ivec2(0), 0).x"),
    ("AT(0) uniform utexture2DArray t;", "textureSize(t, 0).x"),
    ("AT(0) uniform texture3D t;", "texelFetch(t, ivec3(0), 0).x"),
    ("AT(0) uniform texture2DMS t;", "texelFetch(t, ivec2(0), 0).x"),
    (
        "AT(0) uniform texture2D t[1]; AT(1) uniform sampler s;",
        "textureLod(sampler2D(t[0], s), vec2(0), 0).x",
    ),
    (
        "AT(0) uniform textureCube t; AT(1) uniform sampler s;",
        "textureLod(samplerCube(t, s), vec3(1), 0).x",
    ),
    (
        "AT(0) uniform textureCubeArray t; AT(1) uniform sampler s[2];",
        "textureLod(samplerCubeArray(t, s[1]), vec4(1), 0).x",
    ),
    (
        "AT(0) uniform texture2D t; AT(1) uniform samplerShadow s;",
        "textureLod(sampler2DShadow(t, s), vec3(0), 0)",
    ),
    ("layout(r32f) AT(0) readonly uniform image1D i;", "imageLoad(i, 0).x"),
    ("layout(r32ui) AT(0) uniform uimage2DArray i;", "imageSize(i).x"),
    ("layout(rgba8) AT(0) writeonly uniform image3D i;", "imageSize(i).x"),
];

/// Declarations of `x`, and how the refusal goes on after the slot.
const REFUSED: &[(&str, &str)] = &[
    ("uniform sampler2D x;", "wgpu has no combined image sampler"),
    (
        "uniform texture2D x[]; float f(int i) { return textureSize(x[i], 0).x; }",
        "the array has no length",
    ),
    ("uniform textureBuffer x;", "this API has no uniform texel buffer"),
    ("uniform texture1DArray x;", "wgpu has no such texture"),
    ("uniform texture2DMSArray x;", "wgpu has no such texture"),
    ("layout(r32f) uniform imageCube x;", "wgpu has no such texture"),
    ("writeonly uniform image2D x;", "wgpu has no storage texture of format Unknown"),
    ("buffer X { float a; } x[2];", "wgpu cannot read an array of buffers"),
    ("writeonly buffer X { float a; } x;", "wgpu does not allow `writeonly` here"),
];

/// wgpu's complaint about a compute pipeline, if it has one.
fn judge(gpu: &Gpu, module: &Module, layout: &OwnedLayout) -> Option<String> {
    gpu.pipeline(shader_module(module.words()), layout, &[]).err()
}

#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn wgpu_accepts_each_kind_of_binding() {
    let gpu = Gpu::new();
    let complaints: Vec<_> = ACCEPTED
        .iter()
        .filter_map(|(declarations, value)| {
            let (module, layout) = kernel(declarations, value);
            Some(format!("{declarations}\n{}", judge(&gpu, &module, &layout)?))
        })
        .collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn minimum_sizes_are_the_least_that_wgpu_accepts() {
    let gpu = Gpu::new();
    let is_buffer = |text: &str| text.starts_with("AT(0)") && text.contains('{');
    for (declarations, value) in ACCEPTED.iter().filter(|case| is_buffer(case.0)) {
        let (module, mut layout) = kernel(declarations, value);
        layout.sets[2][0].min_size -= 1;
        let complaint = judge(&gpu, &module, &layout).expect(declarations);
        assert!(complaint.contains("min_binding_size"), "{complaint}");
    }
}

#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn wgpu_takes_a_writeonly_buffer_under_no_layout() {
    let gpu = Gpu::new();
    let (module, mut layout) = kernel("AT(0) writeonly buffer B { float a; } b;", "b.a = 1");
    for access in [Access::ReadOnly, Access::ReadWrite] {
        layout.sets[2][0].access = access;
        assert!(judge(&gpu, &module, &layout).is_some());
    }
}

#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn wgpu_accepts_each_storage_format() {
    let mut formats = ["rgb10_a2", "rgb10_a2ui", "r11f_g11f_b10f"].map(String::from).to_vec();
    for channels in ["r", "rg", "rgba"] {
        let encodings = "8 8_snorm 8ui 8i 16 16_snorm 16ui 16i 16f 32ui 32i 32f".split(' ');
        formats.extend(encodings.map(|encoding| format!("{channels}{encoding}")));
    }
    let (mut declarations, mut value) = (String::new(), String::from("0"));
    for (n, format) in formats.iter().enumerate() {
        let prefix = if format.ends_with("ui") {
            "u"
        } else if format.ends_with('i') {
            "i"
        } else {
            ""
        };
        declarations +=
            &format!("layout({format}) AT({n}) writeonly uniform {prefix}image2D i{n};\n");
        value += &format!(" + imageSize(i{n}).x");
    }
    let (module, layout) = kernel(&declarations, &value);
    assert_eq!(layout.sets[2].len(), 39);
    assert_eq!(judge(&Gpu::new(), &module, &layout), None);
}

#[test]
#[ignore = "needs glslang"]
fn what_wgpu_cannot_express_is_refused_by_slot() {
    let refusal = |stage, source: &str| {
        let (_, layout) = compile(stage, &format!("{source} void main() {{}}"));
        layout.sets().find_map(|set| layout_entries(set).err()).expect(source).to_string()
    };
    for (declaration, cause) in REFUSED {
        let refusal = refusal("frag", &format!("AT(5) {declaration}"));
        assert!(refusal.starts_with(&format!("set 2, binding 5: {cause}")), "{refusal}");
    }
    assert_eq!(
        refusal("tesc", "layout(vertices = 3) out; AT(5) uniform U { float a; };"),
        "set 2, binding 5: wgpu lacks the stages TESSELLATION_CONTROL"
    );
}

#[test]
fn vertex_buffers_keep_their_slots_and_sizes() {
    let mut converted = 0;
    for &format in VertexFormat::ALL {
        let attributes = vec![VertexAttribute { location: 3, offset: 8, format, semantic: None }];
        let buffer = VertexBuffer { binding: 1, stride: 40, step: StepMode::Instance, attributes };
        match VertexLayouts::new(&[buffer]) {
            Ok(layouts) => {
                let [None, Some(layout)] = &layouts.buffers()[..] else { panic!("not in slot 1") };
                let wgpu::VertexAttribute { format: theirs, offset, shader_location } =
                    layout.attributes[0];
                assert_eq!(
                    (layout.array_stride, layout.step_mode),
                    (40, wgpu::VertexStepMode::Instance)
                );
                assert_eq!((theirs.size(), offset, shader_location), (format.size().into(), 8, 3));
                converted += 1;
            }
            Err(error) => assert!(
                error.to_string().contains(&format!("location 3: wgpu has no format {format};"))
            ),
        }
    }
    assert_eq!(converted, 46, "wgpu has 46 vertex formats");
}

#[test]
#[ignore = "needs a Vulkan device"]
fn typed_entries_make_a_bind_group() {
    spirv_reflect::include_shader!(
        mod shader = "fixtures/gpu/bind-group.comp.spv",
        bindings(OBJECT(dynamic), DEPTH(unfilterable), NEAREST(unfilterable))
    );
    use shader::bindings::{DEPTH, LIST, NEAREST, OBJECT, SIZED};
    assert_eq!((SIZED.size(), SIZED.wgpu_size()), (20, 32));
    assert_eq!([0, 1, 2].map(|len| LIST.wgpu_size_for(len)), [32, 32, 48]);
    let entries = layout_entries(shader::LAYOUT.sets[0]).unwrap();
    assert!(matches!(entries[2].ty, wgpu::BindingType::Buffer { has_dynamic_offset: true, .. }));

    let gpu = Gpu::new();
    let device = &gpu.device;
    let buffer = |size| gpu.buffer(&vec![0; size as usize]);
    // Only an unfilterable binding takes this format.
    let depth =
        gpu.texture(wgpu::TextureFormat::Depth32Float, wgpu::TextureUsages::TEXTURE_BINDING);
    let layout = &create_bind_group_layouts(device, &shader::LAYOUT).unwrap()[0];
    let complaint = |sized, filter| {
        let sampler = wgpu::SamplerDescriptor { mag_filter: filter, ..Default::default() };
        let create = || {
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout,
                entries: &[
                    SIZED.wgpu_entry(&buffer(sized), 0),
                    LIST.wgpu_entry(&buffer(LIST.wgpu_size_for(0)), 0, 0),
                    OBJECT.wgpu_entry(&buffer(OBJECT.wgpu_size()), 0),
                    DEPTH.wgpu_entry(&depth.create_view(&Default::default())),
                    NEAREST.wgpu_entry(&device.create_sampler(&sampler)),
                ],
            })
        };
        gpu.validated(create).err()
    };
    assert_eq!(complaint(SIZED.wgpu_size(), wgpu::FilterMode::Nearest), None);
    assert!(complaint(SIZED.size(), wgpu::FilterMode::Nearest).is_some());
    assert!(complaint(SIZED.wgpu_size(), wgpu::FilterMode::Linear).is_some());
}
