//! Times the run-time API beside its peers, and prints Markdown tables.
//!
//! `RUST_BACKTRACE=0 SHADER_CORPUS=... cargo run --release --bin runtime [SECTION...]`

mod own;
mod peers;

const SECTIONS: [(&str, fn()); 7] = [
    ("ordinary", peers::ordinary),
    ("large", peers::large),
    ("costly", own::costly),
    ("growth", own::growth),
    ("dxil", own::dxil),
    ("steps", own::steps),
    ("writes", own::writes),
];

fn main() {
    let chosen = Vec::from_iter(std::env::args().skip(1));
    let names = SECTIONS.map(|(name, _)| name);
    assert!(chosen.iter().all(|name| names.contains(&name.as_str())), "the sections are {names:?}");
    for (name, run) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
