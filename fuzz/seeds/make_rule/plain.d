my shader.spv: /src/a b.hlsl \
 /src/é $.hlsli
