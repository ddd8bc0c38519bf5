//! Random blocks through wgpu. The other roads show that Vulkan and the host agree, so here the
//! judge is Vulkan: each byte of each buffer, padding too, must come out the same.

use crate::layouts::portable::{Devices, assert_faithful, validate, words};
use crate::layouts::random::blocks::{self, Block, Kind, Shader, Type};
use crate::layouts::random::glsl;
use crate::layouts::random::language::{Language, Stage, is_in_hlsl};
use crate::layouts::random::{BUILDS, nth, setting};

const BLOCKS_PER_SHADER: usize = 10;

const HLSL_BUILDS: [(Language, &[&str]); 7] = [
    (Language::Hlsl, &[]),
    (Language::Slang, &[]),
    (Language::Hlsl, &["-fvk-use-dx-layout"]),
    (Language::Slang, &["-fvk-use-dx-layout", "-matrix-layout-column-major"]),
    (Language::Hlsl, &["-fvk-use-scalar-layout", "-Zpr"]),
    (Language::Slang, &["-fvk-use-scalar-layout", "-O2"]),
    (Language::Hlsl, &["-fvk-use-gl-layout", "-O0"]),
];

/// WGSL cannot cast a `double` as HLSL does, so those go through an array of their own.
const DOUBLES: &str = "[[vk::binding(20)]] RWStructuredBuffer<double> doubles;
uint64_t bits(double x) { doubles[2 * visited] = x; return 0; }
double like(double x, uint64_t given) { return doubles[2 * visited + 1]; }
";

fn is_in_wgpu(ty: &Type) -> bool {
    match ty {
        Type::Scalar(scalar) | Type::Vector(scalar, _) => scalar.size > 1,
        other => !matches!(other, Type::Link),
    }
}

fn is_in_wgpu_and_hlsl(ty: &Type) -> bool {
    is_in_wgpu(ty) && !matches!(ty, Type::Scalar(it) | Type::Vector(it, _) if !is_in_hlsl(*it))
}

/// DXC gives the matrices in an array of arrays no stride, which is invalid.
fn suits_dxc(shader: &Shader) -> bool {
    let in_blocks = shader.blocks.iter().flat_map(|block| &block.members).map(|member| &member.ty);
    let mut types = shader.structs.iter().flat_map(|shape| &shape.members).chain(in_blocks);
    let is_nested =
        |ty: &Type| matches!(ty, Type::Array(inner, _) if matches!(**inner, Type::Array(..)));
    !types.any(|ty| is_nested(ty) && matches!(ty.innermost(), Type::Matrix { .. }))
}

/// Statements that load each member whole, visit the copy, and store it whole where they may.
fn visit_copies(language: Language, blocks: &[Block]) -> String {
    let mut text = String::new();
    for block in blocks {
        for (index, member) in block.members.iter().enumerate() {
            let element = if index == block.split().0.len() { "[1]" } else { "" };
            let path = format!("{}.m{}{element}", block.name.to_lowercase(), member.number);
            let (verb, store) = match block.kind {
                Kind::Storage => ("EXCHANGE", format!("{path} = copy;")),
                _ => ("COPY", String::new()),
            };
            let declaration = language.declaration(&member.ty, "copy");
            let visit = language.visit(&member.ty, "copy", verb);
            text += &format!("    {{ {declaration} = {path};\n{visit}    {store} }}\n");
        }
    }
    text
}

fn statements(language: Language, shader: &Shader, whole: bool) -> String {
    if whole {
        visit_copies(language, &shader.blocks)
    } else {
        language.visit_blocks(&shader.blocks)
    }
}

fn from_glsl(seed: u64, whole: bool) -> Vec<u8> {
    let shader = blocks::shader_of(seed, BLOCKS_PER_SHADER, is_in_wgpu);
    let source = glsl::source_visiting(&shader, &[]);
    let (declarations, _) = source.split_once("void main").unwrap();
    let in_wgpu = |line: &&str| !line.contains("int8_t") && !line.contains("Node");
    let declarations = declarations.lines().filter(in_wgpu).collect::<Vec<_>>().join("\n");
    let body = statements(Language::Glsl, &shader, whole);
    glsl::compile(&format!("{declarations}\nvoid main() {{\n{body}}}\n"), nth(&BUILDS, seed))
}

/// DXC's output is invalid for some blocks, so it gets others until it is valid.
fn from_hlsl(seed: u64, whole: bool) -> Vec<u8> {
    let (language, args) = nth(&HLSL_BUILDS, seed);
    let make = |retry: u64| {
        blocks::shader_of(seed + (retry << 32), BLOCKS_PER_SHADER, is_in_wgpu_and_hlsl)
    };
    let is_dxc = language == Language::Hlsl;
    let args = [args, if is_dxc { &["-Vd"] } else { &[] }].concat();
    let shaders = (0..).map(make).filter(|shader| !is_dxc || suits_dxc(shader));
    let compile =
        |shader| language.compile(Stage::Compute, &hlsl_source(language, shader, whole), &args);
    shaders
        .map(compile)
        .take(100)
        .find(|code| validate(&words(code)).is_ok())
        .expect("a valid module")
}

/// Each storage block is the second element of a structured buffer.
fn hlsl_source(language: Language, mut shader: Shader, whole: bool) -> String {
    let prelude = language.prelude().lines().filter(|line| !line.contains("double"));
    let mut text = prelude.chain([DOUBLES]).collect::<Vec<_>>().join("\n");
    text.extend(shader.structs.iter().map(|shape| language.struct_declaration(shape)));
    for (block, binding) in shader.blocks.iter_mut().zip(1..) {
        block.runtime_len = None;
        let (name, variable) = (&block.name, block.name.to_lowercase());
        text += &format!("struct {name} {{\n");
        for member in &block.members {
            let is_matrix = matches!(member.ty.innermost(), Type::Matrix { .. });
            let order = if is_matrix && member.row_major { "row_major" } else { "" };
            let declaration = language.declaration(&member.ty, &format!("m{}", member.number));
            text += &format!("    {order} {declaration};\n");
        }
        text += &match block.kind {
            Kind::Storage => format!(
                "}};\n[[vk::binding({binding})]] RWStructuredBuffer<{name}> all{binding};\n\
                 #define {variable} all{binding}[1]\n"
            ),
            Kind::Push => {
                format!("}};\n[[vk::push_constant]] ConstantBuffer<{name}> {variable};\n")
            }
            _ => format!("}};\n[[vk::binding({binding})]] ConstantBuffer<{name}> {variable};\n"),
        };
    }
    let body = statements(language, &shader, whole);
    text += &format!("[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {{\n{body}}}\n");
    text
}

fn judge(name: &str, default_blocks: usize, compile: fn(u64, bool) -> Vec<u8>) {
    let shaders = setting("LAYOUT_BLOCKS", default_blocks).div_ceil(BLOCKS_PER_SHADER);
    let (devices, mut changed) = (Devices::new(), 0);
    for seed in (setting("LAYOUT_SEED", 0) as u64..).take(shaders) {
        let whole = seed % 5 % 2 == 1;
        let name = format!("{name} with LAYOUT_SEED={seed}");
        changed += assert_faithful(&devices, &name, &compile(seed, whole), seed);
    }
    println!("{name}: {} blocks; the shaders changed {changed} bytes", shaders * BLOCKS_PER_SHADER);
    assert!(changed > 0);
}

#[test]
#[ignore = "needs glslang, SPIRV-Tools and a Vulkan device"]
fn wgpu_and_vulkan_agree_on_random_glsl() {
    judge("GLSL", 80, from_glsl);
}

#[test]
#[ignore = "needs DXC, Slang, SPIRV-Tools and a Vulkan device"]
fn wgpu_and_vulkan_agree_on_random_hlsl_and_slang() {
    judge("HLSL and Slang", 70, from_hlsl);
}
