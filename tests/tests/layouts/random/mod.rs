//! Random GLSL blocks, from the generator through glslang and the macro to the device.
//!
//! `LAYOUT_BLOCKS` sets how many, and `LAYOUT_SEED` which.

mod blocks;
mod glsl;
mod host;
mod program;
mod sabotage;

use spirv_reflect_tests::tools;

use blocks::Shader;
use program::Case;

const BLOCKS_PER_SHADER: usize = 10;
/// Every build with every math option, twice.
const SHADERS_PER_CRATE: usize = 24;

const BUILDS: [Build; 4] = [Build::Plain, Build::Optimized, Build::Stripped, Build::Debug];
const MATHS: [&str; 3] = ["", ", math = glam", ", math = nalgebra"];

#[derive(Clone, Copy, PartialEq)]
enum Build {
    Plain,
    Optimized,
    Stripped,
    Debug,
}

fn case(name: &str, shader: &Shader, build: Build, math: &str) -> Case {
    let glsl = glsl::source(shader);
    let compile = |args: &[&str]| {
        tools::glslang("comp", &glsl, &[&["--target-env", "vulkan1.3"], args].concat())
    };
    let plain = compile(&[]);
    let optimize = |pass| tools::optimize(&plain, &["--scalar-block-layout", pass]).unwrap();
    let (code, executed, language) = match build {
        Build::Plain => (plain, None, ""),
        Build::Optimized => (optimize("-O"), None, ""),
        Build::Stripped => (optimize("--strip-debug"), None, ", language = glsl"),
        // glslang's debug info for a cycle of pointers is invalid, so no device may be given it.
        Build::Debug => (compile(&["-gVS"]), Some(plain), ""),
    };
    let walk = host::walk(shader, build == Build::Stripped);
    Case { name: name.into(), glsl, code, options: format!("{math}{language}"), walk, executed }
}

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

#[test]
#[ignore = "needs glslang, SPIRV-Tools and a Vulkan device"]
fn the_device_and_the_host_agree_on_every_scalar_of_random_blocks() {
    let shaders = setting("LAYOUT_BLOCKS", 240).div_ceil(BLOCKS_PER_SHADER);
    let seeds: Vec<usize> = (setting("LAYOUT_SEED", 0)..).take(shaders).collect();
    let (mut uploaded, mut downloaded, mut math_members) = (0, 0, [0; MATHS.len()]);
    for seeds in seeds.chunks(SHADERS_PER_CRATE) {
        let cases = seeds.iter().map(|&seed| {
            let shader = blocks::shader(seed as u64, BLOCKS_PER_SHADER);
            let (build, math) = (BUILDS[seed % BUILDS.len()], MATHS[seed % MATHS.len()]);
            case(&format!("seed_{seed}"), &shader, build, math)
        });
        let verdicts = program::judge("random-blocks", &cases.collect::<Vec<_>>());
        for (seed, verdict) in seeds.iter().zip(verdicts) {
            assert!(
                verdict.faults.is_empty(),
                "{:#?}\nrepeat with LAYOUT_SEED={seed} LAYOUT_BLOCKS={BLOCKS_PER_SHADER}",
                verdict.faults
            );
            uploaded += verdict.uploaded;
            downloaded += verdict.downloaded;
            math_members[seed % MATHS.len()] += verdict.math_members;
        }
    }
    let [plain, glam, nalgebra] = math_members;
    println!(
        "{} blocks and their pointees: the shader read {uploaded} scalars and the host read \
         {downloaded}; {glam} members had glam's types and {nalgebra} had nalgebra's",
        shaders * BLOCKS_PER_SHADER
    );
    assert!(uploaded > 0 && downloaded > 0 && plain == 0);
    assert!(shaders < MATHS.len() || glam > 0 && nalgebra > 0);
}
