// How a path begins, and how it is left for shade_hits.hlsl.
#ifndef BURNISH_ARRIVAL_HLSLI
#define BURNISH_ARRIVAL_HLSLI

#include "tracing/path.hlsli"

RWBuffer<uint4> arrival_output;

// The ray starts `travelled` from `eye`.
Path camera_path(uint view, float3 eye, float3 direction, float travelled) {
    // The more samples a pixel has, the less each needs to blur its textures.
    float2 cone = path_view_row(view, 6).zw * (paths.pixel_scale.y * 1.2 * rsqrt(paths.blur_samples + 3));
    Path path = (Path)0;
    path.origin = eye + direction * travelled;
    path.flags = STRAIGHT | TRANSMITTED | UNGUIDED;
    path.direction = direction;
    path.density = UNRIVALLED;
    path.throughput = 1;
    path.travelled = travelled;
    path.cone_width = cone.x + cone.y * travelled;
    path.cone_spread = cone.y;
    return path;
}

void leave_arrival(uint slot, Path path, Arrival arrival) {
    uint row = slot * ARRIVAL_ROWS;
    [unroll] for (uint i = 0; i < PATH_ROWS; i++) arrival_output[row + i] = path_row(path, i);
    arrival_output[row + 4] = uint4(arrival.hit.instance, arrival.hit.first_vertex, arrival.hit.corners, asuint(arrival.hit.distance));
    arrival_output[row + 5] = uint4(asuint(arrival.hit.weights), arrival.source, arrival.waiting);
}

#endif
