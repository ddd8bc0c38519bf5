use spirv_reflect::include_shader;

include_shader!(mod faults = "../fixtures/sdl3/faults.spv");
include_shader!(mod dxil = "../fixtures/sdl3/faults.vs.dxil");
include_shader!(mod order = "../fixtures/sdl3/faults-order.dxil");
include_shader!(mod sampler = "../fixtures/sdl3/faults-sampler.dxil");
include_shader!(mod bytes = "../fixtures/sdl3/scene.vs.dxil", formats(texcoord3 = Unorm8x3));

fn main() {
    let _ = faults::Sdl3::WRONG_SET.slots.fog;
    let _ = faults::Sdl3::WRONG_ORDER;
    let _ = faults::Sdl3::GAP;
    let _ = faults::Sdl3::BORROWED_SAMPLER;
    let _ = faults::Sdl3::WRITABLE;
    let _ = faults::Sdl3::ARRAYED;
    let _ = faults::Sdl3::PUSHES;
    let _ = faults::Sdl3::TOO_MANY;
    let _ = faults::Sdl3::TOO_LARGE;
    let _ = dxil::Sdl3::SEMANTIC;
    let _ = order::Sdl3::WRONG_ORDER;
    let _ = sampler::Sdl3::LONE_SAMPLER;
    let _ = bytes::Sdl3::VS;
}
