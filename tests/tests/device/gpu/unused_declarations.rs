//! The APIs judge the layouts of stages that declare more than they use.

use spirv_reflect::ash::create_set_layouts;
use spirv_reflect::spirv::{Decoration, ExecutionModel, Op, StorageClass};
use spirv_reflect::vocabulary::OwnedLayout;
use spirv_reflect::{Module, Program, Source, Stages};
use spirv_reflect_examples::Gpu;
use spirv_reflect_tests::builder::Builder;

fn link(modules: [Module; 2]) -> OwnedLayout {
    let sources = modules.each_ref().map(|module| Source { name: "shader", module });
    Program::link(&sources, &[]).unwrap().layout.unwrap()
}

fn input_attachment_layout() -> OwnedLayout {
    const SUBPASS_DATA: u32 = 6;
    link([ExecutionModel::VERTEX, ExecutionModel::FRAGMENT].map(|model| {
        let mut module = Builder::new();
        let image = module.ty(Op::TYPE_IMAGE, &[module.uint, SUBPASS_DATA, 0, 0, 0, 2, 0]);
        let variable = module.variable(StorageClass::UNIFORM_CONSTANT, image);
        for zero in
            [Decoration::DESCRIPTOR_SET, Decoration::BINDING, Decoration::INPUT_ATTACHMENT_INDEX]
        {
            module.decorate(variable, zero, &[0]);
        }
        let main = module.function(|_| {});
        module.entry_point(model, main, "main", &[]);
        Module::from_words(&module.finish()).unwrap()
    }))
}

fn create(layout: &OwnedLayout) {
    let gpu = Gpu::validated().unwrap();
    // SAFETY: the layouts are destroyed at once, so even an invalid one is never used.
    unsafe {
        for set in create_set_layouts(&gpu.device, layout).unwrap() {
            gpu.device.destroy_descriptor_set_layout(set, None);
        }
    }
}

#[test]
#[ignore = "needs a Vulkan device"]
fn vulkan_accepts_an_input_attachment_that_a_vertex_shader_declares() {
    let layout = input_attachment_layout();
    assert_eq!(layout.sets[0][0].stages, Stages::FRAGMENT);
    create(&layout);
}

#[test]
#[ignore = "needs a Vulkan device"]
#[should_panic = "the validation layers reported 1 problems"]
fn vulkan_refuses_that_layout_with_the_vertex_stage() {
    let mut layout = input_attachment_layout();
    layout.sets[0][0].stages |= Stages::VERTEX;
    create(&layout);
}

#[cfg(feature = "wgpu")]
#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn wgpu_needs_no_feature_for_what_is_only_declared() {
    let (device, _) = spirv_reflect_examples::webgpu::open(|_| Default::default()).unwrap();
    let complaint = |layout: &OwnedLayout| {
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        spirv_reflect::wgpu::create_bind_group_layouts(&device, layout).unwrap();
        pollster::block_on(scope.pop()).map(|error| error.to_string())
    };
    let link = |[vertex, fragment]: [(&str, &str); 2]| {
        link([("vert", vertex), ("frag", fragment)].map(|(stage, (declarations, code))| {
            let source = format!("#version 450\n{declarations} void main() {{ {code} }}");
            Module::from_bytes(&spirv_reflect_tests::tools::glslang(stage, &source, &[])).unwrap()
        }))
    };
    let buffer = "layout(binding = 0) buffer B { uint count; };";
    let readable = "layout(binding = 0) readonly buffer B { uint count; };";
    let image = "layout(binding = 0, r32f) writeonly uniform image2D seen;";
    for stages in [
        [(buffer, ""), (buffer, "count = 1;")],
        [(readable, ""), (buffer, "count = 1;")],
        [(buffer, ""), (buffer, "")],
        [(image, ""), (image, "imageStore(seen, ivec2(0), vec4(1));")],
    ] {
        let mut layout = link(stages);
        assert_eq!(complaint(&layout), None, "{stages:?}");
        layout.sets[0][0].stages |= Stages::VERTEX;
        assert!(complaint(&layout).unwrap().contains("VERTEX_WRITABLE_STORAGE"), "{stages:?}");
    }
    let pulled = link([(readable, "gl_Position = vec4(count);"), (buffer, "")]);
    assert_eq!(pulled.sets[0][0].stages, Stages::VERTEX | Stages::FRAGMENT);
    assert_eq!(complaint(&pulled), None);
}
