// glslc quad.vert -o quad.vert.spv
#version 450

layout(set = 1, binding = 0) uniform Placement {
    float height;
    vec2 shift;
} placement;

layout(location = 0) in vec2 corner;
layout(location = 1) in float column;
layout(location = 2) in vec4 paint;

layout(location = 0) flat out vec3 surface;

void main() {
    surface = paint.rgb;
    gl_Position = vec4(vec2(corner.x + column, corner.y * placement.height) + placement.shift, 0.0, 1.0);
}
