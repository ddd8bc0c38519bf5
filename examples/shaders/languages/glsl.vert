#version 450

layout(push_constant) uniform Placement {
    float scale;
    vec2 shift;
} placement;

layout(location = 0) in vec2 position;
layout(location = 1) in vec3 color;

layout(location = 0) out vec3 surface;
layout(location = 1) out vec3 place;

void main() {
    surface = color;
    place = vec3(position * placement.scale + placement.shift, 0.0);
    gl_Position = vec4(place, 1.0);
}
