// glslc --target-env=vulkan1.2 rays.rchit -o rays.rchit.spv
#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

layout(buffer_reference) readonly buffer Corner {
    vec3 color;
};

layout(shaderRecordEXT) buffer Surface {
    float brightness;
    uint64_t corners;
} surface;

layout(location = 0) rayPayloadInEXT vec3 color;
hitAttributeEXT vec2 hit;

void main() {
    vec3 weights = vec3(1.0 - hit.x - hit.y, hit);
    color = vec3(0);
    for (uint i = 0; i < 3; i++) {
        color += Corner(surface.corners)[i].color * weights[i] * surface.brightness;
    }
}
