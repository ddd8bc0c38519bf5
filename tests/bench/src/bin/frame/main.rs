//! Times what a program pays on each frame, beside encase and code written by hand.
//!
//! `cargo run --release --bin frame [SECTION...]`. It needs a GLSL compiler in order to build.

mod by_name;
mod sets;
mod uploads;
mod values;

use std::hint::black_box;

use spirv_reflect_bench::timing::race_over;

spirv_reflect::include_shader!(
    mod shader = "shaders/frame.comp",
    derive(serde::Serialize, serde::Deserialize)
);

fn main() {
    spirv_reflect_bench::run_sections(&[
        ("uploads", uploads::run),
        ("values", values::run),
        ("by-name", by_name::run),
        ("sets", sets::run),
    ]);
}

fn heading() {
    println!("| Work | Ours | Against | Its time | Ratio |\n| --- | ---: | --- | ---: | ---: |");
}

/// Prints a row. Both sides get the same `state`, since its alignment matters more than either.
fn compare<State, A, B>(
    (work, rival): (&str, &str),
    repeats: u32,
    state: &mut State,
    ours: impl Fn(&mut State) -> A,
    theirs: impl Fn(&mut State) -> B,
) {
    fn repeat<State, T>(repeats: u32, state: &mut State, work: impl Fn(&mut State) -> T) {
        (0..repeats).for_each(|_| drop(black_box(work(black_box(state)))));
    }
    let times = race_over(
        &[std::cell::RefCell::new(state)],
        [&mut |state| repeat(repeats, *state.borrow_mut(), &ours), &mut |state| {
            repeat(repeats, *state.borrow_mut(), &theirs)
        }],
    );
    let [ours, theirs] = times.map(|time| time.as_secs_f64() * 1e9 / f64::from(repeats));
    println!("| {work} | {ours:.1} ns | {rival} | {theirs:.1} ns | {:.1}x |", theirs / ours);
}

fn camera() -> shader::Camera {
    let matrix = [[0.25, 1.5, -2.0, 0.1]; 4];
    spirv_reflect::init!(shader::Camera {
        view: matrix,
        projection: matrix,
        normal: [[0.5, 0.75, 1.0]; 3].into(),
        eye: [1.0, 2.0, 3.0],
        sun: [0.0, -1.0, 0.0],
        exposure: 0.8,
    })
}
