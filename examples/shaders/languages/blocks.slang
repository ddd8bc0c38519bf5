module blocks;

public struct Fog {
    public float3 tint;
    public float3 wind;
    public float density;
};

public struct Placement {
    float scale;
    float2 shift;

    public float2 apply(float2 position) {
        return position * scale + shift;
    }
};
