// compile: glslang -V fog.frag -o fog.frag.spv
#version 450

layout(set = 0, binding = 1) uniform Fog {
    vec3 tint;
    vec3 wind;
    float density;
    float bands[3];
} fog;

layout(location = 0) out vec4 color;

void main() {
    color = vec4(fog.tint + fog.wind, fog.density * fog.bands[1]);
}
