enable f16;
alias Real = f32;
struct Camera { view: mat4x4f, tint: array<vec4f, 2> }
override scale: Real = 2.0;
override start = 1;
override half: f16 = 0.5h;
var<private> counter: i32 = start;
@group(0) @binding(0) var<uniform> camera: Camera;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;
fn scaled(x: f32) -> f32 { let y = x * scale; return y + f32(half); }
@vertex fn vs(@location(0) at: vec4f) -> @builtin(position) vec4f {
    return camera.view * at * scaled(f32(counter));
}
@fragment fn fs() -> @location(0) vec4f {
    var sum = camera.tint[1];
    if scale > 1 { sum += textureSample(image, linear, vec2(scale)); }
    return sum;
}
