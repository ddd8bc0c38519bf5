const CORNERS = 3;

struct Fog {
    tint: vec3f,
    wind: vec3f,
    density: f32,
}

struct Placement {
    scale: f32,
    shift: vec2f,
}

@group(0) @binding(0) var<uniform> fog: Fog;
var<immediate> placement: Placement;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) surface: vec3f,
    @location(1) place: vec3f,
}

@vertex
fn vertex(@location(0) position: vec2f, @location(1) color: vec3f) -> Corner {
    let place = position * placement.scale + placement.shift;
    // In WGSL, y points up on every API.
    return Corner(vec4(place.x, -place.y, 0, 1), color, vec3(place, 0));
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let amount = saturate(fog.density + dot(fog.wind, corner.place));
    return vec4(mix(corner.surface, fog.tint, amount), 1);
}
