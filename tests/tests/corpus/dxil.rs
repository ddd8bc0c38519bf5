//! `NAME.dxil` against `NAME.dxil.txt`.

use spirv_reflect::Module;
use spirv_reflect_tests::files;
use spirv_reflect_tests::listing::Comparison;

/// Reading a module decodes each of its function bodies to the end and resolves every operand.
#[test]
#[ignore = "needs the corpus"]
fn every_fact_agrees() {
    let listings = files::find(&files::corpus(), ".dxil.txt");
    let (mut comparison, mut faults) = (Comparison::default(), Vec::new());
    for path in &listings {
        match Module::from_bytes(&files::read(&path.with_extension(""))) {
            Ok(module) => comparison.add(&module, &String::from_utf8_lossy(&files::read(path))),
            Err(error) => comparison.differences.push(error.to_string()),
        }
        faults
            .extend(comparison.differences.drain(..).map(|it| format!("{}: {it}", path.display())));
    }
    assert!(faults.is_empty(), "{}\n{} facts differ", faults.join("\n"), faults.len());
    let Comparison { bindings, buffers, members, signature_rows, .. } = comparison;
    crate::report(&format!(
        "DXIL: compared {bindings} bindings, {buffers} buffers, {members} members and \
         {signature_rows} signature rows in {} modules",
        listings.len()
    ));
}
