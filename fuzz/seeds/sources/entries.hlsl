#include "a.h"
#define THREADS [numthreads(8, 1, 1)]
static const unsigned int N = 010;
cbuffer Frame : register(b0) {
    vector<float, 3> sun : packoffset(c0); // direction
};
THREADS void blur_cs(uint3 id : SV_DispatchThreadID) {}
[shader("vertex")] float4 VSMain() : SV_Position { return 0; }
