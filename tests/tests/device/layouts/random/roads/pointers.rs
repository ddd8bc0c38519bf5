//! Pointers that the shader indexes. The host uploads a plain slice of the pointee.

use std::collections::BTreeMap;

use spirv_reflect::Module;
use spirv_reflect::shape::{Shape, Spelling, Step};

use crate::layouts::random::blocks::{
    Block, FLOAT, IndexForm, Indexing, Kind, Maker, Member, Shader, Type,
};
use crate::layouts::random::glsl::{self, Build};
use crate::layouts::random::language::Language::Slang;
use crate::layouts::random::language::{Stage, is_in_hlsl};
use crate::layouts::random::{
    BUILDS, COMPUTE, MATHS, add_blocks, host, judge_seeds, nth, sabotage,
};

const FORMS: [IndexForm; 4] =
    [IndexForm::Subscript, IndexForm::Sum, IndexForm::Cursor, IndexForm::Literals];

/// An address of several pointees, which may hold such addresses up to `depth` deep.
fn indexed(maker: &mut Maker, form: IndexForm, depth: u32) -> Type {
    let member = |maker: &mut Maker| {
        let ty = if depth > 0 && maker.one_in(8) {
            let form = maker.pick(&FORMS);
            indexed(maker, form, depth - 1)
        } else {
            maker.ty(5)
        };
        Member { row_major: maker.one_in(3), ..Member::plain(ty) }
    };
    let members = (0..maker.rng.u32(1..=3)).map(|_| member(maker)).collect();
    indexed_with(maker, form, members)
}

/// An address of several pointees with these members.
pub fn indexed_with(maker: &mut Maker, form: IndexForm, members: Vec<Member>) -> Type {
    let least = members.iter().map(|member| member.ty.widest()).max();
    let alignment = maker.pick(&[None, None, least, least, Some(8), Some(32), Some(64)]);
    let indexing = Some(Indexing { len: maker.rng.u32(2..=3), form, alignment });
    Type::Address(Box::new(Block { indexing, ..maker.block(Kind::Pointee, members) }))
}

/// Push constants with a pointer for each way to index one.
fn shader(mut maker: Maker) -> Shader {
    let pointers = FORMS.map(|form| Member::plain(indexed(&mut maker, form, 1)));
    let block = maker.block(Kind::Push, pointers.into());
    maker.shader(vec![block])
}

/// The step of each pointee that is indexed, by its Rust name.
fn steps(source: &str, build: Build) -> BTreeMap<String, Step> {
    let module = Module::from_bytes(&glsl::compile(source, build)).unwrap();
    let shapes = module.blocks().unwrap().shapes;
    let step = |(_, shape): (_, &Shape)| match *shape {
        Shape::Address { pointee: Some(pointee), step } if step != Step::Unused => {
            let name = Spelling::Glsl.shape(&shapes, pointee);
            Some((name.split('_').map(host::capitalized).collect(), step))
        }
        _ => None,
    };
    shapes.iter().filter_map(step).collect()
}

fn use_subscripts(block: &mut Block) {
    block.indexing = block.indexing.map(|it| Indexing { form: IndexForm::Subscript, ..it });
    for member in &mut block.members {
        if let Type::Address(pointee) = &mut member.ty {
            use_subscripts(pointee);
        }
    }
}

/// Code that is optimised, or moves an address only by constants, may fit several steps, and then
/// the macro asks. The answers come from an unoptimised build with unsigned subscripts, which must
/// leave nothing open.
fn answers(shader: &Shader, build: Build) -> String {
    let mut open = steps(&glsl::source(shader), build);
    open.retain(|_, step| step.bytes().is_none());
    if open.is_empty() {
        return String::new();
    }
    let mut twin = shader.clone();
    twin.blocks.iter_mut().for_each(use_subscripts);
    // A stripped build stays so, since its pointees have other names.
    let build = if matches!(build, Build::Optimized) { Build::Plain } else { build };
    let known = steps(&glsl::source(&twin).replace("for (int ", "for (uint "), build);
    let answer = |name| format!("{name} = {}", known[name].bytes().expect("a subscript's step"));
    format!(", steps({})", open.keys().map(answer).collect::<Vec<_>>().join(", "))
}

/// With its pointees before it.
fn slang_struct(block: &Block) -> String {
    let (mut pointees, mut members) = (String::new(), String::new());
    for member in &block.members {
        let order = match member.ty.innermost() {
            Type::Address(pointee) => {
                pointees += &slang_struct(pointee);
                ""
            }
            Type::Matrix { .. } if member.row_major => "row_major ",
            _ => "",
        };
        let declaration = Slang.declaration(&member.ty, &format!("m{}", member.number));
        members += &format!("    {order}{declaration};\n");
    }
    format!("{pointees}struct {} {{\n{members}}};\n", block.name)
}

fn slang_source(shader: &Shader) -> String {
    let push = &shader.blocks[0];
    let mut text = Slang.prelude().to_owned();
    text.extend(shader.structs.iter().map(|shape| Slang.struct_declaration(shape)));
    format!(
        "{text}{}[[vk::push_constant]] ConstantBuffer<{}> {};\n\
         [shader(\"compute\")] [numthreads(1, 1, 1)] void main() {{\n{}}}\n",
        slang_struct(push),
        push.name,
        push.name.to_lowercase(),
        Slang.visit_blocks(&shader.blocks)
    )
}

fn is_in_slang(ty: &Type) -> bool {
    match *ty {
        Type::Scalar(scalar) | Type::Vector(scalar, _) => is_in_hlsl(scalar),
        Type::Link => false,
        _ => true,
    }
}

#[test]
#[ignore = "needs glslang, SPIRV-Tools, Slang and a Vulkan device"]
fn a_slice_of_pointees_steps_as_the_shader_does() {
    judge_seeds("pointers", super::shaders(10), |case, seed| {
        let math = nth(&MATHS, seed);
        // One in five is Slang, so that GLSL still meets every build.
        if seed % 5 < 4 {
            let shader = shader(Maker::new(seed, |_| true));
            let build = nth(&BUILDS, seed);
            return add_blocks(case, &shader, build, &format!("{math}{}", answers(&shader, build)));
        }
        let shader = shader(Maker::new(seed, is_in_slang));
        let source = slang_source(&shader);
        case.file("slang", &source);
        let order = nth(&["-matrix-layout-column-major", "-matrix-layout-row-major"], seed / 10);
        let code = Slang.compile(Stage::Compute, &source, &[order, nth(&["-O0", "-O2"], seed)]);
        case.include("shader", &code, math);
        case.run(COMPUTE, &host::walk(&shader, false));
    });
}

#[test]
#[ignore = "needs glslang and a Vulkan device"]
fn a_wrong_step_fails_for_every_pointee_but_the_first() {
    // `{ vec4; float }` steps 20 bytes if it is aligned to 4, and 32 if to 16.
    let shader = |alignment| {
        let members = [Type::Vector(FLOAT, 4), Type::Scalar(FLOAT)].map(Member::plain);
        let indexing = Some(Indexing { len: 3, form: IndexForm::Subscript, alignment });
        let spark =
            Block { indexing, ..Block::new("Spark", Kind::Pointee, "scalar", members.into()) };
        sabotage::one_block(Kind::Push, "std430", [Type::Address(Box::new(spark))])
    };
    let code = |alignment| glsl::compile(&glsl::source(&shader(alignment)), Build::Plain);
    let (wide, tight) = (code(Some(16)), code(Some(4)));
    let walk = host::walk(&shader(None), false);
    let case = |name, executed| sabotage::case(name, [&wide, executed], "", "COMPUTE", &walk);
    let cases = [(case("intact", &wide), (0, 0)), (case("step", &tight), (10, 10))];
    sabotage::assert_wrong("pointers", cases);
}
