//! The list of the files that a compiler read.

use std::ffi::OsString;
use std::path::PathBuf;

use spirv_reflect_core::compile::{Escaping, prerequisites};

/// The input is read as a rule. Then its lines are written into rules as paths, and must come back.
pub fn make_rule(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let [escaped, plain] = [Escaping::Make, Escaping::None].map(|it| prerequisites(&text, it));
    for paths in [&escaped, &plain].into_iter().flatten() {
        assert!(!paths.is_empty() && paths.iter().all(|path| !path.as_os_str().is_empty()));
        assert!(paths.iter().map(|path| path.as_os_str().len()).sum::<usize>() < text.len());
    }
    assert!(plain.iter().flatten().all(|path| path.is_absolute()));

    let lines = text.split(['\n', '\r']).filter(|line| !line.is_empty());
    assert_round_trip(lines.clone().map(str::to_owned).collect(), Escaping::Make);
    // Without escapes, these cannot be told from the start of another path or the end of a line.
    let lines = lines.filter(|line| !line.contains(" /") && !line.contains(['\\', ':']));
    let root = if cfg!(windows) { "C:/" } else { "/" };
    assert_round_trip(lines.map(|it| format!("{root}{}", it.trim_end())).collect(), Escaping::None);
    escaped.is_some()
}

fn assert_round_trip(paths: Vec<String>, escaping: Escaping) {
    let written = paths.iter().map(|path| match escaping {
        Escaping::Make => escape(path),
        Escaping::None => path.clone(),
    });
    let written: Vec<_> = written.collect();
    let paths: Vec<_> = paths.iter().map(OsString::from).collect();
    for (gap, end) in [(" ", "\n"), (" \\\n ", "\n"), (" \\\r\n ", "\r\n")] {
        let rule = format!("shader.out: {}{end}", written.join(gap));
        let read = prerequisites(&rule, escaping).unwrap_or_default();
        let read: Vec<_> = read.into_iter().map(PathBuf::into_os_string).collect();
        assert_eq!(read, paths, "{rule:?}");
    }
}

fn escape(path: &str) -> String {
    let mut escaped = String::new();
    for c in path.chars() {
        match c {
            ' ' | '#' | ':' | '[' | ']' | '\\' => escaped.push('\\'),
            '$' => escaped.push('$'),
            _ => {}
        }
        escaped.push(c);
    }
    escaped
}
