//! Fills the structs of two shaders, writes them as one would into mapped memory, and shows where
//! each member landed. It needs no GPU.

use std::mem::offset_of;

use spirv_reflect::{include_shader, init};

include_shader!(mod tri = ["shaders/triangle.vert.spv", "shaders/triangle.frag.spv"]);

/// Prints each member's place, and the floats that `bytes` holds there.
macro_rules! show {
    ($bytes:expr, $value:ident: $ty:ty { $($member:ident),* }) => {$(
        let start = offset_of!($ty, $member);
        let end = start + size_of_val(&$value.$member);
        let floats: Vec<f32> = spirv_reflect::bytemuck::pod_collect_to_vec(&$bytes[start..end]);
        println!("  {:<8} bytes {start:>2}..{end:<2} = {floats:?}", stringify!($member));
    )*};
}

fn main() -> Result<(), spirv_reflect::TooShort> {
    // Every member must be named, and the padding cannot be.
    let fog = init!(tri::Fog { tint: [0.9, 0.9, 1.0], wind: [0.5, 0.25, 0.0], density: 0.2 });
    let binding = tri::bindings::FOG;
    let mut mapped = vec![0; binding.size() as usize];
    binding.write(&mut mapped, &fog)?;
    println!("Fog: set {}, binding {}, {} bytes", binding.set, binding.binding, mapped.len());
    show!(mapped, fog: tri::Fog { tint, wind, density });

    let placement = init!(tri::Placement { scale: 0.75, shift: [0.125, -0.0625] });
    let push = tri::push_constants::PLACEMENT;
    println!("Placement: push constants at {}, {} bytes", push.offset, push.size);
    show!(push.bytes(&placement), placement: tri::Placement { scale, shift });

    println!("Vertex: {} bytes", tri::vertex::Vertex::STRIDE);
    for attribute in tri::vertex::Vertex::ATTRIBUTES {
        let spirv_reflect::vocabulary::VertexAttribute { location, offset, format, .. } = attribute;
        println!("  location {location} at byte {offset}: {format}");
    }
    Ok(())
}
