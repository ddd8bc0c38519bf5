import lib.sky_map;
__include "parts";
struct Pair<T> : IPair {
    /// Left.
    sky::T first = T(1, 2);
};
[shader("miss")] void miss(inout Pair<int> it) {}
[shader("pixel")] float4 shade() { return 1; }
