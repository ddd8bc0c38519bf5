//! Random blocks, judged by the layout rules and by `spirv-val` under each of its four settings.

use std::fmt::Write;

use fastrand::Rng;
use spirv_reflect::{LayoutRules, Module};
use spirv_reflect_tests::tools;

/// Writes types that are laid out close to the rules, on either side of them.
struct Generator {
    random: Rng,
    decorations: String,
    types: String,
    count: u32,
}

struct Made {
    name: String,
    size: u32,
    scalar: u32,
    /// What the member needs if this is, or holds, a matrix.
    matrix: Option<(&'static str, u32)>,
}

impl Generator {
    fn round_up(&mut self, size: u32, scalar: u32) -> u32 {
        size.next_multiple_of([scalar, 8, 16, 16, 16, 32, 32][self.random.usize(..7)])
    }

    fn fresh_name(&mut self) -> String {
        self.count += 1;
        format!("%t{}", self.count)
    }

    fn any(&mut self, depth: u32) -> Made {
        let scalar = [4, 4, 4, 8][self.random.usize(..4)];
        let (len, columns) = (self.random.u32(2..=4), self.random.u32(2..=4));
        let plain = |name, size| Made { name, size, scalar, matrix: None };
        match self.random.u32(..if depth < 3 { 8 } else { 5 }) {
            0 | 1 => plain(format!("%f{scalar}"), scalar),
            2 | 3 => plain(format!("%f{scalar}x{len}"), scalar * len),
            4 => {
                let (order, count, vector) = if self.random.bool() {
                    ("RowMajor", len, columns)
                } else {
                    ("ColMajor", columns, len)
                };
                let stride = self.round_up(vector * scalar, scalar);
                let name = format!("%f{scalar}x{len}x{columns}");
                Made { matrix: Some((order, stride)), ..plain(name, stride * count) }
            }
            5 | 6 => {
                let element = self.any(depth + 1);
                let (name, stride) =
                    (self.fresh_name(), self.round_up(element.size, element.scalar));
                writeln!(self.types, "{name} = OpTypeArray {} %n{len}", element.name).unwrap();
                writeln!(self.decorations, "OpDecorate {name} ArrayStride {stride}").unwrap();
                Made { name, size: stride * (len - 1) + element.size, ..element }
            }
            _ => self.structure(depth + 1),
        }
    }

    fn structure(&mut self, depth: u32) -> Made {
        let members: Vec<_> = (0..self.random.u32(1..=3)).map(|_| self.any(depth)).collect();
        let name = self.fresh_name();
        let (mut size, mut names) = (0, String::new());
        for (index, member) in members.iter().enumerate() {
            let slip = if self.random.u32(..25) == 0 { size.min(2) } else { 0 };
            let offset = self.round_up(size, member.scalar) - slip;
            let decorate = format!("OpMemberDecorate {name} {index}");
            writeln!(self.decorations, "{decorate} Offset {offset}").unwrap();
            if let Some((order, stride)) = member.matrix {
                writeln!(self.decorations, "{decorate} {order}\n{decorate} MatrixStride {stride}")
                    .unwrap();
            }
            write!(names, " {}", member.name).unwrap();
            size = offset + member.size;
        }
        writeln!(self.types, "{name} = OpTypeStruct{names}").unwrap();
        Made { name, size, scalar: members.iter().map(|it| it.scalar).max().unwrap(), matrix: None }
    }
}

fn random_module(seed: u64) -> String {
    let mut types = String::from("%uint = OpTypeInt 32 0\n");
    for scalar in [4, 8] {
        writeln!(types, "%f{scalar} = OpTypeFloat {}", scalar * 8).unwrap();
    }
    for len in 2..=4 {
        writeln!(types, "%n{len} = OpConstant %uint {len}").unwrap();
        for scalar in ["%f4", "%f8"] {
            writeln!(types, "{scalar}x{len} = OpTypeVector {scalar} {len}").unwrap();
            for columns in 2..=4 {
                writeln!(types, "{scalar}x{len}x{columns} = OpTypeMatrix {scalar}x{len} {columns}")
                    .unwrap();
            }
        }
    }
    let mut generator =
        Generator { random: Rng::with_seed(seed), decorations: String::new(), types, count: 0 };
    let block = generator.structure(0).name;
    let kind = if seed.is_multiple_of(3) { "BufferBlock" } else { "Block" };
    let Generator { decorations, types, .. } = generator;
    format!(
        "OpCapability Shader OpCapability Float64 OpMemoryModel Logical GLSL450
        OpEntryPoint Vertex %main \"main\"
        OpDecorate {block} {kind} OpDecorate %buffer DescriptorSet 0 OpDecorate %buffer Binding 0
        {decorations}{types}
        %pointer = OpTypePointer Uniform {block} %buffer = OpVariable %pointer Uniform
        %void = OpTypeVoid %signature = OpTypeFunction %void
        %main = OpFunction %void None %signature %start = OpLabel OpReturn OpFunctionEnd"
    )
}

#[test]
#[ignore = "needs spirv-as and spirv-val 2026.2"]
fn the_rules_agree_with_spirv_val() {
    let settings: [&[&str]; 4] = [
        &["--target-env", "vulkan1.0"],
        &["--target-env", "vulkan1.1"],
        &["--target-env", "vulkan1.1", "--uniform-buffer-standard-layout"],
        &["--target-env", "vulkan1.1", "--scalar-block-layout"],
    ];
    let layouts = [LayoutRules::Standard, LayoutRules::UniformBufferStandard, LayoutRules::Scalar];
    let mut verdicts = [0; 5];
    for seed in 0..400 {
        let source = random_module(seed);
        let code = tools::assemble(&source, &["--target-env", "spv1.0"]);
        let least = settings.iter().position(|it| tools::validate(&code, it).is_ok()).unwrap_or(4);
        verdicts[least] += 1;

        let module = Module::from_bytes(&code).unwrap();
        for (index, layout) in layouts.into_iter().enumerate() {
            let faults = module.check_with(layout);
            let verdict = || tools::validate(&code, settings[index + 1]);
            assert_eq!(
                faults.is_empty(),
                least <= index + 1,
                "{layout}: {faults:?} {:?}\n{source}",
                verdict()
            );
        }
        if least < 4 {
            assert_eq!(module.block_layout(), layouts[least.saturating_sub(1)], "{source}");
            let relaxed = module.requirements().extensions.contains(&"VK_KHR_relaxed_block_layout");
            assert_eq!(relaxed, least == 1, "{source}");
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 3), "too few of one kind: {verdicts:?}");
}
