// glslc tile.vert -o tile.vert.spv
#version 450

layout(set = 0, binding = 0) uniform Frame {
    mat4 view_projection;
    vec3 zenith;
    vec3 horizon;
} frame;

layout(set = 1, binding = 0) uniform Row {
    mat4 model;
    float brightness;
} row;

layout(location = 0) in vec2 corner;
layout(location = 1) in vec2 center;
layout(location = 2) in vec4 paint;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 tint;

void main() {
    uv = corner + 0.5;
    tint = paint.rgb * row.brightness;
    gl_Position = frame.view_projection * row.model * vec4(center + corner, 0.0, 1.0);
}
