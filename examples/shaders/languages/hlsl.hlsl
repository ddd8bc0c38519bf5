#include "fog.h"

struct Fog {
    float3 tint;
    float3 wind;
    float density;
};

struct Placement {
    float scale;
    [[vk::offset(8)]] float2 shift; // DXC would put it at 4, where GLSL does not.
};

[[vk::binding(0, 0)]] ConstantBuffer<Fog> fog;
[[vk::push_constant]] Placement placement;

struct Corner {
    float4 clip : SV_Position;
    float3 surface : SURFACE;
    float3 place : PLACE;
};

[shader("vertex")]
Corner vertex(float2 position : POSITION, float3 color : COLOR) {
    Corner corner;
    corner.surface = color;
    corner.place = float3(position * placement.scale + placement.shift, 0);
    corner.clip = float4(corner.place, 1);
    return corner;
}

[shader("pixel")]
float4 fragment(Corner corner) : SV_Target {
    return float4(lerp(corner.surface, fog.tint, FOG_AMOUNT(fog, corner.place)), 1);
}
