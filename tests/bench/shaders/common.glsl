const uint MAX_LIGHTS = 8;
const float PI = 3.14159265;

struct Light {
    vec3 position;
    float range;
    vec4 color;
};

layout(set = 0, binding = 0) uniform Frame {
    mat4 view;
    vec3 eye;
    uint light_count;
    Light lights[MAX_LIGHTS];
} frame;

vec3 shade(Light light, vec3 place, vec3 normal, float shine) {
    vec3 to_light = light.position - place;
    float falloff = clamp(1.0 - length(to_light) / light.range, 0.0, 1.0);
    vec3 halfway = normalize(normalize(to_light) + normalize(frame.eye - place));
    float diffuse = max(dot(normal, normalize(to_light)), 0.0) / PI;
    return light.color.rgb * falloff * (diffuse + pow(max(dot(normal, halfway), 0.0), shine));
}
