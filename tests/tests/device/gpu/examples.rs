//! Runs each example as its documentation says to, and checks what it makes.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use spirv_reflect_examples::Picture;
use spirv_reflect_tests::files;
use spirv_reflect_tests::scratch::Scratch;

fn command(example: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(files::workspace()).args(["run", "--quiet", "--example", example]);
    if cfg!(any(feature = "wgpu", feature = "sources", feature = "sdl3")) {
        // As in CI. With any other set of features, wgpu would be built a second time.
        cargo.arg("--all-features");
    }
    cargo.arg("--");
    cargo
}

/// What the example prints. A validation message, or missing layers, would go to standard error.
fn run(example: &str, args: &[&OsStr]) -> String {
    let output = command(example).args(args).output().expect("cargo runs");
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && stderr.is_empty(), "{example}: {}\n{stderr}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

fn picture(example: &str) -> Picture {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    run(example, &[path.as_os_str()]);
    Picture::load(&path).unwrap()
}

/// Compares every pixel with `shade(x, y)` in Vulkan's device coordinates, but for those that it
/// gives `None` for.
#[track_caller]
fn compare(picture: &Picture, shade: impl Fn(f32, f32) -> Option<[f32; 3]>) {
    let center = |index: u32, len: u32| (index as f32 + 0.5) / len as f32 * 2.0 - 1.0;
    let mut compared = 0;
    for y in 0..picture.height() {
        for x in 0..picture.width() {
            let Some(color) = shade(center(x, picture.width()), center(y, picture.height())) else {
                continue;
            };
            let (got, expected) = (picture.pixel(x, y), color.map(|it| (it * 255.0).round() as u8));
            let close = got.iter().zip(expected).all(|(got, expected)| got.abs_diff(expected) <= 1);
            assert!(close, "pixel ({x}, {y}) is {got:?}, not {expected:?}");
            compared += 1;
        }
    }
    assert!(compared > 60_000, "only {compared} pixels were compared");
}

fn mix(from: [f32; 3], to: [f32; 3], amount: f32) -> [f32; 3] {
    std::array::from_fn(|index| from[index] + (to[index] - from[index]) * amount)
}

/// The triangle's shaders on the CPU. `shift` and `wind` each come after padding in their blocks.
fn foggy_triangle(x: f32, y: f32) -> Option<[f32; 3]> {
    let (scale, shift) = (0.75, [0.125, -0.0625]);
    let (tint, wind, density) = ([0.9, 0.9, 1.0], [0.5, 0.25], 0.2);
    let (u, v) = ((x - shift[0]) / scale, (y - shift[1]) / scale);
    let red = (1.0 - v) / 2.0;
    let surface = [red, (1.0 - red + u) / 2.0, (1.0 - red - u) / 2.0];
    let inside = surface.into_iter().fold(1.0, f32::min);
    let amount = (density + wind[0] * x + wind[1] * y).clamp(0.0, 1.0);
    let on_an_edge = inside.abs() < 0.001;
    (!on_an_edge).then(|| if inside > 0.0 { mix(surface, tint, amount) } else { [0.0; 3] })
}

#[test]
fn upload_puts_members_where_std140_and_std430_do() {
    let expected = "\
Fog: set 0, binding 0, 32 bytes
  tint     bytes  0..12 = [0.9, 0.9, 1.0]
  wind     bytes 16..28 = [0.5, 0.25, 0.0]
  density  bytes 28..32 = [0.2]
Placement: push constants at 0, 16 bytes
  scale    bytes  0..4  = [0.75]
  shift    bytes  8..16 = [0.125, -0.0625]
Vertex: 20 bytes
  location 0 at byte 0: Float32x2
  location 1 at byte 8: Float32x3
";
    assert_eq!(run("upload", &[]), expected);
}

#[test]
#[ignore = "needs a Vulkan device"]
fn triangle_shows_its_uniforms_and_push_constants() {
    compare(&picture("triangle"), foggy_triangle);
}

#[test]
#[cfg(feature = "wgpu")]
#[ignore = "needs a Vulkan device"]
fn triangle_wgpu_draws_the_same() {
    compare(&picture("triangle-wgpu"), foggy_triangle);
}

/// In debug mode SDL asserts on a binding that is missing, and the layers report on standard output.
#[test]
#[cfg(feature = "sdl3")]
#[ignore = "needs SDL3 and a Vulkan device"]
fn sdl3_shows_every_kind_of_resource_in_its_slot() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    let output = command("sdl3").arg(&path).env("SDL_ASSERT", "abort").output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{stderr}");
    assert_eq!(stdout, format!("wrote {}\n", path.display()));
    compare(&Picture::load(&path).unwrap(), |x, y| {
        let [column, row] = [x, y].map(|it| ((it + 1.0) * 128.0) as u32);
        let paint = if column < 128 { [1.0, 0.2, 0.2] } else { [0.2, 0.4, 1.0] };
        let checker = if (column / 32 + row / 32).is_multiple_of(2) { 1.0 } else { 0.4 };
        let lit = paint.map(|paint| paint * checker * 0.8);
        // In SDL, y points up, so the quads leave the top quarter black.
        Some(if row < 64 { [0.0; 3] } else { mix(lit, [0.9, 0.6, 0.1], column as f32 / 255.0) })
    });
}

#[test]
#[ignore = "needs a Vulkan device"]
fn scene_shows_the_sky_and_each_row_instance_and_texel() {
    compare(&picture("scene"), |x, y| {
        let (column, row) = ((x / 0.5625).round(), (y / 0.5).round());
        let (u, v) = ((x - column * 0.5625) / 0.375, (y - row * 0.5) / 0.375);
        if [column, row, 2.0 * u, 2.0 * v].iter().any(|it| it.abs() > 1.0) {
            return Some(mix([0.1, 0.2, 0.5], [0.9, 0.6, 0.4], (y + 1.0) / 2.0));
        }
        let mut paint = [80.0 / 255.0; 3];
        paint[(column + 1.0) as usize] = 1.0;
        let texel = if (u < 0.0) == (v < 0.0) { 1.0 } else { 128.0 / 255.0 };
        Some(paint.map(|paint| paint * texel * (0.75 - 0.25 * row)))
    });
}

#[test]
#[ignore = "needs a Vulkan device"]
fn rays_show_each_record_and_what_it_points_to() {
    compare(&picture("rays"), |x, y| {
        let column = (x / 0.625).round().clamp(-1.0, 1.0);
        let (apex, across) = (0.5 - y, (x - column * 0.625) / 0.25);
        let mut weights = [apex, (1.0 - apex + across) / 2.0, (1.0 - apex - across) / 2.0];
        let inside = weights.into_iter().fold(1.0, f32::min);
        // Each triangle begins one colour later, and is a quarter darker.
        weights.rotate_right((column + 1.0) as usize);
        let surface = weights.map(|weight| weight * (0.75 - 0.25 * column));
        let sky = mix([0.1, 0.2, 0.5], [0.9, 0.6, 0.4], (y + 1.0) / 2.0);
        (inside.abs() > 0.001).then_some(if inside > 0.0 { surface } else { sky })
    });
}

#[test]
#[ignore = "needs a Vulkan device"]
fn particles_fall_for_the_specialized_number_of_steps() {
    // In 16 steps of 1/16 s, gravity adds -8 * (1 + 2 + ... + 16) / 256 = -4.25 to y.
    let expected = "\
1000 particles moved as they do on the CPU
the last is at [1000, 4.75, -2] after 16 steps
";
    assert_eq!(run("particles", &[]), expected);
}

#[test]
#[ignore = "needs a Vulkan device"]
fn hot_reload_shows_an_edit_in_the_next_frame_or_refuses_it() {
    // A copy, since the test edits the shader.
    let text =
        |name: &str| fs::read_to_string(files::workspace().join("examples").join(name)).unwrap();
    let scratch = Scratch::new("hot-reload")
        .feature("ash")
        .member("spirv-reflect-examples", "examples")
        .dependency("ash = { version = \"0.38\", default-features = false }")
        .dependency("notify = \"9\"");
    let haze = text("shaders/haze.frag");
    scratch.write("src/main.rs", text("hot-reload.rs")).write("shaders/haze.frag", &haze);
    scratch.write("shaders/screen.vert", text("shaders/screen.vert")).cargo(&["build"]).clean();
    let program = scratch.folder().with_file_name(".build").join("debug/hot-reload");
    let mut running = Command::new(program).stdout(Stdio::piped()).spawn().unwrap();

    let (sender, lines) = mpsc::channel();
    let output = BufReader::new(running.stdout.take().unwrap());
    thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
    let next_frame = || {
        let mut frame = String::new();
        while !frame.contains("drew") {
            frame += &lines
                .recv_timeout(Duration::from_secs(120))
                .unwrap_or_else(|_| "drew nothing".into());
        }
        frame
    };
    let mut frames = vec![next_frame()];
    for (from, to) in [
        ("fog.tint *", "1.0 - fog.tint *"),
        ("float density;", "float gust, density;"),
        ("fog.tint", "fog.tin"),
    ] {
        // Renamed into place, so that one edit is one frame.
        scratch.write("edited", haze.replace(from, to));
        fs::rename(scratch.folder().join("edited"), scratch.folder().join("shaders/haze.frag"))
            .unwrap();
        frames.push(next_frame());
    }
    running.kill().unwrap();
    running.wait().unwrap();

    assert_eq!(frames[..2], ["drew [204, 102, 0, 255]", "drew [51, 153, 255, 255]"]);
    for (frame, reason) in frames[2..].iter().zip(["density moved from 28 to 32", "haze.frag:16"]) {
        assert!(
            frame.starts_with("refused") && frame.contains(reason) && frame.ends_with(&frames[1]),
            "{frame}"
        );
    }
}

#[test]
#[cfg(feature = "sources")]
#[ignore = "needs a Vulkan device"]
fn all_four_languages_draw_the_triangle() {
    let folder = tempfile::tempdir().unwrap();
    run("languages", &[folder.path().as_os_str()]);
    for language in ["glsl", "hlsl", "slang", "wgsl"] {
        compare(
            &Picture::load(&folder.path().join(language).with_extension("png")).unwrap(),
            foggy_triangle,
        );
    }
}

/// Two rows of eight squares, without those whose centre is past `reach`. The lower row is lit.
fn culled_sprites(reach: f32) -> impl Fn(f32, f32) -> Option<[f32; 3]> {
    move |x, y| {
        let index = ((x + 1.0) * 4.0).floor();
        let center = index / 4.0 - 0.875;
        if center.abs() > reach || (x - center).abs().max((y.abs() - 0.5).abs()) > 0.09375 {
            return Some([0.0; 3]);
        }
        let light = if y > 0.0 { [0.2, 0.6, 1.0] } else { [1.0; 3] };
        let paint = |channel| if channel == index as usize % 3 { 250.0 } else { 50.0 };
        Some(std::array::from_fn(|channel| paint(channel) / 255.0 * light[channel]))
    }
}

#[test]
#[cfg(feature = "sources")]
#[ignore = "needs a Vulkan device"]
fn the_engine_draws_what_survives_the_cull_in_both_permutations() {
    compare(&picture("engine"), culled_sprites(0.7));
}

#[test]
#[ignore = "needs a Vulkan device"]
fn the_engine_follows_a_new_workgroup_size_and_a_new_use() {
    // A copy, since the test edits the shaders.
    let examples = files::workspace().join("examples");
    let scratch = Scratch::new("engine")
        .feature("ash")
        .member("spirv-reflect-examples", "examples")
        .dependency("ash = { version = \"0.38\", default-features = false }");
    for path in files::find(&examples.join("shaders/engine"), "") {
        scratch.write(path.strip_prefix(&examples).unwrap(), files::read(&path));
    }
    scratch
        .write("src/main.rs", files::read(&examples.join("engine.rs")))
        .cargo(&["build"])
        .clean();
    let frame = scratch.folder().join("frame.png");
    let mut program = Command::new(scratch.folder().with_file_name(".build").join("debug/engine"));
    program.arg(&frame).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut running = program.spawn().unwrap();
    let mut lines = BufReader::new(running.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut next_frame = |reach| {
        let said = String::from_iter(lines.by_ref().take_while(|line| !line.starts_with("wrote")));
        compare(&Picture::load(&frame).unwrap(), culled_sprites(reach));
        said
    };
    assert_eq!(next_frame(0.7), "");

    let cull = fs::read_to_string(examples.join("shaders/engine/cull.comp")).unwrap();
    let mut edit = |source: String| {
        scratch.write("shaders/engine/cull.comp", source);
        writeln!(running.stdin.as_mut().unwrap()).unwrap();
    };
    // Dispatched by the old size, groups of two would reach only the first two objects.
    edit(cull.replace("= 64", "= 2").replace("< cull.reach", "< cull.reach - 2.0 * frame.radius"));
    assert_eq!(next_frame(0.5125), "");
    edit(cull.replace("float reach;", "float near, reach;"));
    let said = next_frame(0.5125);
    assert!(said.starts_with("cull stays") && said.contains("reach moved from 0 to 4"), "{said}");

    let output = running.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[ignore = "needs a Vulkan device"]
fn an_example_runs_without_the_layers_and_says_so() {
    let output = command("particles").env("VK_LOADER_LAYERS_DISABLE", "~all~").output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{stderr}");
    assert_eq!(stderr, "warning: the Vulkan validation layers are not installed\n");
}
