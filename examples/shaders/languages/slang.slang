#include "fog.h"

import blocks;

[[vk::binding(0, 0)]] ConstantBuffer<Fog> fog;
[[vk::push_constant]] ConstantBuffer<Placement> placement;

struct Corner {
    float4 clip : SV_Position;
    float3 surface;
    float3 place;
};

[shader("vertex")]
Corner vertex(float2 position, float3 color) {
    let place = float3(placement.apply(position), 0);
    return Corner(float4(place, 1), color, place);
}

[shader("fragment")]
float4 fragment(Corner corner) : SV_Target {
    return float4(lerp(corner.surface, fog.tint, FOG_AMOUNT(fog, corner.place)), 1);
}
