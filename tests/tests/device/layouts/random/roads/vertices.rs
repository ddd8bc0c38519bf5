//! Vertex inputs. The shader reports each element of each buffer from an invocation that reads it.

use fastrand::Rng;

use crate::layouts::probe::ELEMENTS;
use crate::layouts::random::blocks::{FLOAT, INT, Scalar, Type, UINT};
use crate::layouts::random::language::{LANGUAGES, Language, Stage};
use crate::layouts::random::{MATHS, glsl, host, judge_seeds, nth, sabotage};

/// lavapipe has 32.
const LOCATIONS: u32 = 32;
/// Without digits, which HLSL would take for the index of a semantic.
const NAMES: [&str; 12] =
    ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "ibis", "jay", "kiwi", "lynx"];

/// A family of packed formats, as the Vulkan specification describes it.
#[derive(Clone, Copy)]
struct Packing {
    name: &'static str,
    /// The Rust type of a stored component.
    stored: &'static str,
    /// What the shader reads.
    read: Scalar,
    /// Turns what the shader reads, `#`, back into what was stored.
    inverse: &'static str,
}

const fn packing(
    name: &'static str,
    stored: &'static str,
    read: Scalar,
    inverse: &'static str,
) -> Packing {
    Packing { name, stored, read, inverse }
}

/// These come with one to four components.
const COMPONENTWISE: [Packing; 9] = [
    packing("Uint8", "u8", UINT, "#"),
    packing("Uint16", "u16", UINT, "#"),
    packing("Sint8", "i8", INT, "# & 0xff"),
    packing("Sint16", "i16", INT, "# & 0xffff"),
    UNORM8,
    packing("Unorm16", "u16", FLOAT, "int(round(# * 65535))"),
    packing("Snorm8", "i8", FLOAT, "int(round(# * 127)) & 0xff"),
    packing("Snorm16", "i16", FLOAT, "int(round(# * 32767)) & 0xffff"),
    packing("Float16", "F16", FLOAT, "float16_t(#)"),
];
const UNORM8: Packing = packing("Unorm8", "u8", FLOAT, "int(round(# * 255))");

#[derive(Clone, Copy)]
enum Format {
    /// As the shader reads it.
    Plain,
    /// With this many components, which may be fewer than the input has.
    Components(Packing, u32),
    Bgra,
    TenBits {
        signed: bool,
    },
}

#[derive(Clone)]
struct Input {
    name: &'static str,
    location: u32,
    ty: Type,
    /// HLSL's and Slang's word for the majorness, if any.
    order: &'static str,
    format: Format,
}

#[derive(Clone)]
struct Buffer {
    per_instance: bool,
    inputs: Vec<Input>,
}

fn locations(ty: &Type) -> u32 {
    match ty {
        // Enough for either order.
        Type::Matrix { rows, columns, .. } => *rows.max(columns),
        Type::Array(element, len) => locations(element) * len,
        _ => 1,
    }
}

fn vector(scalar: Scalar, len: u32) -> Type {
    if len == 1 { Type::Scalar(scalar) } else { Type::Vector(scalar, len) }
}

fn random_type(rng: &mut Rng) -> (Type, Format) {
    let (mut ty, format) = match rng.u32(..12) {
        0..2 => {
            (vector(rng.choice([FLOAT, FLOAT, INT, UINT]).unwrap(), rng.u32(1..=4)), Format::Plain)
        }
        2..6 => {
            let rows = rng.u32(2..=4);
            let columns = if rng.bool() { rows } else { rng.u32(2..=4) };
            (Type::Matrix { scalar: FLOAT, rows, columns }, Format::Plain)
        }
        6..11 => {
            let (packing, len) = (rng.choice(COMPONENTWISE).unwrap(), rng.u32(1..=4));
            (vector(packing.read, rng.u32(len..=4)), Format::Components(packing, len))
        }
        _ => {
            let formats =
                [Format::Bgra, Format::TenBits { signed: false }, Format::TenBits { signed: true }];
            (Type::Vector(FLOAT, 4), rng.choice(formats).unwrap())
        }
    };
    if rng.u32(..4) == 0 {
        ty = Type::Array(Box::new(ty), rng.u32(1..=3));
    }
    (ty, format)
}

/// `first` is the type of the first input, so that a few seeds meet every shape of matrix.
fn buffers(first: Type, rng: &mut Rng) -> Vec<Buffer> {
    let mut buffers: Vec<Buffer> = Vec::new();
    let (mut location, mut first) = (0, Some((first, Format::Plain)));
    for name in NAMES {
        let (ty, format) = first.take().unwrap_or_else(|| random_type(rng));
        let end = location + locations(&ty);
        if end > LOCATIONS {
            continue;
        }
        let order = match ty.innermost() {
            Type::Matrix { .. } => rng.choice(["", "row_major ", "column_major "]).unwrap(),
            _ => "",
        };
        if buffers.is_empty() || rng.u32(..4) == 0 {
            buffers.push(Buffer { per_instance: rng.bool(), inputs: Vec::new() });
        }
        buffers.last_mut().unwrap().inputs.push(Input { name, location, ty, order, format });
        location = end + u32::from(rng.u32(..6) == 0);
    }
    buffers
}

impl Input {
    fn format_name(&self) -> Option<String> {
        Some(match self.format {
            Format::Plain => return None,
            Format::Components(packing, 1) => packing.name.into(),
            Format::Components(packing, len) => format!("{}x{len}", packing.name),
            Format::Bgra => "Unorm8x4Bgra".into(),
            Format::TenBits { signed } => {
                format!("{}norm10_10_10_2", if signed { "S" } else { "U" })
            }
        })
    }

    fn shader_visit(&self, language: Language, ty: &Type, path: &str) -> String {
        let components = |packing: Packing, lanes: &[u32]| -> String {
            let report = |lane| {
                let read =
                    if let Type::Scalar(_) = ty { path.into() } else { format!("{path}[{lane}]") };
                format!("    REPORT({})\n", packing.inverse.replace('#', &read))
            };
            lanes.iter().map(report).collect()
        };
        match (ty, self.format) {
            (_, Format::Plain) => language.visit(ty, path, "REPORT"),
            (Type::Array(element, len), _) => (0..*len)
                .map(|index| self.shader_visit(language, element, &format!("{path}[{index}]")))
                .collect(),
            (_, Format::Components(packing, len)) => {
                components(packing, &[0, 1, 2, 3][..len as usize])
            }
            (_, Format::Bgra) => components(UNORM8, &[2, 1, 0, 3]),
            (_, Format::TenBits { signed }) => {
                let fields = [10, 10, 10, 2].into_iter().enumerate().map(|(lane, bits)| {
                    let mask = (1 << bits) - 1;
                    let one = mask >> u32::from(signed);
                    format!("(int(round({path}[{lane}] * {one})) & {mask}) << {}", 10 * lane)
                });
                format!("    REPORT({})\n", fields.collect::<Vec<_>>().join(" | "))
            }
        }
    }

    fn host_visit(&self) -> String {
        let visit = match self.format {
            Format::Plain => return host::field(self.name, &self.ty),
            Format::Components(packing, 1) => format!("p.scalar::<{}>(v);", packing.stored),
            Format::Components(packing, len) => {
                format!("p.vector::<{}>(v, {len});", packing.stored)
            }
            Format::Bgra => "p.vector::<u8>(v, 4);".into(),
            // Odd components, since the two least values of a signed one both stand for -1.
            Format::TenBits { .. } => "p.scalar_with::<u32>(v, 0x4010_0401);".into(),
        };
        match self.ty {
            Type::Array(..) => {
                host::in_copy(self.name, &format!("for v in v.iter_mut() {{ {visit} }}"))
            }
            _ => host::in_copy(self.name, &visit),
        }
    }
}

/// `in_struct` puts HLSL's inputs into a struct; otherwise each is a parameter.
fn source(buffers: &[Buffer], language: Language, in_struct: bool) -> String {
    let inputs = buffers.iter().flat_map(|buffer| &buffer.inputs);
    let declarations = inputs.map(|Input { name, location, ty, order, .. }| {
        let declaration = language.declaration(ty, name);
        match language {
            Language::Glsl => format!("layout(location = {location}) in {declaration}"),
            _ => format!(
                "[[vk::location({location})]] {order}{declaration} : {}",
                name.to_uppercase()
            ),
        }
    });
    let declarations: Vec<_> = declarations.collect();
    let main = |inputs: &str| {
        format!(
            "[shader(\"vertex\")] float4 main({inputs},\n\
             uint vertex : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {{"
        )
    };
    let (head, prefix, tail) = if language == Language::Glsl {
        let main = "void main() {\n    uint vertex = gl_VertexIndex, instance = gl_InstanceIndex;";
        (format!("{};\n{main}", declarations.join(";\n")), "", "gl_Position = vec4(0);")
    } else if in_struct {
        let head = format!(
            "struct Inputs {{\n{};\n}};\n{}",
            declarations.join(";\n"),
            main("Inputs given")
        );
        (head, "given.", "return 0;")
    } else {
        (main(&declarations.join(",\n")), "", "return 0;")
    };

    let mut body = String::new();
    for (index, Buffer { per_instance, inputs }) in buffers.iter().enumerate() {
        let (own, other) =
            if *per_instance { ("instance", "vertex") } else { ("vertex", "instance") };
        let visit = |input: &Input| {
            input.shader_visit(language, &input.ty, &format!("{prefix}{}", input.name))
        };
        body += &format!(
            "    EACH(element{index}, {ELEMENTS}) {{\n    \
             bool reports = {own} == element{index} && {other} == 1;\n{}    }}\n",
            inputs.iter().map(visit).collect::<String>()
        );
    }
    format!(
        "{}#define REPORT(x) {{ if (reports) leaves[visited] = bits(x); visited++; }}\n\
         {head}\n{body}    leaves[visited] = visited;\n    {tail}\n}}\n",
        language.prelude()
    )
}

fn buffer_name(buffer: &Buffer) -> String {
    host::capitalized(buffer.inputs[0].name)
}

fn options(buffers: &[Buffer]) -> String {
    let ranges = buffers.iter().enumerate().map(|(index, buffer)| {
        let step = if buffer.per_instance { "instance" } else { "vertex" };
        let end = buffers
            .get(index + 1)
            .map_or(String::new(), |next| next.inputs[0].location.to_string());
        format!("{}({step}) = {}..{end}", buffer_name(buffer), buffer.inputs[0].name)
    });
    let mut options = format!(", vertex({})", ranges.collect::<Vec<_>>().join(", "));
    let inputs = buffers.iter().flat_map(|buffer| &buffer.inputs);
    let formats: Vec<_> = inputs
        .filter_map(|input| Some(format!("{} = {}", input.name, input.format_name()?)))
        .collect();
    if !formats.is_empty() {
        options += &format!(", formats({})", formats.join(", "));
    }
    options
}

fn walk(buffers: &[Buffer]) -> String {
    let visit = |buffer: &Buffer| {
        let name = buffer_name(buffer);
        let walk = host::closure(&buffer.inputs.iter().map(Input::host_visit).collect::<String>());
        format!(
            "p.vertices::<shader::vertex::{name}>(&shader::vertex::{}, {walk});\n",
            name.to_uppercase()
        )
    };
    let visits: String = buffers.iter().map(visit).collect();
    format!("|p| {{\np.vertex_input(shader::vertex::BUFFERS);\n{visits}}}")
}

fn compile(source: &str, language: Language, rng: &mut Rng) -> Vec<u8> {
    let (optimized, by_rows) = (rng.bool(), rng.u32(..3) == 0);
    let level = if optimized { "-O2" } else { "-O0" };
    let args = match (language, by_rows) {
        (Language::Glsl, _) => ["--target-env", "vulkan1.3"],
        (Language::Hlsl, true) => [level, "-Zpr"],
        (Language::Hlsl, false) => [level, "-Zpc"],
        (Language::Slang, true) => [level, "-matrix-layout-row-major"],
        (Language::Slang, false) => [level, "-matrix-layout-column-major"],
    };
    let code = language.compile(Stage::Vertex, source, &args);
    if optimized && language == Language::Glsl { glsl::optimize(&code, "-O") } else { code }
}

#[test]
#[ignore = "needs glslang, SPIRV-Tools, DXC, Slang and a Vulkan device"]
fn the_shader_reads_every_vertex_and_instance_as_the_host_wrote_it() {
    let count = super::shaders(18);
    let runs = judge_seeds("vertices", count, |case, seed| {
        let (language, mut rng) = (nth(&LANGUAGES, seed), Rng::with_seed(seed));
        let (rows, columns) = (nth(&[4, 3, 2], seed / 3), nth(&[4, 3, 2], seed / 3 + seed / 9));
        let buffers = buffers(Type::Matrix { scalar: FLOAT, rows, columns }, &mut rng);
        let source = source(&buffers, language, rng.bool());
        case.file(language.extension(), &source);
        let options = options(&buffers) + nth(&MATHS, seed / 3 + 1);
        case.include("shader", &compile(&source, language, &mut rng), &options);
        case.run("shader::entry_points::VERTEX", &walk(&buffers));
    });
    assert!(count < 9 || runs.iter().any(|run| run.verdict.math_members > 0));
}

#[test]
#[ignore = "needs glslang, DXC and a Vulkan device"]
fn a_transposed_matrix_a_wrong_step_or_a_wrong_format_fails() {
    let input = |name, location, ty, format| Input { name, location, ty, order: "", format };
    let inputs = vec![
        input("ant", 0, Type::Matrix { scalar: FLOAT, rows: 3, columns: 3 }, Format::Plain),
        input("bee", 3, Type::Vector(FLOAT, 4), Format::Components(UNORM8, 4)),
    ];
    let buffers = [Buffer { per_instance: true, inputs }];
    let [glsl, hlsl] = [Language::Glsl, Language::Hlsl].map(|language| {
        compile(&source(&buffers, language, false), language, &mut Rng::with_seed(0))
    });
    let (options, walk) = (options(&buffers), walk(&buffers));
    let case = |name, executed, options: &str| {
        sabotage::case(name, [&glsl, executed], options, "VERTEX", &walk)
    };
    // Of three elements: six scalars off the diagonal; all 13 of two elements; red and blue.
    let cases = [
        (case("intact", &glsl, &options), (0, 0)),
        (case("transposed", &hlsl, &options), (3 * 6, 0)),
        (case("step", &glsl, &options.replace("(instance)", "(vertex)")), (2 * 13, 0)),
        (case("format", &glsl, &options.replace("Unorm8x4", "Unorm8x4Bgra")), (3 * 2, 0)),
    ];
    sabotage::assert_wrong("vertices", cases);
}
