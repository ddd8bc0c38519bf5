// glslc sky.frag -o sky.frag.spv
#version 450

layout(set = 0, binding = 0) uniform Frame {
    mat4 view_projection;
    vec3 zenith;
    vec3 horizon;
} frame;

layout(location = 0) in vec2 uv;

layout(location = 0) out vec4 color;

void main() {
    color = vec4(mix(frame.zenith, frame.horizon, uv.y), 1.0);
}
