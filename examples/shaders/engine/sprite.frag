#version 450
#include "engine.h"

layout(location = 0) flat in uint texture_index;
layout(location = 0) out vec4 color;

void main() {
    color = texture(nonuniformEXT(sampler2D(textures[texture_index], nearest)), vec2(0.5));
#ifdef LIT
    color.rgb *= frame.light;
#endif
}
