//! Every fixture against DXC's listing of it.

use spirv_reflect_tests::listing::Comparison;

use crate::dxil::{bytes, cases, module};

fn compare(name: &str, edit: impl Fn(String) -> String) -> Comparison {
    let listing = String::from_utf8(bytes(&format!("{name}.dxil.txt"))).unwrap();
    let mut comparison = Comparison::default();
    comparison.add(&module(name), &edit(listing));
    comparison
}

#[test]
fn every_fixture_agrees_with_its_listing() {
    let differences: Vec<_> = (cases().iter())
        .flat_map(|name| {
            let differences = compare(name, |listing| listing).differences;
            differences.into_iter().map(move |difference| format!("{name}: {difference}"))
        })
        .collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn an_altered_listing_disagrees() {
    for (name, from, to) in [
        ("cb_packing", "Offset:  116", "Offset:  128"),
        ("cb_packing", "Size:   364", "Size:   368"),
        ("cb_packing", "int2 ints", "uint2 ints"),
        ("cb_packing", "rows[2]", "rows[3]"),
        ("cb_packing", "after_v3", "after_v4"),
        ("cb_packing", "(8,4,2)", "(8,4,1)"),
        ("cb_packing", "Compute Shader", "Mesh Shader"),
        ("cb_packing.strip_reflect", "[364 x i8]", "[368 x i8]"),
        ("cb_structs", "struct.Outer", "struct.Other"),
        ("cb_structs", "lights[3]", "lights[4]"),
        ("cb_matrices", "row_major float2x3", "column_major float2x3"),
        ("cb_matrices", "float3x4 r34", "float4x3 r34"),
        ("structured", "r/w+cnt", "r/w"),
        ("structured", "Size:   124", "Size:   128"),
        ("resources", "t10,space1", "t10,space2"),
        ("resources", "space101unbounded", "space101 1"),
        ("resources", "cubearray", "cube"),
        ("signatures.ps", "1     zw        1", "1     zw        2"),
        ("signatures.ps", "1     zw ", "1     yz "),
        ("signatures.ps", "TARGET    uint", "TARGET     int"),
        ("signatures.ps", "FFACE", "NONE"),
        ("signatures.ps", "noperspective centroid", "centroid"),
        ("signatures.ps", "POS   float       ", "POS   float   xyzw"),
        (
            "signatures.ps",
            "; SV_Depth                 0    N/A   oDepth    DEPTH   float    YES\n",
            "",
        ),
    ] {
        let comparison = compare(name, |listing| {
            assert!(listing.contains(from), "{name} lacks `{from}`");
            listing.replace(from, to)
        });
        assert!(!comparison.differences.is_empty(), "{name}: `{from}` as `{to}` went unseen");
    }
}
