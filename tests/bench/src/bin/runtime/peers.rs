//! Reading SPIR-V, on the files that each peer can read.

use std::time::Duration;

use spirv_reflect_bench::corpus::{self, Shader};
use spirv_reflect_bench::readers::{self, PEERS, Reader};
use spirv_reflect_bench::timing::race_over;

fn reading(reader: Reader) -> impl FnMut(&&Shader) {
    move |shader| assert!(reader(shader))
}

fn ratio(theirs: Duration, ours: Duration) -> String {
    format!("{:.1}x", theirs.div_duration_f64(ours))
}

pub fn ordinary() {
    let shaders = corpus::ordinary();
    println!(
        "| Peer | Files of {} | Peer's time | Ours | Ratio | Ours, visiting every name | Ratio |",
        shaders.len()
    );
    println!("|{}", " --- |".repeat(7));
    for (name, peer) in PEERS {
        let readable = readers::readable_by((name, peer), &shaders);
        let [theirs, ours, visited] = race_over(
            &readable,
            [&mut reading(peer), &mut reading(readers::ours), &mut reading(readers::ours_visited)],
        );
        let (files, plain, full) = (readable.len(), ratio(theirs, ours), ratio(theirs, visited));
        println!(
            "| {name} | {files} | {theirs:.2?} | {ours:.2?} | {plain} | {visited:.2?} | {full} |"
        );
    }
}

pub fn large() {
    println!("| File | Ours | {} |", PEERS.map(|(name, _)| name).join(" | "));
    println!("|{}", " --- |".repeat(2 + PEERS.len()));
    for shader in corpus::large().chunks(1) {
        let mut best = Duration::MAX;
        let cells = PEERS.map(|(name, peer)| {
            let readable = readers::readable_by((name, peer), shader);
            if readable.is_empty() {
                return "fails".into();
            }
            let [theirs, ours] =
                race_over(&readable, [&mut reading(peer), &mut reading(readers::ours)]);
            best = best.min(ours);
            format!("{theirs:.2?} ({})", ratio(theirs, ours))
        });
        println!("| {} | {best:.2?} | {} |", shader[0].label(), cells.join(" | "));
    }
}
