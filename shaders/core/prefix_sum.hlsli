// Prefix sums over a group of SCAN_GROUP threads, and by such a group over a list.
#ifndef BURNISH_PREFIX_SUM_HLSLI
#define BURNISH_PREFIX_SUM_HLSLI

#include "shared/raster_types.h"

// The includer may define it as a vector of uint.
#ifndef Summand
#define Summand uint
#endif

#define SCAN_BLOCK 16u
groupshared Summand lane_values[SCAN_GROUP];
groupshared Summand block_totals[SCAN_GROUP / SCAN_BLOCK];

// The exclusive scan: the sum of the values of the threads before this one. Every thread must call it, once.
Summand sum_before(Summand value, uint lane, out Summand total) {
    lane_values[lane] = value;
    GroupMemoryBarrierWithGroupSync();
    Summand before = 0;
    [loop] for (uint other = lane - lane % SCAN_BLOCK; other < lane; other++) before += lane_values[other];
    if (lane % SCAN_BLOCK == SCAN_BLOCK - 1) block_totals[lane / SCAN_BLOCK] = before + value;
    GroupMemoryBarrierWithGroupSync();

    total = 0;
    [unroll] for (uint block = 0; block < SCAN_GROUP / SCAN_BLOCK; block++) {
        if (block == lane / SCAN_BLOCK) before += total;
        total += block_totals[block];
    }
    return before;
}

// The range of a list's entries that one thread takes: the first, and one past the last.
uint2 run_of_lane(uint lane, uint count) {
    return min((lane + uint2(0, 1)) * ((count + SCAN_GROUP - 1) / SCAN_GROUP), count);
}

uint scan_groups(uint threads) { return (threads + SCAN_GROUP - 1) / SCAN_GROUP; }

// The arguments of an indirect dispatch of so many groups. A macro, since a function cannot take a buffer.
#define WRITE_DISPATCH(buffer, place, groups) \
    { uint3 rows = groups_in_rows(groups); buffer[place] = rows.x; buffer[(place) + 1] = rows.y; buffer[(place) + 2] = rows.z; }

#endif
