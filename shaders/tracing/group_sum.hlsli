// A sum over the threads of a group, in a fixed order, so that it is the same on every run.
#ifndef BURNISH_GROUP_SUM_HLSLI
#define BURNISH_GROUP_SUM_HLSLI

#include "shared/path_types.h"

groupshared float4 lane_values[TILE_GROUP];

// All the threads call this together, and only the first gets the sum.
float4 group_sum(float4 value, uint lane) {
    lane_values[lane] = value;
    GroupMemoryBarrierWithGroupSync();
    [loop] for (uint other = 1; lane == 0 && other < TILE_GROUP; other++) value += lane_values[other];
    GroupMemoryBarrierWithGroupSync();
    return value;
}

#endif
