// Draws the triangles of index_list.hlsl with the graphics pipeline, in one draw for each bucket.
//! vs place_vertex MASKED=0,1
//! ps write_identity MASKED=0
//! ps write_masked
//! ps write_masked_depth

#include "materials/alpha_mask.hlsli"
#include "raster/raster_vertex.hlsli"

#ifndef MASKED
#define MASKED 1
#endif

Buffer<uint> draw_ranges;

struct Varyings {
    float4 position : SV_Position;
    float4 view_edges : SV_ClipDistance0;      // Keep each view within its part of the target.
    nointerpolation uint identity : IDENTITY;  // Only a triangle's first vertex has it.
#if MASKED
    float3 mask_value : MASK;
    nointerpolation uint2 material_and_flags : MATERIAL;
#endif
};

Varyings place_vertex(uint vertex : SV_VertexID) {
    uint index = draw_ranges[RANGE_BUCKET_FIRST] + (vertex >> 8);
    VisibleCluster visible = load_visible(index);
    uint corner = vertex % CLUSTER_CAPACITY;
    Varyings output;
    output.identity = identity_of(index, corner);
    if (vertex & INDEX_NAMES_TRIANGLE) corner = load_corners(visible.cluster, corner).x;

    RasterView view = load_view(visible.view);
    float4 position = clip_vertex(visible, view, corner, MASKED);
    output.view_edges = position.w + float4(position.xy, -position.xy);
    float2 center = (2.0 * view.offset + view.size) / raster.target_size - 1;
    position.xy = position.xy * (float2(view.size) / raster.target_size) + float2(center.x, -center.y) * position.w;
    output.position = position;
#if MASKED
    output.mask_value = mask_vertex(load_mapping(visible.instance.material, SLOT_BASE_COLOR), visible.instance, visible.cluster.first_vertex + corner);
    output.material_and_flags = uint2(visible.instance.material, visible.instance.flags);
#endif
    return output;
}

uint write_identity(Varyings input) : SV_Target { return input.identity; }

#if MASKED
// The samples that pass the mask. The bucket mixes single- and double-sided materials, so facing is tested here.
uint mask_coverage(Varyings input, bool front) {
    float3 dx = ddx_fine(input.mask_value);
    float3 dy = ddy_fine(input.mask_value);
    if (!front && !raster.two_sided && !(input.material_and_flags.y & INSTANCE_DOUBLE_SIDED)) return 0;
    if (!(input.material_and_flags.y & INSTANCE_MASKED)) return 15;

    AlphaMask mask = load_alpha_mask(input.material_and_flags.x, false);
    uint coverage = 0;
    [loop] for (uint index = 0; index < raster.samples; index++) {
        float2 offset = raster.samples == 1 ? 0 : sample_offset(index);
        float3 value = input.mask_value + offset.x * dx + offset.y * dy;
        if (passes_mask(mask, value, abs(dx.x * dy.y - dx.y * dy.x))) coverage |= 1u << index;
    }
    return coverage;
}

uint write_masked(Varyings input, bool front : SV_IsFrontFace, out uint coverage : SV_Coverage) : SV_Target {
    coverage = mask_coverage(input, front);
    if (coverage == 0) discard;
    return input.identity;
}

void write_masked_depth(Varyings input, bool front : SV_IsFrontFace) {
    if (mask_coverage(input, front) == 0) discard;
}
#endif
