// Shared by the GLSL, HLSL and Slang sources.
#define CORNERS 3
#define FOG_AMOUNT(fog, place) clamp(fog.density + dot(fog.wind, place), 0.0, 1.0)
