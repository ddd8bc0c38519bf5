//! Reordering declarations, files or members of a group renames nothing.

use std::collections::BTreeSet;

use fastrand::Rng;
use quote::ToTokens;
use spirv_reflect_tests::tools;
use syn::Item;

use crate::args::Arguments;
use crate::{emit, host, load};

const SEEDS: u64 = 4;

/// Writes the files of one shader in a random order, and gives the macro's arguments.
type Maker = fn(&mut Rng, &dyn Fn(&str, Vec<u8>) -> String) -> String;

fn shuffled<T: AsRef<str>, const N: usize>(
    random: &mut Rng,
    mut parts: [T; N],
    joint: &str,
) -> String {
    random.shuffle(&mut parts);
    parts.each_ref().map(AsRef::as_ref).join(joint)
}

/// Generic, nameless and like-named structs. The compiler numbers the bindings as they come.
fn hlsl(random: &mut Rng, generic: &str) -> String {
    let members = [
        "Pair<float4> weights;",
        "Pair<int4> counts;",
        "Pair<Pair<float4> > ranges;",
        "Pair<Pair<int4> > spans;",
        "sky::Sun dawn;",
        "sea::Sun dusk;",
        "struct { float4 phase; } moon;",
        "struct { float4 glow; } star, comet;",
    ];
    let resources = [
        &format!("cbuffer Scene {{ {} }};", shuffled(random, members, " ")),
        "StructuredBuffer<Pair<uint4> > ids;",
        "ConstantBuffer<Pair<float4x4> > eyes;",
        "RWStructuredBuffer<float4> result;",
    ];
    format!(
        "{generic} {{ T a; T b; }};
         namespace sky {{ struct Sun {{ float4 direction; }}; }}
         namespace sea {{ struct Sun {{ float4 glare; }}; }}
         {}
         [numthreads(1, 1, 1)] void main() {{ result[0] = weights.a + ids[0].a + eyes.a[0]; }}",
        shuffled(random, resources, "\n")
    )
}

const MAKERS: [Maker; 5] = [
    |random, write| {
        let source = hlsl(random, "template <typename T> struct Pair");
        format!(
            "mod m = {}",
            write("dxc.spv", tools::dxc("cs_6_0", &source, &["-spirv", "-HV", "2021"]))
        )
    },
    |random, write| {
        let source = hlsl(random, "struct Pair<T>");
        let code = tools::slangc("spirv", &source, &["-entry", "main", "-stage", "compute"]);
        format!("mod m = {}", write("slang.spv", code))
    },
    // Views of one slot, without names.
    |random, write| {
        let views = [
            "layout(binding = 0) buffer A { float a[]; };",
            "layout(binding = 0) buffer B { uint b[]; };",
            "layout(binding = 0) buffer C { vec2 c; uint d; };",
            "layout(binding = 0) buffer D { vec2 e; float f; vec4 g; };",
            "layout(binding = 1) uniform texture2D flat_image;",
            "layout(binding = 1) uniform textureCube cube;",
            "layout(binding = 1) uniform sampler filtering;",
        ];
        let source = format!("#version 460\n{} void main() {{}}", shuffled(random, views, "\n"));
        format!("mod m = {}", write("views.spv", tools::glslang("comp", &source, &["-g0"])))
    },
    // Shader records and entry points, from files whose names begin alike.
    |random, write| {
        let records =
            [("hit.glass.rchit", "float"), ("hit.wood.rchit", "vec2"), ("sky.rmiss", "vec3")];
        let files = records.map(|(name, ty)| {
            let member = &name[..name.len() - 6].replace('.', "_");
            let source = format!(
                "#version 460\n#extension GL_EXT_ray_tracing : require
                 layout(shaderRecordEXT) buffer Record {{ {ty} {member}; }}; void main() {{}}"
            );
            let code =
                tools::glslang(&name[name.len() - 5..], &source, &["--target-env", "vulkan1.2"]);
            write(&format!("{name}.spv"), code)
        });
        format!("mod m = [{}]", shuffled(random, files, ", "))
    },
    // Members of a group, of which two agree on a block.
    |random, write| {
        let members = [("ant", "vec4 a"), ("bee", "vec4 a"), ("cat", "mat4 b")].map(|(name, member)| {
            let source = format!("#version 460\nlayout(binding = 0) uniform Ubo {{ {member}; }}; void main() {{}}");
            format!("mod {name} = {};", write(&format!("{name}.spv"), tools::glslang("comp", &source, &[])))
        });
        format!("mod m {{ {} }}", shuffled(random, members, " "))
    },
];

/// Each field, alias and constant with its type.
fn add_names(items: &[Item], path: &str, found: &mut BTreeSet<String>) {
    for item in items {
        match item {
            Item::Mod(it) => {
                let path = format!("{path}{}::", it.ident);
                it.content.iter().for_each(|(_, items)| add_names(items, &path, found));
            }
            Item::Struct(it) => found.extend(it.fields.iter().filter_map(|field| {
                let (name, ty) = (field.ident.as_ref()?.to_string(), field.ty.to_token_stream());
                (!name.starts_with("_pad")).then(|| format!("{path}{}.{name}: {ty}", it.ident))
            })),
            Item::Use(it) => _ = found.insert(format!("{path}{}", it.tree.to_token_stream())),
            Item::Const(it) if !it.ident.to_string().starts_with('_') => {
                found.insert(format!("{path}{}: {}", it.ident, it.ty.to_token_stream()));
            }
            _ => {}
        }
    }
}

fn names(make: Maker, seed: u64) -> BTreeSet<String> {
    let folder = tempfile::tempdir().unwrap();
    let arguments = make(&mut Rng::with_seed(seed), &|name, code| {
        let path = folder.path().join(name);
        std::fs::write(&path, code).unwrap();
        format!("{path:?}")
    });
    let Arguments { mut request, syntax, .. } =
        syn::parse_str(&format!("facade {arguments}")).unwrap();
    let refused = |problems: Vec<crate::request::Problem>| problems[0].message.clone();
    let files =
        load::files(&mut request, &|_| None, &mut Default::default()).map_err(refused).unwrap();
    let plan = host::plan(&request, &files, &Default::default()).map_err(refused).unwrap();
    let module: syn::File = syn::parse2(emit::module(&plan, &syntax)).unwrap();
    let mut found = BTreeSet::new();
    add_names(&module.items, "", &mut found);
    found
}

#[test]
#[ignore = "needs glslang, DXC and Slang"]
fn reordering_renames_nothing() {
    for make in MAKERS {
        let first = names(make, 0);
        println!("{first:#?}");
        assert!(first.iter().any(|name| name.contains('.')), "no field was found");
        for seed in 1..SEEDS {
            let other = names(make, seed);
            let renamed = Vec::from_iter(other.symmetric_difference(&first));
            assert!(renamed.is_empty(), "seed {seed}: {renamed:#?}");
        }
    }
}
