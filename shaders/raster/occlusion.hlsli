// Tests a box against the depth pyramid.
#ifndef BURNISH_OCCLUSION_HLSLI
#define BURNISH_OCCLUSION_HLSLI

#include "raster/projected_box.hlsli"

Texture2D<float> depth_pyramid;  // The farthest depth under each texel.

bool is_occluded(Projection box, RasterView view, uint mips) {
    if (!box.bounded) return false;
    uint scale = raster.samples == 1 ? 1 : 2;
    uint2 low = (view.offset + uint2(clamp(box.low, 0, view.size - 1))) * scale / PYRAMID_STEP;
    uint2 high = (view.offset + uint2(clamp(box.high, 0, view.size - 1))) * scale / PYRAMID_STEP;
    // The finest mip in which the box spans at most two texels each way.
    uint span = max(high.x - low.x, high.y - low.y);
    uint mip = min(span <= 1 ? 0 : firstbithigh(span - 1) + 1, mips - 1);
    low >>= mip;
    high >>= mip;
    float farthest = min(min(depth_pyramid.Load(int3(low, mip)), depth_pyramid.Load(int3(high, mip))),
                         min(depth_pyramid.Load(int3(low.x, high.y, mip)), depth_pyramid.Load(int3(high.x, low.y, mip))));
    return box.nearest * 1.0001 < farthest;
}

#endif
