// What every pass may bind.
#extension GL_EXT_nonuniform_qualifier : require

#ifndef VISIBLE_ACCESS
#define VISIBLE_ACCESS readonly
#endif

struct Object {
    vec2 center;
    uint texture_index;
};

// VkDrawIndirectCommand
struct DrawCommand {
    uint vertex_count;
    uint instance_count;
    uint first_vertex;
    uint first_instance;
};

layout(set = 0, binding = 0) uniform Frame {
    float radius;
    vec3 light;
} frame;

layout(set = 0, binding = 1) readonly buffer Objects { Object objects[]; };

layout(set = 0, binding = 2) VISIBLE_ACCESS buffer Visible {
    DrawCommand draw;
    uint indices[];
} visible;

layout(set = 0, binding = 3) uniform sampler nearest;
layout(set = 0, binding = 4) uniform texture2D textures[];
