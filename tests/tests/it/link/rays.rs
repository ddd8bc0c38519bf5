//! Ray payloads, callable data and hit attributes.

use std::path::PathBuf;

use spirv_reflect_tests::{files, tools};

use crate::link::support::*;

const WORLD: &str = "layout(binding = 0) uniform accelerationStructureEXT world;";
const TRACE: &str = "traceRayEXT(world, 0, 255, 0, 0, 0, vec3(0), 0.0, vec3(1), 9.0, 0);";

fn ray(name: &str, declarations: &str, body: &str) -> Shader {
    let source = format!(
        "#version 460\n#extension GL_EXT_ray_tracing : require\n{declarations} void main() {{ {body} }}"
    );
    let stage = name.rsplit('.').next().unwrap();
    Shader::new(name, &tools::glslang(stage, &source, &["--target-env", "vulkan1.2"]))
}

fn sends(name: &str, members: &str) -> Shader {
    ray(
        name,
        &format!("{WORLD} layout(location = 0) rayPayloadEXT struct P {{ {members} }} p;"),
        TRACE,
    )
}

fn misses(members: &str) -> Shader {
    let payload = format!("struct Q {{ {members} }}; layout(location = 3) rayPayloadInEXT Q q;");
    ray("a.rmiss", &payload, "Q copy = q;")
}

#[test]
fn a_payload_that_nothing_sends_is_refused() {
    let shaders = ["rgen", "rmiss"].map(|it| fixture(&format!("link/ray-payload.{it}.spv")));
    let parts = ["ray payload", "`bounces` (uint) in ray-payload.rmiss", "`color` (vec3)"];
    assert_eq!(assert_refused(pipeline(&shaders.each_ref(), &[]), &parts).source, Some(1));
    // Its sender may be in another pipeline library.
    pipeline(&[&shaders[1]], &[]).unwrap();
}

#[test]
#[ignore = "needs glslang"]
fn a_payload_has_the_types_of_one_that_is_sent() {
    let generate = sends("a.rgen", "vec3 color; float near; float far[2];");
    pipeline(&[&generate, &misses("vec3 rgb; float a; float b[2];")], &[]).unwrap();
    for (members, difference) in [
        ("vec3 color; float near;", "member count 2"),
        ("vec3 color; int near; float far[2];", "`near` (int)"),
        ("vec3 color; float near; float far[3];", "`far` (float[3])"),
        ("float near; vec3 color; float far[2];", "`near` (float)"),
    ] {
        assert_refused(pipeline(&[&generate, &misses(members)], &[]), &[difference]);
    }
    let (shadow_ray, shadow) = (sends("a.rchit", "bool hidden;"), misses("bool hidden;"));
    assert!(pipeline(&[&generate, &shadow], &[]).is_err());
    pipeline(&[&generate, &shadow, &shadow_ray], &[]).unwrap();
}

#[test]
#[ignore = "needs glslang and SPIRV-Tools"]
fn members_of_one_type_may_not_swap_places() {
    let generate = sends("a.rgen", "float near; float far;");
    let swapped = misses("float far; float near;");
    assert_refused(pipeline(&[&generate, &swapped], &[]), &["`far` (float) in a.rmiss", "`near`"]);
    pipeline(&[&generate.stripped(), &misses("float near; float far;")], &[]).unwrap();
}

#[test]
#[ignore = "needs glslang"]
fn callable_data_is_checked_apart_from_payloads() {
    let payload = format!("{WORLD} layout(location = 0) rayPayloadEXT uint p;");
    let data = "layout(location = 0) callableDataEXT vec2 uv;";
    let generate = ray("a.rgen", &(payload + data), &format!("{TRACE} executeCallableEXT(0, 0);"));
    let callable =
        |ty| ray("a.rcall", &format!("layout(location = 0) callableDataInEXT {ty} x;"), "x += x;");
    pipeline(&[&generate, &callable("vec2")], &[]).unwrap();
    assert_refused(pipeline(&[&generate, &callable("uint")], &[]), &["`x` (uint)", "`uv` (vec2)"]);
}

#[test]
#[ignore = "needs glslang"]
fn hit_attributes_are_a_triangles_or_an_intersection_shaders() {
    let generate = sends("a.rgen", "bool hit;");
    let hit =
        |ty| ray("a.rchit", &format!("hitAttributeEXT {ty} at;"), &format!("{ty} copy = at;"));
    let sphere = ray(
        "a.rint",
        "hitAttributeEXT vec4 normal;",
        "normal = vec4(1); reportIntersectionEXT(1, 0);",
    );
    for triangle in ["vec2", "vec3"] {
        pipeline(&[&generate, &hit(triangle)], &[]).unwrap();
    }
    pipeline(&[&generate, &sphere, &hit("vec4"), &hit("vec2")], &[]).unwrap();
    assert_refused(pipeline(&[&generate, &hit("vec4")], &[]), &["`at` (vec4)", "triangle"]);
    assert_refused(pipeline(&[&generate, &sphere, &hit("uvec2")], &[]), &["(uvec2)", "`normal`"]);
}

#[test]
#[ignore = "needs glslang, DXC and Slang"]
fn payloads_are_compared_across_compilers() {
    let miss = |members| {
        format!(
            "struct P {{ {members} }}; [shader(\"miss\")] void main(inout P p) {{ p.color += 1; }}"
        )
    };
    let compilers: [fn(&str) -> Vec<u8>; 2] = [
        |source| tools::dxc("lib_6_3", source, &["-spirv", "-fspv-target-env=vulkan1.2"]),
        |source| tools::slangc("spirv", source, &[]),
    ];
    let bare = ray("a.rgen", &format!("{WORLD} layout(location = 0) rayPayloadEXT vec3 p;"), TRACE);
    let pair = sends("a.rgen", "vec3 color; bool hit;");
    for compile in compilers {
        let [one, two] = ["float3 color;", "float3 color; bool hit;"]
            .map(|members| Shader::new("miss.spv", &compile(&miss(members))));
        pipeline(&[&bare, &one], &[]).unwrap();
        pipeline(&[&pair, &two], &[]).unwrap();
        assert_refused(pipeline(&[&bare, &two], &[]), &["ray payload", "miss.spv"]);
        assert_refused(pipeline(&[&pair, &one], &[]), &["ray payload", "miss.spv"]);
    }
}

#[test]
#[ignore = "needs DXC"]
fn the_shaders_of_a_dxil_hit_group_agree_in_size() {
    let library = |group: &str, any_hit: &str| {
        let source = format!(
            "struct Small {{ float2 a; }}; struct Large {{ float4 a; }}; {group}
             [shader(\"closesthit\")] void shade(inout Small p, Small at) {{ p.a = at.a; }}
             [shader(\"anyhit\")] void cut({any_hit}) {{ p.a.x = at.a.x; }}"
        );
        Shader::new("hits.dxil", &tools::dxc("lib_6_3", &source, &[]))
    };
    let procedural = r#"ProceduralPrimitiveHitGroup leaves = { "cut", "shade", "elsewhere" };"#;
    alone(&library(procedural, "inout Small p, Small at"), &[]).unwrap();
    for (parameters, what) in
        [("inout Large p, Small at", "ray payload"), ("inout Small p, Large at", "hit attribute")]
    {
        let parts = ["`leaves`", what, "`cut` (16 bytes)", "`shade` (8 bytes)"];
        assert_refused(alone(&library(procedural, parameters), &[]), &parts);
    }
    let triangles = r#"TriangleHitGroup leaves = { "cut", "" };"#;
    for group in [triangles, r#"[shader("raygeneration")] void start() {}"#] {
        let shader = library(group, "inout Small p, Large at");
        assert_refused(pipeline(&[&shader], &[]), &["`cut` (16 bytes)", "triangle"]);
    }
}

/// DXC states the size of what is received, so a struct that is both sent and received judges how
/// we measure what is sent.
#[test]
#[ignore = "needs DXC"]
fn a_dxil_shader_receives_a_size_that_is_sent() {
    let structs = "struct Inner { half h; float f; half g; };
        struct A { float3 color; bool hit; min16float fog; };
        struct B { float a; double3 d; half3 h; };
        struct C { half3x3 m; Inner inner[2]; half last; };
        struct D { row_major float3x4 m; bool2 b; uint64_t id; min16uint n; };
        struct E { float4 e; };
        struct F { min16float3 a; min16uint2 b[3]; bool3x3 c; min16float2x3 d; };";
    let generate = |ty: &str| {
        format!(
            "RaytracingAccelerationStructure world : register(t0);
             [shader(\"raygeneration\")] void start() {{
                 RayDesc ray = (RayDesc)0; {ty} p = ({ty})0; Inner i = (Inner)0;
                 TraceRay(world, 0, 255, 0, 0, 0, ray, p); CallShader(0, i);
             }}
             [shader(\"intersection\")] void sphere() {{ ReportHit(1, 0, (A)0); }}"
        )
    };
    let receivers = |payload: &str, data: &str, attributes: &str| {
        format!(
            "[shader(\"closesthit\")] void shade(inout {payload} p, {attributes} at) {{}}
             [shader(\"callable\")] void light(inout {data} data) {{}}"
        )
    };
    for args in [&[][..], &["-enable-16bit-types"]] {
        let library = |name, code: String| {
            Shader::new(name, &tools::dxc("lib_6_3", &format!("{structs} {code}"), args))
        };
        for ty in ["A", "B", "C", "D", "F"] {
            let whole = library("all.dxil", generate(ty) + &receivers(ty, "Inner", "A"));
            pipeline(&[&whole], &[]).unwrap();
        }
        let sender = library("start.dxil", generate("A"));
        for (code, parts) in [
            (receivers("E", "Inner", "A"), ["ray payload", "`shade` (16 bytes)", "(20 bytes)"]),
            (receivers("A", "E", "A"), ["callable", "`light` (16 bytes)", "(12 bytes)"]),
            (receivers("A", "Inner", "E"), ["hit attribute", "`shade` (16 bytes)", "(20 bytes)"]),
        ] {
            assert_refused(pipeline(&[&sender, &library("hit.dxil", code)], &[]), &parts);
        }
    }
}

/// The host gave Direct3D the old sizes as its maxima.
#[test]
#[ignore = "needs DXC"]
fn a_grown_dxil_payload_is_not_reloaded() {
    let sender = "RaytracingAccelerationStructure world : register(t0);
        [shader(\"raygeneration\")] void start() {
            RayDesc ray = (RayDesc)0; P p = (P)0; TraceRay(world, 0, 255, 0, 0, 0, ray, p);
        }";
    let receiver = "[shader(\"closesthit\")] void shade(inout P p, A at) {}";
    let grown = |code: &str, payload: u32, attributes: u32| {
        let [old, new] = [(3, 2), (payload, attributes)].map(|(p, a)| {
            let source = format!("struct P {{ float{p} p; }}; struct A {{ float{a} a; }}; {code}");
            Shader::new("a.dxil", &tools::dxc("lib_6_3", &source, &[]))
        });
        reload(&[&old], &[], &[&new]).err().unwrap_or_default()
    };
    assert_eq!(grown(receiver, 4, 2), ["shade changed its ray payload's size from 12 to 16 bytes"]);
    assert_eq!(
        grown(receiver, 3, 3),
        ["shade changed its hit attributes' size from 8 to 12 bytes"]
    );
    assert_eq!(grown(sender, 4, 2), ["a.dxil changed its ray payload's size from 12 to 16 bytes"]);
    assert_eq!(grown(&format!("{sender} {receiver}"), 2, 2), [""; 0]);
}

#[test]
#[ignore = "needs the corpus"]
fn every_ray_tracing_example_links() {
    let generators = files::find(&files::corpus().join("spirv/vulkan-examples"), ".rgen.spv");
    for folder in generators.iter().filter_map(|path| path.parent()) {
        let paths: Vec<PathBuf> = files::find(folder, ".spv");
        let shaders = Vec::from_iter(paths.iter().map(|path| file(path)));
        if let Err(errors) = pipeline(&Vec::from_iter(&shaders), &[]) {
            panic!("{}: {errors}", folder.display());
        }
    }
    assert!(generators.len() > 20, "{}", generators.len());
}
