// The alpha test of a material whose shader cuts it out. raster/raster_samples.hlsli includes this.
#ifndef BURNISH_CUT_TEST_HLSLI
#define BURNISH_CUT_TEST_HLSLI

#include "custom/loose_surface.hlsli"
#include "raster/raster_views.hlsli"

ConstantBuffer<CutConstants> cut;

float3 weights_at(Drawing drawing, float2 position) {
    float4 over_w = mul(float3(position - drawing.setup.origin, 1), drawing.mask_planes);
    return over_w.xyz / over_w.w;
}

bool passes_mask_at(Drawing drawing, float2 position) {
    VisibleCluster visible = load_visible(visible_of(drawing.identity));
    float3 here = weights_at(drawing, position);
    float3x3 weights = float3x3(here, weights_at(drawing, position + float2(1, 0)) - here, weights_at(drawing, position + float2(0, 1)) - here);
    uint3 vertices = visible.cluster.first_vertex + load_corners(visible.cluster, triangle_of(drawing.identity));
    return material_at(visible.instance_index, vertices, weights, load_view(visible.view).eye, cut.slots).alpha >= (MODE == 2 ? 1e-6 : 0.5);
}

#endif
