//! What the benchmarks share. The corpus is the folder that `SHADER_CORPUS` names.

pub mod corpus;
pub mod readers;
pub mod timing;

/// Runs the sections that the command line names, or all of them.
pub fn run_sections(sections: &[(&str, fn())]) {
    let chosen = Vec::from_iter(std::env::args().skip(1));
    let names = Vec::from_iter(sections.iter().map(|(name, _)| *name));
    assert!(chosen.iter().all(|name| names.contains(&name.as_str())), "the sections are {names:?}");
    for (name, run) in sections {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
