use spirv_reflect::{include_shader, init};

include_shader!(mod fog_frag = "../fixtures/macro/fog-added.frag.spv");
use fog_frag::{Fog, bindings::FOG};

fn main() -> Result<(), spirv_reflect::TooShort> {
    let bands = [0.1, 0.5, 0.9].into();
    let fog = init!(Fog { tint: [0.6; 3], wind: [1.0; 3], density: 0.2, bands });
    let mut mapped = [0; FOG.size() as usize];
    FOG.write(&mut mapped, &fog)?; // takes a `Fog` and nothing else
    assert_eq!((FOG.set, FOG.binding, mapped.len()), (0, 1, 80));
    Ok(())
}
