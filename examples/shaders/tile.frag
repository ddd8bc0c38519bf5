// glslc tile.frag -o tile.frag.spv
#version 450

layout(set = 1, binding = 1) uniform sampler2D pattern;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 tint;

layout(location = 0) out vec4 color;

void main() {
    color = vec4(texture(pattern, uv).rgb * tint, 1.0);
}
