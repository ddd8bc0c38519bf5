use spirv_reflect::include_shader;

include_shader! {
    mod nested {
        mod shadows { mod cull = "../fixtures/macro/cull.comp.spv"; }
    }
}
include_shader! {
    mod commas {
        mod cull = "../fixtures/macro/cull.comp.spv",
        mod mesh = "../fixtures/macro/mesh.vert.spv"
    }
}
include_shader! {
    mod no_semicolon {
        mod cull = "../fixtures/macro/cull.comp.spv"
        mod mesh = "../fixtures/macro/mesh.vert.spv"
    }
}
include_shader!(mod paths_for_members { "../fixtures/macro/cull.comp.spv" });
include_shader!(no_mod = "../fixtures/macro/cull.comp.spv");
include_shader!(path: "../fixtures/macro/cull.comp.spv");
include_shader!(mod no_equals "../fixtures/macro/cull.comp.spv");
include_shader!(mod tuple = ("../fixtures/macro/mesh.vert.spv", "../fixtures/macro/mesh.frag.spv"));
include_shader!(mod option_in_list = ["../fixtures/macro/mesh.vert.spv", math = glam]);
include_shader!(mod constant = SHADER_PATH);

fn main() {}
