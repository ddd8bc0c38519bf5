//! Specialization constants, and the workgroup sizes that follow from them.

use fastrand::Rng;

use crate::layouts::random::blocks::{FLOAT, FLOATS, INT, INTEGERS, Scalar, UINT};
use crate::layouts::random::language::{LANGUAGES, Language, Stage};
use crate::layouts::random::{COMPUTE, glsl, judge_seeds, nth, sabotage};

/// A value as both a shader and Rust write it, but for a suffix.
#[derive(Clone)]
struct Literal {
    text: String,
    bits: u64,
}

#[derive(Clone)]
enum Fate {
    /// It stays open, and the host passes the `Default`.
    Kept,
    /// The host passes any bits at all.
    Sampled,
    Set(Literal),
    FixedByName(Literal),
    FixedById(Literal),
}

#[derive(Clone)]
struct Constant {
    name: String,
    id: u32,
    /// `None` is `bool`.
    scalar: Option<Scalar>,
    default: Literal,
    fate: Fate,
}

#[derive(Clone)]
struct Shader {
    language: Language,
    constants: Vec<Constant>,
    /// A number, or the name of one of the constants.
    workgroup: [String; 3],
}

fn whole(value: u32) -> Literal {
    Literal { text: value.to_string(), bits: value.into() }
}

fn literal(scalar: Option<Scalar>, rng: &mut Rng) -> Literal {
    let Some(Scalar { rust, size, .. }) = scalar else {
        let value = rng.bool();
        return Literal { text: value.to_string(), bits: value.into() };
    };
    let unused = 64 - 8 * size;
    // Odd, so never the least of its type, which C-like languages cannot write.
    let odd = rng.u64(..) >> unused | 1;
    // Exact in every float type.
    let eighths = f32::from(rng.i16(-1000..1000) | 1) / 8.0;
    let single = u64::from(eighths.to_bits());
    let (text, bits) = match rust {
        "F16" => {
            let (sign, magnitude) = (single >> 31, (single & 0x7fff_ffff) >> 13);
            (eighths.to_string(), sign << 15 | (magnitude - ((127 - 15) << 10)))
        }
        "f32" => (eighths.to_string(), single),
        "f64" => {
            let value = f64::from(eighths) / 7.0;
            (format!("{value:?}"), value.to_bits())
        }
        _ if rust.starts_with('i') => (((odd << unused).cast_signed() >> unused).to_string(), odd),
        _ => (odd.to_string(), odd),
    };
    Literal { text, bits }
}

fn shader(language: Language, rng: &mut Rng) -> Shader {
    let scalars = match language {
        Language::Glsl => [&FLOATS[..], &INTEGERS].concat(),
        Language::Hlsl | Language::Slang => vec![FLOAT, INT, UINT],
    };
    let mut ids: Vec<u32> = (0..40).collect();
    rng.shuffle(&mut ids);
    let mut constants = Vec::new();
    let mut add = |scalar, default, fate| {
        let name = format!("c{}", constants.len());
        constants.push(Constant {
            name: name.clone(),
            id: ids.pop().unwrap(),
            scalar,
            default,
            fate,
        });
        name
    };
    let fate = |value, rng: &mut Rng| match rng.u32(..5) {
        0 => Fate::Kept,
        1 => Fate::FixedByName(value),
        2 => Fate::FixedById(value),
        _ => Fate::Set(value),
    };
    // Each type twice, and one of the two stays open.
    for &scalar in &scalars {
        add(Some(scalar), literal(Some(scalar), rng), Fate::Sampled);
    }
    for scalar in scalars.into_iter().map(Some).chain([None, None]) {
        add(scalar, literal(scalar, rng), fate(literal(scalar, rng), rng));
    }
    let workgroup = [(); 3].map(|()| {
        let (default, value) = (whole(rng.u32(1..=4)), whole(rng.u32(5..=8)));
        // DXC takes only numbers here.
        if language == Language::Hlsl || rng.u32(..4) == 0 {
            default.text
        } else {
            add(Some(UINT), default, fate(value, rng))
        }
    });
    rng.shuffle(&mut constants);
    Shader { language, constants, workgroup }
}

impl Constant {
    fn declaration(&self, language: Language) -> String {
        let (Self { name, id, .. }, value) = (self, &self.default.text);
        let ty = self.scalar.map_or("bool", |scalar| scalar.glsl);
        if language != Language::Glsl {
            return format!("[[vk::constant_id({id})]] const {ty} {name} = {value};\n");
        }
        let suffix = match ty {
            "double" => "lf",
            "int64_t" => "l",
            "uint64_t" => "ul",
            "uint" => "u",
            _ => "",
        };
        format!("layout(constant_id = {id}) const {ty} {name} = {ty}({value}{suffix});\n")
    }

    /// Whether the shader also reports `name ^ 5`, which a compiler makes a computed constant.
    fn is_computed_with(&self) -> bool {
        self.scalar == Some(UINT)
    }

    fn shader_visit(&self) -> String {
        let name = &self.name;
        match self.scalar {
            None => format!("    COPY(uint({name}))\n"),
            _ if self.is_computed_with() => format!("    COPY({name}) COPY({name} ^ 5u)\n"),
            _ => format!("    COPY({name})\n"),
        }
    }

    fn host_visit(&self) -> String {
        let name = &self.name;
        let rust = self.scalar.map_or("u32", |scalar| scalar.rust);
        let (visit, value) = match &self.fate {
            Fate::Sampled => {
                (format!("p.scalar::<{rust}>(&mut v.{name});"), format!("u64::from(v.{name})"))
            }
            Fate::Kept => expect("", &self.default),
            Fate::Set(value) => expect(
                &format!("v.{name} = <{rust} as probe::Leaf>::from_u64({}); ", value.bits),
                value,
            ),
            Fate::FixedByName(value) | Fate::FixedById(value) => expect("", value),
        };
        if self.is_computed_with() {
            format!("{visit} p.expect({value} ^ 5);\n")
        } else {
            visit + "\n"
        }
    }
}

/// Statements that do `before` and expect `value`, and an expression for its bits.
fn expect(before: &str, value: &Literal) -> (String, String) {
    let bits = format!("{:#x}_u64", value.bits);
    (format!("{before}p.expect({bits});"), bits)
}

impl Shader {
    /// The workgroup's size is counted from the invocations that the device starts.
    fn source(&self) -> String {
        let language = self.language;
        let declarations: String =
            self.constants.iter().map(|it| it.declaration(language)).collect();
        let head = if language == Language::Glsl {
            let axes = ["x", "y", "z"].iter().zip(&self.workgroup).map(|(axis, size)| {
                match self.constants.iter().find(|constant| constant.name == *size) {
                    Some(Constant { id, default, .. }) => {
                        format!("local_size_{axis} = {}, local_size_{axis}_id = {id}", default.text)
                    }
                    None => format!("local_size_{axis} = {size}"),
                }
            });
            format!(
                "#define InterlockedMax atomicMax\n#define GroupMemoryBarrierWithGroupSync barrier\n\
                 layout({}) in;\nshared uint extent[3];\n\
                 void main() {{\n    uvec3 id = gl_LocalInvocationID;",
                axes.collect::<Vec<_>>().join(", ")
            )
        } else {
            format!(
                "groupshared uint extent[3];\n[shader(\"compute\")] [numthreads({})]\n\
                 void main(uint3 id : SV_GroupThreadID) {{",
                self.workgroup.join(", ")
            )
        };
        let visits: String = self.in_name_order().map(Constant::shader_visit).collect();
        format!(
            "{}{declarations}{head}
    bool first = id.x + id.y + id.z == 0;
    if (first) EACH(axis, 3) extent[axis] = 0;
    GroupMemoryBarrierWithGroupSync();
    EACH(each, 3) InterlockedMax(extent[each], id[each] + 1);
    GroupMemoryBarrierWithGroupSync();
    if (!first) return;
{visits}    COPY(extent[0]) COPY(extent[1]) COPY(extent[2])
    leaves[visited] = visited;
}}
",
            language.prelude()
        )
    }

    fn in_name_order(&self) -> impl Iterator<Item = &Constant> {
        let mut constants: Vec<_> = self.constants.iter().collect();
        constants.sort_by_key(|constant| &constant.name);
        constants.into_iter()
    }

    fn options(&self) -> String {
        let fixed =
            self.constants.iter().filter_map(|Constant { name, id, fate, .. }| match fate {
                Fate::FixedByName(value) => Some(format!("{name} = {}", value.text)),
                Fate::FixedById(value) => Some(format!("{id} = {}", value.text)),
                _ => None,
            });
        let fixed = fixed.collect::<Vec<_>>().join(", ");
        if fixed.is_empty() { fixed } else { format!(", specialize({fixed})") }
    }

    fn walk(&self) -> String {
        let visits: String = self.in_name_order().map(Constant::host_visit).collect();
        format!(
            "|p| p.specialize::<shader::Specialization>(|p, v| {{\n\
             {visits}for size in v.workgroup_size() {{ p.expect(size); }}\n}})"
        )
    }

    /// Under Vulkan 1.3 glslang writes `LocalSizeId`, and before it the `WorkgroupSize` built-in.
    fn compile(&self, vulkan: &str) -> Vec<u8> {
        let args =
            if self.language == Language::Glsl { &["--target-env", vulkan][..] } else { &[] };
        self.language.compile(Stage::Compute, &self.source(), args)
    }
}

#[test]
#[ignore = "needs glslang, SPIRV-Tools, DXC, Slang and a Vulkan device"]
fn the_shader_has_the_values_and_the_workgroup_that_the_host_thinks() {
    let languages = [&LANGUAGES[..], &[Language::Glsl; 2]].concat();
    let runs = judge_seeds("constants", super::shaders(8), |case, seed| {
        let mut shader = shader(nth(&languages, seed), &mut Rng::with_seed(seed));
        let vulkan = nth(&["vulkan1.2", "vulkan1.3"], seed);
        case.file(shader.language.extension(), shader.source());
        let code = shader.compile(vulkan);
        case.include("shader", &code, &shader.options());
        case.item(&format!("const WALK: fn(&mut Probe<'_>) = {};", shader.walk()));
        case.run(COMPUTE, "WALK");

        // `reload` has to fix the same constants again, wherever they now stand.
        shader.constants.reverse();
        let new = if shader.language == Language::Glsl { shader.compile(vulkan) } else { code };
        case.run_reloaded("optimised", &glsl::optimize(&new, "-O"), "WALK");
    });
    for run in runs {
        assert_eq!(run.refusal, None, "{}", run.name);
    }
}

#[test]
#[ignore = "needs glslang and a Vulkan device"]
fn a_value_under_another_id_or_on_another_axis_fails() {
    let constant = |name: &str, id, scalar, fate| Constant {
        name: name.into(),
        id,
        scalar: Some(scalar),
        default: whole(1),
        fate,
    };
    let believed = Shader {
        language: Language::Glsl,
        constants: vec![
            constant("low", 0, FLOAT, Fate::Sampled),
            constant("high", 1, FLOAT, Fate::Sampled),
            constant("width", 2, UINT, Fate::Set(whole(4))),
        ],
        workgroup: ["width", "2", "1"].map(String::from),
    };
    let (code, walk) = (believed.compile("vulkan1.3"), believed.walk());
    let case = |name, edit: fn(&mut Shader)| {
        let mut executed = believed.clone();
        edit(&mut executed);
        sabotage::case(name, [&code, &executed.compile("vulkan1.3")], "", "COMPUTE", &walk)
    };
    let cases = [
        (case("intact", |_| {}), (0, 0)),
        (case("ids", |it| (it.constants[0].id, it.constants[1].id) = (1, 0)), (2, 0)),
        (case("axes", |it| it.workgroup.swap(0, 1)), (2, 0)),
    ];
    sabotage::assert_wrong("constants", cases);
}
