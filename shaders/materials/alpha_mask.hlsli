// The alpha test of both rasterisers.
//
// Every mask lies in one buffer, a byte for each texel, and is filtered here. So one dispatch or draw handles any
// number of masked materials, with no descriptor for any of them.
#ifndef BURNISH_ALPHA_MASK_HLSLI
#define BURNISH_ALPHA_MASK_HLSLI

#include "geometry/geometry.hlsli"
#include "materials/material_rows.hlsli"

// A mask starts with a word for each mip, which says at which word its texels start.
Buffer<uint> alpha_masks;

struct AlphaMask {
    SlotMapping mapping;
    uint start;
    uint2 size;
    uint mips;
    float factor;
    float cutoff;
};

// A blended surface has two cutoffs. As a transparent layer it shows wherever it has any alpha. Where it is drawn as if
// it were opaque, as in a shadow map, it needs half.
AlphaMask load_alpha_mask(uint material, bool as_layer) {
    uint4 place = material_words(material, ROW_MASK);
    float2 cutoffs = material_row(material, ROW_MASK_CUTOFF).xy;
    AlphaMask mask;
    mask.mapping = load_mapping(material, SLOT_BASE_COLOR);
    mask.start = place.x;
    mask.size = place.yz;
    mask.mips = place.w;
    mask.factor = material_row(material, ROW_BASE_COLOR).a;
    mask.cutoff = as_layer ? cutoffs.y : cutoffs.x;
    return mask;
}

// What is interpolated for the test: the mask's UV, and the vertex colour's alpha.
float3 mask_vertex(SlotMapping mapping, Instance instance, uint vertex) {
    float2 second_uv;
    float4 color;
    load_extras(instance, vertex, second_uv, color);
    return float3(map_uv(mapping, float4(asfloat(vertex_attributes[vertex].xy), second_uv), 1), color.a);
}

float mask_texel(uint start, uint index) { return (alpha_masks[start + index / 4] >> (index % 4 * 8)) & 0xff; }

// `uv_area` is how much of the texture one pixel covers.
float mask_alpha(AlphaMask mask, float3 value, float uv_area) {
    float alpha = mask.factor * value.z;
    if (mask.start != NO_MASK) {
        float level = 0.5 * log2(max(uv_area * mask.size.x * mask.size.y, 1));
        uint mip = min(uint(level + 0.5), mask.mips - 1);
        uint2 size = max(mask.size >> mip, 1);
        uint start = alpha_masks[mask.start + mip];

        float2 place = frac(wrap_uv(mask.mapping, value.xy, size)) * size + 0.5;
        uint2 high = min(uint2(place), size);
        uint2 low = high == 0 ? size - 1 : high - 1;
        high = high == size ? 0 : high;
        float2 left = float2(mask_texel(start, low.y * size.x + low.x), mask_texel(start, high.y * size.x + low.x));
        float2 right = float2(mask_texel(start, low.y * size.x + high.x), mask_texel(start, high.y * size.x + high.x));
        float2 rows = lerp(left, right, frac(place.x));
        alpha *= lerp(rows.x, rows.y, frac(place.y)) / 255;
    }
    return alpha;
}

bool passes_mask(AlphaMask mask, float3 value, float uv_area) { return mask_alpha(mask, value, uv_area) >= mask.cutoff; }

bool is_cut_by_shader(uint material) { return (material_words(material, ROW_EMISSIVE).w & MATERIAL_SHADER_CUTS) != 0; }

// The share of rays that a masked or blended surface stops. One whose shader cuts it stops them all, so that the
// shader can decide.
float coverage_at(uint material, float3 value) {
    AlphaMask mask = load_alpha_mask(material, false);
    float alpha = mask_alpha(mask, value, 0);
    uint flags = material_words(material, ROW_EMISSIVE).w;
    return (flags & MATERIAL_SHADER_CUTS) ? 1 : (flags & MATERIAL_BLEND) ? saturate(alpha) : float(alpha >= mask.cutoff);
}

#endif
