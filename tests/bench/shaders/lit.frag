#version 450

#include "common.glsl"

const float BIAS = NUMBER.0 / 1000.0;

layout(set = 1, binding = 0) uniform MaterialNUMBER {
    vec4 tint;
    float shine;
} material;
layout(set = 1, binding = 1) uniform sampler2D albedo;

layout(location = 0) in vec3 place;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(location = 0) out vec4 color;

void main() {
    vec3 sum = vec3(BIAS);
    for (uint index = 0; index < frame.light_count; index++) {
        sum += shade(frame.lights[index], place, normalize(normal), material.shine);
    }
    color = texture(albedo, uv) * material.tint * vec4(sum, 1.0);
}
