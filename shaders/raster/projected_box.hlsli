// Where a box of a mesh is in a view.
#ifndef BURNISH_PROJECTED_BOX_HLSLI
#define BURNISH_PROJECTED_BOX_HLSLI

#include "geometry/geometry.hlsli"
#include "raster/raster_views.hlsli"

struct Projection {
    bool outside;
    bool bounded;  // False if the box reaches behind the near plane, which leaves the rest unknown.
    float2 low;    // In the view's pixels.
    float2 high;
    float nearest;
};

Projection project_box(float4x4 clip_from_mesh, Cluster box, RasterView view, float margin) {
    float4x4 columns = transpose(clip_from_mesh);
    float4 center = mul(clip_from_mesh, float4(box.center, 1));
    float4 x = columns[0] * box.extent.x;
    float4 y = columns[1] * box.extent.y;
    float4 z = columns[2] * box.extent.z;

    float2 widened = 1 + 2 * margin / float2(view.size);
    float3 low = 1e30;
    float3 high = -1e30;
    float4 within_sides = -1;
    float2 within_depth = -1;
    bool bounded = true;
    [unroll] for (uint i = 0; i < 8; i++) {
        float4 corner = center + ((i & 1) ? x : -x) + ((i & 2) ? y : -y) + ((i & 4) ? z : -z);
        within_sides = max(within_sides, corner.w * widened.xyxy + float4(corner.xy, -corner.xy) >= 0 ? 1 : -1);
        within_depth = max(within_depth, float2(corner.z, corner.w - corner.z) >= 0 ? 1 : -1);
        bounded = bounded && corner.w > corner.z && corner.w > 0;
        float3 projected = corner.xyz * rcp(corner.w);
        low = min(low, projected);
        high = max(high, projected);
    }

    Projection result;
    result.outside = any(within_sides < 0) || any(within_depth < 0);
    result.bounded = bounded;
    result.low = (float2(low.x, -high.y) * 0.5 + 0.5) * view.size - margin;
    result.high = (float2(high.x, -low.y) * 0.5 + 0.5) * view.size + margin;
    result.nearest = high.z;
    return result;
}

bool misses_every_sample(Projection box) {
    // The four samples of a pixel lie in columns and rows a quarter of a pixel apart.
    return any(ceil(box.low * raster.samples - 0.5) > floor(box.high * raster.samples - 0.5));
}

float4x4 clip_from_instance(RasterView view, Instance instance) {
    return mul(view.clip_from_world, float4x4(instance.world_from_mesh[0], instance.world_from_mesh[1],
                                              instance.world_from_mesh[2], float4(0, 0, 0, 1)));
}

// In pixels: for rounding and snapping, and for the width of a line.
float box_margin(Instance instance) { return (instance.flags & (INSTANCE_LINES | INSTANCE_POINTS)) ? 1.0 : 1.0 / 32; }

bool covers_nothing(Projection box) { return box.outside || (box.bounded && misses_every_sample(box)); }

#endif
