// glslc paint.comp -o paint.comp.spv
#version 450

layout(local_size_x = 8, local_size_y = 4) in;

layout(set = 0, binding = 0) readonly buffer Palette { vec4 colors[2]; } palette;

layout(set = 1, binding = 0, rgba8) writeonly uniform image2D checker;
layout(set = 1, binding = 1, rgba8) writeonly uniform image2D ramp;
layout(set = 1, binding = 2) writeonly buffer Glow { vec3 color; } glow;

layout(set = 2, binding = 0) uniform Brush {
    int cell;
    vec3 glow;
} brush;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    imageStore(checker, at, palette.colors[(at.x / brush.cell + at.y / brush.cell) % 2]);
    imageStore(ramp, at, vec4(at.x / 255.0));
    if (at == ivec2(0)) {
        glow.color = brush.glow;
    }
}
