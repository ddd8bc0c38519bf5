// glslc triangle.frag -o triangle.frag.spv
#version 450

layout(set = 0, binding = 0) uniform Fog {
    vec3 tint;
    vec3 wind;
    float density;
} fog;

layout(location = 0) in vec3 surface;
layout(location = 1) in vec3 place;

layout(location = 0) out vec4 color;

void main() {
    float amount = clamp(fog.density + dot(fog.wind, place), 0.0, 1.0);
    color = vec4(mix(surface, fog.tint, amount), 1.0);
}
