#version 450
#pragma shader_stage(compute)
#include "a.h"
#define TILE 16
#define GAIN (-0.5e+1f)
#ifdef WIDE
const highp uint LIGHTS = 0xffu, SHADOWS = max(LIGHTS, 3);
#else
const float WEIGHTS[2] = { 1.0, 2.0 };
#endif
layout(set = 0, binding = 1) uniform Fog {
    // Above.
    vec3 tint; /* beside */
    float near, far[2]; ///< second
} fog;
layout(local_size_x = TILE) in;
void main() { const int LOCAL = 2; }
