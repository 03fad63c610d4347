// A sample of the visibility buffer, as the hit of a camera's ray.
#ifndef BURNISH_RASTERISED_HIT_HLSLI
#define BURNISH_RASTERISED_HIT_HLSLI

#include "shading/patch_surface.hlsli"
#include "tracing/path.hlsli"

bool draws_lines(Instance instance) { return (instance.flags & (INSTANCE_LINES | INSTANCE_POINTS)) != 0; }

// `position` is in the view's pixels, and `at` is that point of the triangle.
Arrival rasterised_hit(VisibleCluster visible, TrianglePoint at, uint2 texel, float2 position) {
    float3 direction = camera_ray_direction(position);
    uint3 corners = at.vertices - visible.cluster.first_vertex;
    Hit hit = {true, dot(at.position - camera_ray_origin(position), normalize(direction)), at.weights.yz,
               visible.cluster.first_vertex, corners.x | corners.y << 8 | corners.z << 16, visible.instance_index};
    Arrival arrival = {hit, WAITING_PATH, draws_lines(visible.instance) ? RASTERISED : TRACED};
    [branch] if (visible.instance.flags & INSTANCE_PATCHED) {
        uint2 stored = patch_places[texel];
        arrival.hit.weights = unpack_place(stored.y);
        arrival.hit.distance = distance_from_depth(asfloat(stored.x & ~BACK_FACE)) * length(direction);
        arrival.source = (stored.x & BACK_FACE) ? RASTERISED_BACK : RASTERISED;
    }
    return arrival;
}

#endif
