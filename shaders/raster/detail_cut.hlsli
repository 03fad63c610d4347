// Which clusters of a mesh's levels of detail a view draws. See ClusterCut.
#ifndef BURNISH_DETAIL_CUT_HLSLI
#define BURNISH_DETAIL_CUT_HLSLI

#include "geometry/geometry.hlsli"
#include "raster/raster_views.hlsli"

// How a view sees an instance.
struct DetailScale {
    float stretch;        // No length of the mesh grows by more.
    float allowed_error;  // In the mesh's units, at a distance of 1.
};

// By Gershgorin's bound, which is exact without shear.
float greatest_stretch(Instance instance) {
    float3x3 m = linear_part(instance);
    float size = largest_entry(m);
    m /= size;
    return sqrt(max3(mul(abs(mul(transpose(m), m)), float3(1, 1, 1)))) * size;
}

DetailScale detail_scale(Instance instance, RasterView view) {
    float2 focal = 0.5 * view.size * float2(length(view.clip_from_world[0].xyz), length(view.clip_from_world[1].xyz));
    DetailScale scale;
    scale.stretch = greatest_stretch(instance);
    scale.allowed_error = raster.lod_error / (max(focal.x, focal.y) * scale.stretch);
    return scale;
}

// Where a sphere of the mesh is nearest to the eye. By distance, not depth, so that nothing changes as the camera turns.
float allowed_error(DetailScale scale, Instance instance, RasterView view, float4 sphere) {
    float3 sight = world_point(instance, sphere.xyz) - view.eye.xyz;
    float away = sqrt(affine_row(float4(sight, 0), sight));
    return scale.allowed_error * (view.eye.w > 0 ? max(mad(-sphere.w, scale.stretch, away), 0) : 1);
}

// A group's old and new clusters make the same test of the same numbers, so either all of the old or all of the new go.
bool is_in_cut(uint cut, DetailScale scale, Instance instance, RasterView view) {
    uint4 errors = clusters[cut * 3 + 2];
    return asfloat(errors.x) <= allowed_error(scale, instance, view, asfloat(clusters[cut * 3])) &&
           asfloat(errors.y) > allowed_error(scale, instance, view, asfloat(clusters[cut * 3 + 1]));
}

// The first of some chunks whose error, in this row, is above a limit.
uint first_chunk_above(uint first, uint end, uint row, float limit) {
    [loop] while (first < end) {
        uint middle = (first + end) / 2;
        bool above = asfloat(clusters[middle * 3 + row].w) > limit;
        end = above ? middle : end;
        first = above ? first : middle + 1;
    }
    return first;
}

// The first and the end of the chunks that are neither too fine at the mesh's nearest, nor too coarse at its farthest.
uint2 chunks_of_cut(uint table, Instance instance, RasterView view) {
    uint4 ranges = clusters[table * 3];
    float4 sphere = asfloat(clusters[table * 3 + 1]);
    DetailScale scale = detail_scale(instance, view);
    float least = 0.99 * allowed_error(scale, instance, view, sphere);
    float most = 1.01 * allowed_error(scale, instance, view, float4(sphere.xyz, -sphere.w));
    uint first = first_chunk_above(ranges.z, ranges.z + ranges.w, 2, least);
    return uint2(first, first_chunk_above(first, ranges.z + ranges.w, 1, most));
}

#endif
