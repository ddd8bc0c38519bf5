// glslc particles.comp -o particles.comp.spv
#version 450

layout(local_size_x = 32, local_size_x_id = 0) in;
layout(constant_id = 1) const uint STEPS = 1;

struct Particle {
    vec3 position;
    vec3 velocity;
    uint age;
};

layout(set = 0, binding = 0) buffer Swarm {
    vec3 gravity;
    float time_step;
    uint moved;
    Particle particles[];
} swarm;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= swarm.particles.length()) {
        return;
    }
    Particle particle = swarm.particles[index];
    for (uint step = 0; step < STEPS; step++) {
        particle.velocity += swarm.gravity * swarm.time_step;
        particle.position += particle.velocity * swarm.time_step;
        particle.age++;
    }
    swarm.particles[index] = particle;
    atomicAdd(swarm.moved, 1);
}
