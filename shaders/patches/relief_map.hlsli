// Reads the survey of the mesh's height map: see relief.hlsl.
#ifndef BURNISH_RELIEF_MAP_HLSLI
#define BURNISH_RELIEF_MAP_HLSLI

#include "materials/material_rows.hlsli"
#include "patches/patch_mesh.hlsli"

Texture2D<float4> relief_map;

// The greatest of -height, height, slope and bend within a box of UVs, in the map's own units.
float4 survey_within(float2 low, float2 high) {
    float3 size;
    relief_map.GetDimensions(0, size.x, size.y, size.z);
    float2 span = (high - low) * size.xy;
    // In this mip the box is at most a texel wide, so its corners find all that it covers.
    float mip = min(ceil(log2(max(max(span.x, span.y), 1))), size.z - 1);
    SlotMapping mapping = (SlotMapping)0;
    mapping.flags = mesh.map_flags & ~UV_NEAREST;
    float2 texels = max(floor(size.xy * exp2(-mip)), 1);
    float4 most = -3e38;
    [unroll] for (uint i = 0; i < 4; i++) {
        float2 uv = wrap_uv(mapping, float2((i & 1) ? high.x : low.x, (i & 2) ? high.y : low.y), mesh.map_size);
        most = max(most, relief_map.Load(int3(min(frac(uv) * texels, texels - 1), mip)));
    }
    return most;
}

#endif
