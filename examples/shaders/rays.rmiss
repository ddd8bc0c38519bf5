// glslc --target-env=vulkan1.2 rays.rmiss -o rays.rmiss.spv
#version 460
#extension GL_EXT_ray_tracing : require

layout(shaderRecordEXT) buffer Sky {
    vec3 top;
    vec3 bottom;
} sky;

layout(location = 0) rayPayloadInEXT vec3 color;

void main() {
    color = mix(sky.top, sky.bottom, (gl_WorldRayOriginEXT.y + 1.0) / 2.0);
}
