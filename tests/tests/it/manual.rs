//! Keeps the manual's links, shaders and compile error true. Its Rust examples are doctests.

use std::path::{Path, PathBuf};

use spirv_reflect_tests::files;

fn text(path: impl AsRef<Path>) -> String {
    String::from_utf8(files::read(&files::workspace().join(path))).unwrap().replace("\r\n", "\n")
}

fn pages() -> Vec<PathBuf> {
    let mut pages = files::find(&files::workspace().join("docs"), ".md");
    pages.extend(["README.md", "CHANGELOG.md"].map(|name| files::workspace().join(name)));
    pages
}

/// The text outside the code blocks.
fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

/// The code blocks in one language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.filter(|(info, _)| info.starts_with(language)).map(|(_, code)| code).collect()
}

fn links(page: &str) -> Vec<String> {
    let target = |rest: &str| Some(rest.split_once(')')?.0.to_owned());
    prose(page).split("](").skip(1).filter_map(target).collect()
}

/// The anchors that GitHub gives the headings.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    target.exists() && (anchor.is_empty() || anchors(&text(target)).iter().any(|it| it == anchor))
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        let local = links(&text(&page)).into_iter().filter(|link| !link.starts_with("https://"));
        broken.extend(
            local.filter(|link| !leads_somewhere(&page, link)).map(|link| (page.clone(), link)),
        );
    }
    assert_eq!(broken, []);
}

#[test]
fn a_broken_link_is_noticed() {
    let readme = files::workspace().join("README.md");
    assert!(leads_somewhere(&readme, "docs/checks.md#limits"));
    assert!(!leads_somewhere(&readme, "docs/checks.md#no-such-heading"));
    assert!(!leads_somewhere(&readme, "docs/no-such-page.md"));
}

#[test]
fn the_readme_leads_to_every_page() {
    let links = links(&text("README.md"));
    for page in files::find(&files::workspace().join("docs"), ".md") {
        let link = format!("docs/{}", page.file_name().unwrap().display());
        assert!(links.contains(&link), "the README has no link to {link}");
    }
}

#[test]
fn every_page_with_rust_is_a_doctest() {
    let crates = ["spirv-reflect", "tests", "examples"].map(|it| text(format!("{it}/src/lib.rs")));
    for page in pages().iter().filter(|page| !blocks(&text(page), "rust").is_empty()) {
        let include = format!("/{}\")]", page.file_name().unwrap().display());
        assert!(crates.iter().any(|root| root.contains(&include)), "{}", page.display());
    }
}

#[test]
fn the_shaders_shown_are_those_that_the_examples_include() {
    for (page, language) in [("docs/first-shader.md", "glsl"), ("docs/wgpu.md", "wgsl")] {
        let page = text(page);
        let (name, shader) = blocks(&page, language)[0].split_once('\n').unwrap();
        let file = text(name.replace("// ", "examples/"));
        assert!(file.ends_with(shader), "{name} is:\n{file}");
    }
}

/// `ui/readme.rs` is the README's program with an edited shader, and `ui` checks its `.stderr`.
#[test]
fn the_readme_shows_the_real_compile_error() {
    let readme = text("README.md");
    let without_include = |program: &str| {
        let lines = program.lines().filter(|line| !line.starts_with("include_shader!"));
        Vec::from_iter(lines.map(str::to_owned))
    };
    let case = text("tests/ui/readme.rs");
    assert_eq!(without_include(blocks(&readme, "rust")[0]), without_include(&case));

    let error = text("tests/ui/readme.stderr").replace("ui/readme.rs", "src/main.rs");
    let (before_note, _) = error.split_once("  |\n  = note").unwrap();
    assert_eq!(blocks(&readme, "text"), [before_note]);
}
