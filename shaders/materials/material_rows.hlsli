// Loads the rows of shared/material_types.h.
#ifndef BURNISH_MATERIAL_ROWS_HLSLI
#define BURNISH_MATERIAL_ROWS_HLSLI

#include "shared/material_types.h"

Buffer<uint4> materials;
SamplerState layer_sampler : register(s6, space1);  // In a bin's table: linear and repeating.

uint4 material_words(uint material, uint row) { return materials[material * MATERIAL_ROWS + row]; }
float4 material_row(uint material, uint row) { return asfloat(material_words(material, row)); }

// How a slot finds its texel: KHR_texture_transform, and UV_ flags.
struct SlotMapping {
    float3 u;
    float3 v;
    uint flags;
};

SlotMapping load_mapping(uint material, uint slot) {
    uint4 first = material_words(material, ROW_SLOTS + 2 * slot);
    uint4 second = material_words(material, ROW_SLOTS + 2 * slot + 1);
    SlotMapping mapping;
    mapping.u = asfloat(first.xyz);
    mapping.v = asfloat(second.xyz);
    mapping.flags = first.w;
    return mapping;
}

// `sets` holds both UV sets. `w` is 1 for a position and 0 for a derivative.
float2 map_uv(SlotMapping mapping, float4 sets, float w) {
    float3 uv = float3((mapping.flags & UV_SECOND_SET) ? sets.zw : sets.xy, w);
    return float2(dot(mapping.u, uv), dot(mapping.v, uv));
}

float wrap_axis(float t, uint mode, float half_texel) {
    float folded = mode == WRAP_MIRROR ? 1 - abs(frac(t * 0.5) * 2 - 1) : t;
    return mode == 0 ? t : clamp(folded, half_texel, 1 - half_texel);
}

// Moves a coordinate to where a linear, repeating sampler gives what the slot's own sampler would.
float2 wrap_uv(SlotMapping mapping, float2 uv, float2 size) {
    if (mapping.flags & UV_NEAREST) uv = (floor(uv * size) + 0.5) / size;
    return float2(wrap_axis(uv.x, (mapping.flags >> UV_WRAP_U_SHIFT) & 3, 0.5 / size.x),
                  wrap_axis(uv.y, (mapping.flags >> UV_WRAP_V_SHIFT) & 3, 0.5 / size.y));
}

#endif
