#version 450

#include "fog.h"

layout(set = 0, binding = 0) uniform Fog {
    vec3 tint;
    vec3 wind;
    float density;
} fog;

layout(location = 0) in vec3 surface;
layout(location = 1) in vec3 place;

layout(location = 0) out vec4 color;

void main() {
    color = vec4(mix(surface, fog.tint, FOG_AMOUNT(fog, place)), 1.0);
}
