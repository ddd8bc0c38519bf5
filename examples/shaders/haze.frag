// glslc haze.frag -o haze.frag.spv
#version 450

layout(set = 0, binding = 0) uniform Fog {
    vec3 tint;
    vec3 wind;
    float density;
} fog;

layout(location = 0) in vec2 uv;

layout(location = 0) out vec4 color;

void main() {
    float amount = fog.density + dot(fog.wind.xy, uv - 0.5);
    color = vec4(fog.tint * amount, 1.0);
}
