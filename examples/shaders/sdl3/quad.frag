// glslc quad.frag -o quad.frag.spv
#version 450
#extension GL_EXT_samplerless_texture_functions : require

// Bindings 0, 1 and 2 are each slot 0, of three kinds.
layout(set = 2, binding = 0) uniform sampler2D checker;
layout(set = 2, binding = 1) uniform texture2D ramp;
layout(set = 2, binding = 2) readonly buffer Glow { vec3 color; } glow;

// A uniform slot may stay empty.
layout(set = 3, binding = 1) uniform Tone { float gain; } tone;

layout(location = 0) flat in vec3 surface;

layout(location = 0) out vec4 color;

void main() {
    vec3 lit = surface * texture(checker, gl_FragCoord.xy / 256.0).rgb * tone.gain;
    color = vec4(mix(lit, glow.color, texelFetch(ramp, ivec2(gl_FragCoord.xy), 0).r), 1.0);
}
