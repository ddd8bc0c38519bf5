#version 450
#define VISIBLE_ACCESS
#include "engine.h"

layout(local_size_x = 64) in;
layout(push_constant) uniform Cull { float reach; } cull;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < objects.length() && abs(objects[index].center.x) < cull.reach) {
        visible.indices[atomicAdd(visible.draw.instance_count, 1)] = index;
    }
}
