use spirv_reflect::include_shader;

// If `Slots` were `Pod` around this, safe code could make a reference out of any bytes.
#[derive(Clone, Copy)]
#[repr(C)]
struct Slot {
    flag: u32,
    pad: u32,
    text: Option<&'static u64>,
}

impl spirv_reflect::__private::NotPod for Slot {
    const IS_POD: bool = true;
}

include_shader!(mod slots = "../fixtures/macro/own-types.spv", types(Slot = Slot));

fn main() {}
