//! The tables in `docs/checks.md` against the code.

use spirv_reflect::validate::Rule;
use spirv_reflect_tests::files;

fn text(path: &str) -> String {
    String::from_utf8(files::read(&files::workspace().join(path))).unwrap()
}

/// The cells of each row that starts with code, in the section with this heading.
fn table(heading: &str) -> Vec<Vec<String>> {
    let manual = text("docs/checks.md");
    let section = manual.split("\n## ").find(|it| it.starts_with(heading)).unwrap();
    let cells = |row: &str| {
        row.split('|').skip(1).map(|cell| cell.trim().replace(['`', ','], "")).collect()
    };
    section.lines().filter(|line| line.starts_with("| `")).map(cells).collect()
}

/// The forms that `limits.rs` uses: `N`, `N << M` and `(N << M) - K`.
fn evaluate(expression: &str) -> u64 {
    if let Some((left, right)) = expression.split_once(" - ") {
        evaluate(left) - evaluate(right)
    } else if let Some((left, right)) = expression.split_once(" << ") {
        evaluate(left) << evaluate(right)
    } else {
        expression.replace(['_', '(', ')', ';'], "").parse().unwrap()
    }
}

#[test]
fn the_limits_are_those_of_the_code() {
    let code = text("spirv-reflect-core/src/vocabulary/limits.rs");
    let constants =
        code.lines().filter_map(|line| line.strip_prefix("pub const ")?.split_once(':'));
    let mut in_code: Vec<_> = constants
        .map(|(name, rest)| (name.to_owned(), evaluate(rest.split_once(" = ").unwrap().1)))
        .collect();
    let mut in_manual: Vec<_> =
        table("Limits").iter().map(|row| (row[0].clone(), row[1].parse().unwrap())).collect();
    in_code.sort();
    in_manual.sort();
    assert_eq!(in_manual, in_code);
}

#[test]
fn the_rules_are_those_of_the_code() {
    let short = |rule: Rule| rule.vuid().unwrap_or_default().replace("VUID-StandaloneSpirv-", "");
    let in_code: Vec<_> =
        Rule::ALL.iter().map(|&rule| (format!("{rule:?}"), short(rule))).collect();
    let in_manual: Vec<_> =
        table("Checking").iter().map(|row| (row[0].clone(), row[2].clone())).collect();
    assert_eq!(in_manual, in_code);
}
