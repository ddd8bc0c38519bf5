//! Damaged containers give a model that can be walked and linked, or an error with a place in the file.

use spirv_reflect::link::Unit;
use spirv_reflect::{Group, Module, Source, Type, TypeKind};

use crate::dxil::writer::part;
use crate::dxil::{bytes, cases};

fn walk(module: &Module) {
    let mut pending: Vec<Type<'_>> = module.variables().map(|variable| variable.ty()).collect();
    while let Some(ty) = pending.pop() {
        pending.extend(ty.members().map(|member| member.ty()));
        if let TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. } = ty.kind()
        {
            pending.push(module.ty(element));
        }
    }
    let sources = &[Source { name: "mutant", module }];
    if let Err(errors) = Group::link(&[Unit { sources, pipeline: false, settings: &[] }], &[]) {
        assert!(!errors.to_string().is_empty());
    }
    let info = module.dxil().unwrap();
    assert_eq!(info.entry_points().len(), module.entry_points().len());
    for entry in module.entry_points() {
        assert!(entry.variables().is_sorted_by_key(|(variable, _)| variable.index()));
        for varying in
            entry.input_varyings().unwrap().iter().chain(&entry.output_varyings().unwrap())
        {
            assert!(info.signature_row(varying.variable).is_some());
        }
    }
}

/// `DXIL_MUTATIONS` sets the number for each fixture, for a longer run.
#[test]
fn seeded_mutations() {
    let rounds = std::env::var("DXIL_MUTATIONS").map_or(60, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(0xd711);
    let (mut read, mut refused) = (0, 0);
    for name in cases() {
        let original = bytes(&format!("{name}.dxil"));
        let parts = ["DXIL", "DXIL", "STAT", "STAT", "RTS0", "RDAT", "PSV0", "ISG1"]
            .iter()
            .filter_map(|name| part(&original, name));
        let mut ranges: Vec<_> = parts.map(|(payload, at)| at..at + payload.len()).collect();
        ranges.push(4..96);
        for _ in 0..rounds {
            let mut bytes = original.clone();
            let range = ranges[random.usize(..ranges.len())].clone();
            for _ in 0..random.usize(1..4) {
                let byte = &mut bytes[random.usize(range.clone())];
                *byte = [*byte ^ 1 << random.u8(..8), random.u8(..), 0xff][random.usize(..5) % 3];
            }
            match Module::from_bytes(&bytes) {
                Ok(module) => {
                    walk(&module);
                    read += 1;
                }
                Err(error) => {
                    assert!(error.offset() <= bytes.len(), "{name}: {error}");
                    refused += 1;
                }
            }
        }
    }
    println!("{read} read, {refused} refused");
    assert!(read > 0 && refused > 0);
}
