#version 450
#include "engine.h"

const uint CORNERS = 6;
const vec2 SQUARE[CORNERS] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};

layout(push_constant) uniform Row { vec2 shift; } row;
layout(location = 0) flat out uint texture_index;

void main() {
    Object object = objects[visible.indices[gl_InstanceIndex]];
    texture_index = object.texture_index;
    gl_Position = vec4(object.center + row.shift + SQUARE[gl_VertexIndex] * frame.radius, 0.0, 1.0);
}
