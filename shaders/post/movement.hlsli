// Where a surface is in another pose of the scene: see PreviousPose.
#ifndef BURNISH_MOVEMENT_HLSLI
#define BURNISH_MOVEMENT_HLSLI

#include "post/to_pixels.hlsli"
#include "shading/inspect_colors.hlsli"
#include "shading/surface.hlsli"
#include "shared/deformation_types.h"

ConstantBuffer<MotionConstants> root;
Buffer<uint> instance_births;
Buffer<uint4> previous_instances;
Buffer<uint4> previous_positions;  // Of the deformed vertices alone.

float3 previous_position(Instance instance, uint vertex) {
    if (instance.flags & INSTANCE_DEFORMED) return asfloat(previous_positions[vertex - root.first_deformed_vertex].xyz);
    return load_position(vertex);
}

// From where the point is, in the world, to where it was. What has just appeared has not moved.
float3 own_movement(VisibleCluster visible, TrianglePoint at, uint birth) {
    if (asint(birth - root.last_birth) > 0) return root.origin_shift;
    if (previous_instances[visible.instance_index * 4 + 3].x & INSTANCE_HIDDEN) return root.origin_shift;
    Instance before = visible.instance;
    [unroll] for (uint row = 0; row < 3; row++) {
        before.world_from_mesh[row] = asfloat(previous_instances[visible.instance_index * 4 + row]);
    }
    float3x3 now = float3x3(load_position(at.vertices.x), load_position(at.vertices.y), load_position(at.vertices.z));
    float3x3 then = float3x3(previous_position(before, at.vertices.x), previous_position(before, at.vertices.y),
                             previous_position(before, at.vertices.z));
    return world_point(before, mul(at.weights, then)) - world_point(visible.instance, mul(at.weights, now));
}

// Grey is still, and 16 pixels saturate red (sideways) or green (up and down).
float3 show_movement(float2 pixels) { return show_number(float3(0.5 + pixels / 32, 0.5), false); }

#endif
