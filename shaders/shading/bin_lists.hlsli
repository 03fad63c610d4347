// The steps of a counting sort by bin, for pixels and for the hits of rays.
#ifndef BURNISH_BIN_LISTS_HLSLI
#define BURNISH_BIN_LISTS_HLSLI

#include "core/common.hlsli"
#include "shared/shading_types.h"

#ifndef WRITE
#define WRITE 0
#endif

RWBuffer<uint> bin_counters;
RWBuffer<uint> range_output;

static const uint NO_BIN = 0xffffffff;

// A group seldom has many bins. They claim slots of a small table, and each slot makes one global atomic.
#define SLOTS 32u
groupshared uint slot_bins[SLOTS];
groupshared uint slot_counts[SLOTS];

// Adds 1 to the bin's counter, and returns what that was before. All the threads of a group call this together.
uint place_in_bin(uint bin, uint lane) {
    if (lane < SLOTS) {
        slot_bins[lane] = NO_BIN;
        slot_counts[lane] = 0;
    }
    GroupMemoryBarrierWithGroupSync();

    uint place = 0;
    bool has_slot = false;
    if (bin != NO_BIN) {
        uint owner = slot_bins[bin % SLOTS];
        if (owner == NO_BIN) InterlockedCompareExchange(slot_bins[bin % SLOTS], NO_BIN, bin, owner);
        has_slot = owner == NO_BIN || owner == bin;
        if (has_slot) {
            InterlockedAdd(slot_counts[bin % SLOTS], 1, place);
        } else {
            InterlockedAdd(bin_counters[bin], 1, place);
        }
    }
    GroupMemoryBarrierWithGroupSync();

    if (lane < SLOTS) {
        if (slot_bins[lane] != NO_BIN) {
            uint first;
            InterlockedAdd(bin_counters[slot_bins[lane]], slot_counts[lane], first);
            slot_counts[lane] = first;
        }
    }
#if WRITE  // A pass that only counts need not wait for the places.
    GroupMemoryBarrierWithGroupSync();
#endif
    return place + (has_slot ? slot_counts[bin % SLOTS] : 0);
}

void write_range(uint bin, uint first, uint count) {
    uint3 groups = groups_in_rows((count + SHADE_GROUP - 1) / SHADE_GROUP);
    range_output[bin * BIN_WORDS] = groups.x;
    range_output[bin * BIN_WORDS + 1] = groups.y;
    range_output[bin * BIN_WORDS + 2] = groups.z;
    range_output[bin * BIN_WORDS + BIN_FIRST] = first;
    range_output[bin * BIN_WORDS + BIN_COUNT] = count;
}

// One group of this size gives out the ranges, whose order does not matter.
#define ALLOT_GROUP 64u
groupshared uint allotted;

void begin_allotting(uint lane) {
    if (lane == 0) allotted = 0;
    GroupMemoryBarrierWithGroupSync();
}

// Returns the start of a range for all that the bin's counter has counted.
uint allot_range(uint bin) {
    uint count = bin_counters[bin];
    uint first;
    InterlockedAdd(allotted, count, first);
    write_range(bin, first, count);
    return first;
}

#endif
