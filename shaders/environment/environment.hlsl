// Makes the split-sum table, and takes the sun out of a panorama. environment_filter.hlsl makes the prefiltered maps.
//! cs tabulate_split_sum
//! cs remove_sun
#include "environment/environment_layout.hlsli"
#include "materials/split_sum.hlsli"

ConstantBuffer<SunCone> root;
Texture2D<float3> source;
RWTexture2D<float4> target;

[numthreads(8, 8, 1)]
void tabulate_split_sum(uint2 texel : SV_DispatchThreadID) {
    float2 arguments = max(split_sum_arguments(texel), 1e-3);
    // The sheen lobe's fit gives more than 1 at grazing views.
    target[texel] = saturate(float4(integrate_split_sum(arguments.x, arguments.y, 512), mean_albedo(arguments.y)));
}

[numthreads(8, 8, 1)]
void remove_sun(uint2 texel : SV_DispatchThreadID) {
    if (any(texel >= root.size)) return;
    bool inside = dot(direction_from_latlong((texel + 0.5) / root.size), root.direction) > root.cosine;
    float3 radiance = source[texel];
    target[texel] = float4(inside ? min(radiance, root.ceiling) : radiance, 1);
}
