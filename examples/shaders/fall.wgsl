struct Tick { seconds: f32, gravity: vec3f }
struct Particle { position: vec3f, velocity: vec3f }

@group(0) @binding(0) var<uniform> tick: Tick;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&particles) {
        particles[id.x].velocity += tick.gravity * tick.seconds;
        particles[id.x].position += particles[id.x].velocity * tick.seconds;
    }
}
