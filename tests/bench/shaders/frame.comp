#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_16bit_storage : require

layout(local_size_x = 1) in;

struct Particle {
    vec3 position;
    vec3 velocity;
    float mass;
    vec2 uv;
};

layout(set = 0, binding = 0) uniform Camera {
    mat4 view;
    mat4 projection;
    mat3 normal;
    vec3 eye;
    vec3 sun;
    float exposure;
} camera;

layout(set = 0, binding = 1) buffer Points { vec3 points[]; };
layout(set = 0, binding = 2) buffer Particles { Particle particles[]; };
layout(set = 0, binding = 3) buffer Curve { float16_t samples[32]; } curve;

void main() {
    points[0] = camera.eye * particles[0].mass * float(curve.samples[0]);
}
